"""How quickly the installed pocket edition opens and takes an entry, in Chromium with no signal.

Run it with `make bench-pocket`. Each run starts the browser afresh, and goes back to a scorepad in progress.
"""

import argparse
import json
import os
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from tests.platforms.pocket.steps import start_pad
from tests.support.browser.chromium import launch_options
from tests.support.browser.scoring import bank
from tests.support.hosting import eventually
from tests.support.pocket import BUILT, Phone, StaticHost
from tests.support.server_process import LOOPBACK, free_port

# In each of the app's pages. It taps the game as soon as the home page is painted, as a hurried person would.
WATCH = """if (top !== window) {
  const sinceOpened = () => performance.timeOrigin + performance.now() - top.performance.timeOrigin;
  const painted = (then) => requestAnimationFrame(() => setTimeout(then));
  top.times ??= { entries: [] };
  const { times } = top;
  let tapped = 0, number;
  addEventListener("click", (event) => (tapped = event.timeStamp), true);
  new MutationObserver(() => {
    const game = document.querySelector("a.hero"), pad = document.querySelector(".frame.playing");
    if (game && !window.seen) {
      window.seen = true;
      painted(() => times.useful || ((times.useful = sinceOpened()), game.click()));
    }
    if (!pad || pad.dataset.number === number) return;
    if (number) painted(() => times.entries.push(performance.now() - tapped));
    else painted(() => (times.ready ??= sinceOpened()));
    number = pad.dataset.number;
  }).observe(document, { childList: true, subtree: true, attributes: true });
}"""
ENTRIES = """(async () => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  while (!window.times?.ready) await pause(250);
  for (let made = 0; made < 10; made++) {
    await pause(1_000);
    const buttons = [...frames[0].document.querySelectorAll(".dock button")];
    buttons.find((button) => button.textContent.startsWith("Farkle")).click();
    while (times.entries.length === made) await pause(100);
  }
  return times;
})()"""
BROWSE = """(async () => {
  const frame = document.getElementById("app");
  for (const path of ["/strategy/farkle", "/history/standings", "/rules/hand-and-foot", "/phone", "/"]) {
    frame.src = `app${path}`;
    await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  }
})()"""


class BareBrowser:
    """Playwright keeps a copy of every response and stops each new worker, which would be measured too."""

    def __init__(self, options: dict[str, Any], profile: Path) -> None:
        port = free_port()
        flags = ["--headless", "--no-first-run", "--disable-background-networking", "--window-size=390,780"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        flags += [f"--user-data-dir={profile}", f"--remote-debugging-port={port}", *options["args"]]
        command = [options["executable_path"], *flags, "about:blank"]
        self._process = psutil.Popen(command, env=options["env"], stderr=subprocess.DEVNULL)

        def address_of_tab() -> str | None:
            with suppress(httpx.TransportError):
                tabs = httpx.get(f"http://{LOOPBACK}:{port}/json", trust_env=False).json()
                return next((tab["webSocketDebuggerUrl"] for tab in tabs if tab["type"] == "page"), None)
            return None

        self._open = ExitStack()
        self._socket = self._open.enter_context(connect(eventually(address_of_tab), proxy=None))

    def call(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._socket.recv(timeout=180))):
            pass
        assert "result" in answer and "exceptionDetails" not in answer["result"], answer
        return answer["result"]

    def run(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        return answer["result"].get("value")

    def megabytes(self) -> float:
        """Of all its processes once they have settled, with shared pages counted once."""
        time.sleep(4)
        total = 0
        for process in (self._process, *self._process.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
        return total / 1e6

    def close(self) -> None:
        self._open.close()
        self._process.terminate()
        self._process.wait()


def one_run(browser: BareBrowser, url: str) -> dict[str, float]:
    browser.call("Page.enable")
    browser.call("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
    empty = browser.megabytes()
    browser.call("Page.navigate", url=url)
    times, scoring = browser.run(ENTRIES), browser.megabytes()
    browser.run(BROWSE)
    most = browser.megabytes()
    return {
        "The home page on screen, ms (aim: 500)": times["useful"],
        "The scorepad ready for a tap, ms (aim: 4,000)": times["ready"],
        "An entry shown, ms (aim: 150)": median(times["entries"]),
        "The slowest entry, ms": max(times["entries"]),
        "Memory while scoring, MB (aim: 300)": scoring - empty,
        "Memory after the coach, history and rules, MB (aim: 300)": most - empty,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    expect.set_options(timeout=90_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = StaticHost(Path(folder, "host")).start()
        phone = Phone(playwright, Path(folder, "profile"), host.url)
        try:
            start_pad(phone.open())
            bank(phone.app, 500, 600)
            host.stop()
            phone.open()
            phone.page.wait_for_timeout(3_000)  # for the home page to be kept
        finally:
            phone.close()
        results = []
        for _ in range(runs):
            with closing(BareBrowser(launch_options(playwright), phone.profile)) as browser:
                results.append(one_run(browser, host.url))
    for name in results[0]:
        values = [result[name] for result in results]
        print(f"{name}: {median(values):,.0f} ({min(values):,.0f} to {max(values):,.0f})")
    size = sum(path.stat().st_size for path in BUILT.rglob("*") if path.is_file())
    print(f"The download, MB (aim: 25): {size / 1e6:.1f}")
    print(f"The machine's load over the last minute: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
