"""How quickly the installed pocket edition opens and takes an entry, in Chromium with no signal.

Run it with `make bench-pocket`. Each run starts the browser afresh, and goes back to a scorepad in progress.
"""

import argparse
import os
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.platforms.pocket.steps import start_pad
from tests.support.browser.playing import button
from tests.support.browser.scoring import bank
from tests.support.pocket import BUILT, Phone, StaticHost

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
ENTRIES = 10  # a run


def megabytes(phone: Phone) -> float:
    """Of all the browser's processes, with shared pages counted once."""
    total = 0
    for process in phone.processes():
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def one_run(phone: Phone) -> dict[str, float]:
    phone.start_browser().context.add_init_script(WATCH)
    phone.page.wait_for_timeout(2_000)
    empty = megabytes(phone)
    phone.page.goto(phone.url, wait_until="commit")
    phone.page.wait_for_function("() => window.times?.ready", polling=250)
    app = phone.app
    bank(app, *[0] * ENTRIES)
    phone.page.wait_for_timeout(2_000)
    times, scoring = phone.page.evaluate("times"), megabytes(phone)
    button(app, "Hint").click()
    hint = "() => fetch('/strategy/farkle').then((answer) => answer.text())"
    app.evaluate(hint)
    for path in ("/history/standings", "/rules/hand-and-foot", "/book", "/phone", "/"):
        phone.go(path)
    phone.page.wait_for_timeout(2_000)
    most = megabytes(phone)
    phone.close()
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
            phone.close()
            results = [one_run(phone) for _ in range(runs)]
        finally:
            phone.close()
    for name in results[0]:
        values = [result[name] for result in results]
        print(f"{name}: {median(values):,.0f} ({min(values):,.0f} to {max(values):,.0f})")
    size = sum(path.stat().st_size for path in BUILT.rglob("*") if path.is_file())
    print(f"The download, MB (aim: 25): {size / 1e6:.1f}")
    print(f"The machine's load over the last minute: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
