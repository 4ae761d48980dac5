"""The browser tests draw in their own fonts, whatever the machine has installed."""

import sys
from pathlib import Path

import pytest

import gamenight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux's Chromium reads fonts.conf")


def fonts_drawn(page, selector):
    """The fonts that Chromium really used for an element's text, which its CSS does not tell."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    node = devtools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return {font["postScriptName"] for font in devtools.send("CSS.getPlatformFontsForNode", node)["fonts"]}


@pytest.mark.full
@pytest.mark.parametrize(("selector", "font"), [(".hero h2", "Fraunces"), (".hero p", "Figtree")])
def test_text_is_drawn_in_the_fonts_that_the_app_serves(visitor, selector, font):
    page = visitor()
    page.goto("/")
    page.evaluate("document.fonts.ready.then(() => {})")
    [drawn] = fonts_drawn(page, selector)
    assert drawn.startswith(font)


def test_no_character_falls_back_on_a_font_of_the_machine(visitor):
    page = visitor()
    page.goto("/")
    page.locator(".hero p").first.evaluate("(line) => { line.textContent = '✓שרהسارة🎲漢' }")
    assert fonts_drawn(page, ".hero p") - {"Figtree-Light"} == {"DejaVuSans"}


@pytest.mark.full
def test_every_sign_with_an_emoji_form_is_drawn_in_the_apps_own_font(visitor):
    source = Path(gamenight.__file__).parent
    # The importer only reads its signs.
    files = [
        file
        for file in source.rglob("*")
        if file.suffix in (".py", ".js", ".css", ".html") and file.parent != source / "imports"
    ]
    signs = {sign for file in files for sign in file.read_text("utf-8") if not sign.isascii()}
    page = visitor()
    page.goto("/")
    emoji = page.evaluate(r"(signs) => signs.filter((sign) => /\p{Emoji}/u.test(sign)).join('')", list(signs))
    assert "♠" in emoji
    for selector in (".hero h2", ".hero p", ".extras button"):
        page.locator(selector).first.evaluate("(line, text) => { line.textContent = text }", emoji)
        page.evaluate("new Promise(requestAnimationFrame).then(() => document.fonts.ready).then(() => {})")
        assert fonts_drawn(page, selector) == {"Suits"}
