"""A page driven by WebDriver. It has the part of Playwright's interface that tests/support/browser taps with.

Playwright itself drives only a WebKit of its own building, which no package registry has.
"""

import base64
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

from tests.support.browser.pages import NO_TAP_GUARD, PHONE
from tests.support.hosting import eventually

FIND = Path(__file__).with_name("find.js").read_text(encoding="utf-8")
ROLES = {"button": "button, [role=button]", "link": "a[href]"}
# WebDriver cannot add a script to each new page, so this goes ahead of every other. It notes the page's
# faults, and stops a click whose control has moved away since it was aimed.
_PREPARE = f"""
if (!window.faults) {{
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(`CSP blocked ${{event.blockedURI}}`));
  addEventListener("click", (event) => {{
    if (window.aim && !event.composedPath().includes(aim)) event.preventDefault(), event.stopPropagation();
    else window.aim = null;
  }}, true);
  {NO_TAP_GUARD}
}}
if (faults.length) throw new Error(`The page's script failed: ${{faults.splice(0)}}`);
"""


class Page:
    def __init__(self, http):
        self._http, self._session, self.base_url = http, "", ""
        self.in_frame = False
        # The proxy's certificate is self-signed.
        wanted = {"capabilities": {"alwaysMatch": {"acceptInsecureCerts": True}}}
        self._session = f"/{self.command('', wanted)['sessionId']}"
        self.set_viewport_size(PHONE)

    def command(self, path, body=None):
        method = "GET" if body is None else "POST"
        answer = self._http.request(method, f"/session{self._session}{path}", json=body)
        if answer.is_error and "before the unload event" in answer.text:
            return self.command(path, body)  # a script met a page that was being left
        if self.in_frame and answer.is_error and "no such frame" in answer.text:
            self.enter_frame()  # the driver loses a frame when its page changes
            return self.command(path, body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def enter_frame(self):
        """Commands go to the page's first frame from now on."""
        self.leave_frame()
        self.command("/frame", {"id": 0})
        self.in_frame = True

    def leave_frame(self):
        self.in_frame = False
        self.command("/frame", {"id": None})

    def evaluate(self, function, arg=None):
        script = f"{_PREPARE}; return (\n{function.strip().removesuffix(';')})(arguments[0])"
        return self.command("/execute/sync", {"script": script, "args": [arg]})

    def wait_for_function(self, function, arg=None):
        return eventually(lambda: self.evaluate(function, arg), lambda: f"{function} on:\n{self.text()}")

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1_000)

    def text(self):
        return self.evaluate("() => document.body.innerText")

    def goto(self, path):
        self.evaluate("() => (window.beingLeft = true)")
        self.command("/url", {"url": self.base_url + path})
        # The driver can answer before the new page's scripts have run.
        self.wait_for_function("() => !window.beingLeft && document.readyState === 'complete'")

    def go_back(self):
        """The driver waits for this. After `history.back()`, a script can go to the old page and hang."""
        self.command("/back", {})

    def leave(self):
        """Fails if the page's script has."""
        try:
            self.evaluate("() => localStorage.clear()")
        finally:
            self.command("/url", {"url": "about:blank"})

    @property
    def url(self):
        return self.command("/url")

    def set_viewport_size(self, size):
        toolbar = self.evaluate("() => outerHeight - innerHeight")
        self.command("/window/rect", {"width": size["width"], "height": size["height"] + toolbar})
        self.wait_for_function("({ width, height }) => innerWidth == width && innerHeight == height", size)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.command("/screenshot")))

    def locator(self, selector):
        return Locator(self).locator(selector)

    def get_by_role(self, role, **options):
        return Locator(self).get_by_role(role, **options)

    def get_by_label(self, text):
        return Locator(self, ({"selector": "input, select", "name": re.escape(text)},))


@dataclass(frozen=True)
class Locator:
    page: Page
    steps: tuple = ()  # see find.js

    def _then(self, **step):
        return replace(self, steps=(*self.steps, step))

    def locator(self, selector):
        return self._then(selector=selector)

    def get_by_role(self, role, name, pressed=None):
        pattern = name.pattern if isinstance(name, re.Pattern) else re.escape(name)
        return self._then(selector=ROLES[role], name=pattern, pressed=pressed)

    @property
    def first(self):
        return self._then(index=0)

    @property
    def last(self):
        return self._then(index=-1)

    def _of_all(self, function):
        return f"(steps) => ({function})((\n{FIND.strip().removesuffix(';')})(steps))"

    def _wait(self, function):
        script = self._of_all(function)
        return eventually(
            lambda: self.page.evaluate(script, self.steps), lambda: f"No {self.steps} in:\n{self.page.text()}"
        )

    def count(self):
        return self.page.evaluate(self._of_all("(all) => all.length"), self.steps)

    def evaluate(self, function):
        return self._wait(f"([one]) => one && [({function})(one)]")[0]

    def wait_for(self):
        self._wait("(all) => all.length")

    def inner_text(self):
        return self.evaluate("(one) => one.innerText")

    def is_enabled(self):
        return self.evaluate("(one) => !one.disabled")

    def get_attribute(self, name):
        return self.evaluate(f"(one) => one.getAttribute({name!r})")

    def click(self, position=None):
        """With the mouse, once it is enabled and nothing lies over that point. A miss is tried again."""
        eventually(lambda: self._try_click(position), lambda: f"Clicks keep missing {self.steps}")

    def _try_click(self, position):
        offset = "[box.width / 2, box.height / 2]" if position is None else [position["x"], position["y"]]
        x, y = self._wait(f"""([one]) => {{
          if (!one || one.matches(':disabled, [aria-disabled="true"]')) return null;
          one.scrollIntoView({{ block: "nearest", behavior: "instant" }});
          const box = one.getBoundingClientRect();
          const [across, down] = {offset};
          const point = [Math.round(box.x + across), Math.round(box.y + down)];
          window.aim = one;
          return one.contains(document.elementFromPoint(...point)) ? point : null;
        }}""")
        moves = [
            {"type": "pointerMove", "x": x, "y": y, "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.page.command("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": moves}]})
        return self.page.evaluate("() => !window.aim")

    def fill(self, text):
        [element] = self.evaluate("(one) => ((one.value = ''), one)").values()
        self.page.command(f"/element/{element}/value", {"text": text})
