"""A browser profile of its own, as a small phone."""

from tests.support.browser.chromium import HOST

PHONE = {"width": 360, "height": 640}
NO_TAP_GUARD = """
const sheet = new CSSStyleSheet();
sheet.replaceSync(":root { --tap-guard: 0 !important }");
document.adoptedStyleSheets = [sheet];
"""


def new_context(browser, port, tap_guard=False, **options):
    """Without `tap_guard`, a second tap counts at once, so that a test need not wait as a person would."""
    defaults = {
        "viewport": PHONE,
        "has_touch": True,
        "reduced_motion": "reduce",
        "base_url": f"http://{HOST}:{port}",
    }
    context = browser.new_context(**defaults | options)
    if not tap_guard:
        context.add_init_script(NO_TAP_GUARD)
    return context
