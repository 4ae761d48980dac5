"""A server and a browser in which scenes are set up and drawn."""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

import httpx
from playwright.sync_api import expect
from websockets.sync.client import connect

from gamenight.storage.database import Database
from tests.gallery.scene import PRINTS, SCREENS
from tests.support.browser.chromium import HOST
from tests.support.browser.pages import new_context
from tests.support.serving import services_in, serving

VIEWER = "v" * 32  # the token of the browser that draws the scenes
SET_PRINT = """(large) => {
  localStorage.setItem("prefs", JSON.stringify({ large }));
  dispatchEvent(new Event("storage"));
  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return frame().then(() => document.fonts.ready).then(frame);
}"""
COUNT_PLAYERS = """async () => {
  const code = document.getElementById("app")?.dataset.code;
  return code ? (await (await fetch(`/api/tables/${code}`)).json()).players.length : 0;
}"""
FIND_FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")


def _is_path(place):
    return place.startswith("/")


class Studio:
    def __init__(self, browser, services, port):
        self.services, self.port = services, port
        self.client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        self.context = new_context(browser, port)
        self.context.add_cookies([{"name": "gamenight", "value": VIEWER, "url": f"http://{HOST}:{port}"}])
        self.unread_round = {}  # by code, for a scene that opens on a round's result
        self.script_errors = []
        self._guests = ExitStack()

    def bring(self, code, token):
        """Keep another player connected while the scene lasts, so that they are not drawn as away."""
        address, headers = (
            f"ws://127.0.0.1:{self.port}/api/tables/{code}/live",
            {"Authorization": f"Bearer {token}"},
        )
        self._guests.enter_context(
            connect(address, additional_headers=headers, proxy=None, max_queue=None)
        ).recv()

    @contextmanager
    def _page(self, code, tail):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        page.set_viewport_size({"width": 360, "height": 640})
        if code in self.unread_round:
            page.add_init_script(f"sessionStorage.setItem('round {code}', {self.unread_round[code]})")
        if _is_path(code):
            page.goto(code + tail * code.startswith("/events/"))
        else:
            page.goto(f"/t/{code}{tail}")
            expect(page.locator(".frame[data-number]")).to_be_visible()
        yield page
        page.evaluate(SET_PRINT, False)
        page.close()

    def views(self, scene, screens=SCREENS):
        """Yields the page as each screen shows it in each print, with their names."""
        with self._guests:
            code = scene.set_up(self)
            for tail, on_tv in (("", False), ("/screen", True)):
                wanted = [screen for screen in screens if (screen == "TV") == on_tv]
                if not wanted or (on_tv and not scene.on_tv):
                    continue
                if on_tv and not _is_path(code):
                    self.bring(code, VIEWER)
                with self._page(code, tail) as page:
                    if scene.act and not on_tv:
                        scene.act(page)
                    for screen in wanted:
                        page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))
                        for size in PRINTS:
                            page.evaluate(SET_PRINT, size == "large")
                            yield page, screen, size


def faults(page, scene, screen, size):
    may_scroll = screen != "TV" and not (scene.in_play and size == "normal")
    crowded = page.evaluate(COUNT_PLAYERS) > 4
    smallest = {"normal": (13, 11), "large": (18, 14)}[size][crowded]
    return page.evaluate(FIND_FAULTS, {"mayScroll": may_scroll, "smallest": smallest})


@contextmanager
def open_studio(browser, folder):
    services = services_in(Database(folder), Random(1))
    # So every hint is the longer kind, which says that the expert is not ready.
    services.bot_pool.prepare = lambda rules, players: None
    with serving(services) as port:
        studio = Studio(browser, services, port)
        yield studio
        studio.context.close()
        studio.client.close()
