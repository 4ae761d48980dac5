"""The built pocket edition on a static host, and a phone whose browser can be killed."""

import shutil
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import Error

from tests.support.browser.chromium import launch_options
from tests.support.browser.pages import NO_TAP_GUARD, PHONE
from tests.support.server_process import LOOPBACK, free_port

BUILT = Path(__file__).parents[2] / "build/pocket"
# The app has files of its own under /games, which must not be confused with the site's.
PATH = "/games/"
SETTLED = "() => 'settled' in document.documentElement.dataset"


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)


class StaticHost:
    """It has a copy of the build, which a test may change."""

    def __init__(self, folder, path=PATH):
        assert (BUILT / "version.json").exists(), "Run `make pocket` first."
        self._folder, self._port, self._server, self.asked = folder, free_port(), None, []
        self.site = folder / path.strip("/")
        self.reset()
        self.url = f"http://{LOOPBACK}:{self._port}{path}"

    def reset(self):
        shutil.copytree(BUILT, self.site, dirs_exist_ok=True)
        self.asked.clear()

    def start(self):
        self._server = ThreadingHTTPServer((LOOPBACK, self._port), partial(_Files, directory=self._folder))
        self._server.asked = self.asked
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class Phone:
    """Chromium with a profile that outlasts it. `page` is the shell, and `app` is the frame in it."""

    def __init__(self, playwright, profile, url):
        self._playwright, self.profile, self.url = playwright, profile, url
        self.context, self.faults, self.requests = None, [], []

    def start_browser(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            viewport=PHONE,
            has_touch=True,
            reduced_motion="reduce",
            **launch_options(self._playwright),
        )
        self.context.set_default_timeout(60_000)
        self.context.add_init_script(NO_TAP_GUARD)
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.context.on("console", self._note_fault)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.pages[0]
        return self

    def _note_fault(self, line):
        if "Content Security Policy" in line.text or "Traceback" in line.text or "Error:" in line.text:
            self.faults.append(line.text)

    def open(self):
        """Returns the app, once it has started and has looked for a new version."""
        if not self.context:
            self.start_browser()
        self.page.goto("about:blank")
        self.page.goto(self.url, wait_until="commit")
        return self.settled()

    def settled(self):
        self.page.wait_for_function(SETTLED)
        self.app.locator("main").wait_for()
        return self.app

    @property
    def app(self):
        return self.page.locator("#app").element_handle().content_frame()

    def go(self, path):
        self.app.goto(f"{self.url}app{path}")
        return self.app

    def describe(self):
        frames = [frame for page in self.context.pages for frame in page.frames] if self.context else []
        with suppress(Error):
            return [
                *self.faults,
                *((one.url[:99], one.inner_text("body", timeout=5_000)) for one in frames),
            ]

    def processes(self):
        """Of the browser that this phone started."""
        own = f"--user-data-dir={self.profile}"
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if own in " ".join(process.cmdline()).split():
                    return [process, *process.children(recursive=True)]
        return []

    def kill(self):
        processes = self.processes()
        assert processes
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.close()

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
            self.context = None
