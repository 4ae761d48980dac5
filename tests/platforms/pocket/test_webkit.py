"""A short game in WebKitGTK, with the static host stopped."""

from tests.platforms.webkit.browser import open_webkit
from tests.support.browser.playing import button
from tests.support.browser.scoring import taps, type_in
from tests.support.pocket import SETTLED


def open_app(page):
    page.leave_frame()
    page.command("/url", {"url": "about:blank"})
    page.command("/url", {"url": page.base_url})
    page.wait_for_function(SETTLED)
    page.enter_frame()


def says(page, text):
    page.wait_for_function("(text) => document.body?.innerText.includes(text)", text)


def test_a_scorepad_outlasts_a_reload_and_a_file_comes_in(host, tmp_path):
    (tmp_path / "family.json").write_text(
        '{"parcel": 1, "names": ["Gran"], "rule_sets": [{"game": "farkle", "name": "Short", "usual": true,'
        ' "rules": {"preset": "standard", "target": 1000}}]}'
    )
    with open_webkit(tmp_path) as page:
        page.base_url = host.start().url
        open_app(page)
        host.stop()
        page.get_by_role("link", name="Send home").click()
        page.get_by_label("File from home").fill(str(tmp_path / "family.json"))
        button(page, "Preview").click()
        button(page, "Use these rules").click()
        for name in ("Start a game", "Play Farkle", "Keep score"):
            page.get_by_role("link", name=name).click()
        for seat, name in enumerate(("Ann", "Ben"), 1):
            page.get_by_label(f"Player {seat}").fill(name)
        button(page, "Start the scorepad").click()
        says(page, "Who starts?")
        button(page, "Ann").click()
        says(page, "Ann’s turn")
        type_in(page, 1_000)
        taps(page, "Bank")
        says(page, "Ben’s")

        open_app(page)
        page.locator("a.hero").click()
        type_in(page, 50)
        taps(page, "Bank")
        assert "Ann" in page.locator(".podium .winner").inner_text()
        page.get_by_role("link", name="Home").click()
        says(page, "1 win")
