"""A browser profile of its own, as a small phone."""

from urllib.parse import urlsplit

from gamenight.web.cookies import PASS_COOKIE
from tests.support.browser.chromium import HOST
from tests.support.serving import DOOR

PHONE = {"width": 360, "height": 640}
NO_TAP_GUARD = """
const sheet = new CSSStyleSheet();
sheet.replaceSync(":root { --tap-guard: 0 !important }");
document.adoptedStyleSheets = [sheet];
"""


def new_context(browser, port, tap_guard=False, door=DOOR, **options):
    """Without `tap_guard`, a second tap counts at once, so that a test need not wait as a person would.

    It has a pass for `door`, or with None is a stranger.
    """
    defaults = {
        "viewport": PHONE,
        "has_touch": True,
        "reduced_motion": "reduce",
        "base_url": f"http://{HOST}:{port}",
    }
    context = browser.new_context(**defaults | options)
    if door:
        address = (defaults | options)["base_url"]
        context.add_cookies(
            [{"name": PASS_COOKIE, "value": door.pass_for(urlsplit(address).netloc), "url": address}]
        )
    if not tap_guard:
        context.add_init_script(NO_TAP_GUARD)
    return context
