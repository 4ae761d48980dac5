"""The browser tests draw in their own fonts, whatever the machine has installed."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux's Chromium reads fonts.conf")


def fonts_drawn(page, selector):
    """The fonts that Chromium really used for an element's text, which its CSS does not tell."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    node = devtools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return {font["postScriptName"] for font in devtools.send("CSS.getPlatformFontsForNode", node)["fonts"]}


@pytest.mark.parametrize(
    ("selector", "font"),
    [("h1", "DejaVuSerif-Bold"), (".game p", "DejaVuSans"), (".join button", "DejaVuSans-Bold")],
)
def test_text_is_drawn_in_dejavu(visitor, selector, font):
    page = visitor()
    page.goto("/")
    assert fonts_drawn(page, selector) == {font}


def test_no_character_falls_back_on_a_font_of_the_machine(visitor):
    page = visitor()
    page.goto("/")
    page.locator(".game p").first.evaluate("(line) => { line.textContent = '♠♥✓ שרה سارة 🎲 漢' }")
    assert fonts_drawn(page, ".game p") == {"DejaVuSans"}
