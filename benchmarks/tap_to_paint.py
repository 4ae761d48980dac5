"""How long a tap takes to paint in the most crowded scenes, on a phone's screen with a slowed processor.

The yardstick, in the same run, is a page with one button that only changes its own color.
"""

from argparse import ArgumentParser
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.gallery.scenes import SCENES
from tests.gallery.studio import open_studio
from tests.support.browser.chromium import launch

# Each scene with what is tapped in it, to pick it and to put it back.
TAPPED = {
    "hand-and-foot 6 crowded": ".fan button",
    "hand-and-foot 8 crowded": ".fan button",
    "hand-and-foot 2 largest hand": ".fan button",
    "bid 8 trick": ".fan button:enabled",
    "farkle 8 longest turn": ".roll button:enabled",
}
BARE_PAGE = """<button style="width: 99px; height: 99px"
  onclick="this.style.background = this.style.background ? '' : 'gold'">Tap</button>"""
# A message posted from a frame's callback is delivered once that frame has been painted.
TIME_NEXT_TAP = """() => {
  window.painted = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
    addEventListener("click", () => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - timeStamp);
      port2.postMessage(0);
    }), { once: true, capture: true });
  }, { once: true, capture: true }));
}"""


def time_taps(page, selector: str, taps: int, slowdown: int) -> list[float]:
    box = page.locator(selector).first.bounding_box()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    times = []
    for _ in range(taps):
        page.evaluate(TIME_NEXT_TAP)
        page.touchscreen.tap(box["x"] + 14, box["y"] + 24)
        times.append(page.evaluate("painted"))
        page.wait_for_timeout(350)
    return times


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=30)
    parser.add_argument("--slowdown", type=int, default=6)
    asked = parser.parse_args()
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as data,
        open_studio(launch(playwright), Path(data)) as studio,
    ):
        page = studio.context.new_page()
        page.set_content(BARE_PAGE)
        results = {"yardstick": time_taps(page, "button", asked.taps, asked.slowdown)}
        page.close()
        for scene in (scene for scene in SCENES if scene.name in TAPPED):
            for page, _, size in studio.views(scene, ["phone"]):
                if size == "normal":
                    page.emulate_media(reduced_motion="no-preference")
                    results[scene.name] = time_taps(page, TAPPED[scene.name], asked.taps, asked.slowdown)
    for name, times in results.items():
        ratio = median(times) / median(results["yardstick"])
        p90 = quantiles(times, n=10)[-1]
        print(f"{name:30} median {median(times):4.0f} ms, p90 {p90:4.0f} ms, {ratio:.1f} × yardstick")


if __name__ == "__main__":
    main()
