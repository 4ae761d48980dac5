"""Tapping every control twice, and checking that the second tap does nothing."""

from itertools import cycle

from playwright.sync_api import expect

from tests.support.browser.playing import code_of, number_shown

# What a tap can change: the position, what is picked or placed, a panel, the kind of scene and the address.
SCENE = """() => [
  location.href,
  document.querySelector(".frame").className,
  document.querySelector(".frame").dataset.number,
  ...[...document.querySelectorAll('[aria-pressed="true"], .placed, .overlay, .note')]
    .map((part) => part.textContent),
]"""
COUNT_REQUESTS = """
const plainFetch = fetch;
window.requests = { sent: 0, open: 0 };
window.fetch = (address, options) => {
  requests.sent += options?.method === "POST";
  requests.open++;
  return plainFetch(address, options).finally(() => requests.open--);
};"""


class DoubleTapper:
    """The page's clock stands still between the two taps, so that the gap is exact on any machine."""

    def __init__(self, page):
        self.page, self.gaps, self.taps = page, cycle((0, 120, 300, 550)), 0
        page.evaluate(f"() => {{ {COUNT_REQUESTS} }}")
        page.clock.pause_at(page.evaluate("Date.now()") / 1_000 + 2)

    def settle(self):
        """Until the page shows all that the server has done, bots' moves included."""
        while True:
            # Checked first, or the table could be read before a move that is still on its way.
            if self.page.evaluate("requests.open"):
                continue
            table = self.page.request.get(
                f"http://127.0.0.1:{self.port}/api/tables/{code_of(self.page)}"
            ).json()
            waits_for_us = table.get("turn") in (0, None)  # a scorepad has no bots, and no "turn"
            if waits_for_us and number_shown(self.page) == table["number"]:
                return

    @property
    def port(self):
        return self.page.evaluate("location.port")

    def __call__(self, control):
        self.page.clock.run_for(700)
        expect(control).to_be_enabled()
        box = control.bounding_box()
        self.page.mouse.click(box["x"] + 14, box["y"] + 20)
        self.settle()
        self.page.clock.run_for(next(self.gaps))
        before = self.page.evaluate(SCENE), self.page.evaluate("requests.sent")
        self.page.mouse.click(box["x"] + 17, box["y"] + 23)
        after = self.page.evaluate(SCENE), self.page.evaluate("requests.sent")
        assert after == before, (before, after)
        self.taps += 1
