from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from gamenight.engine.registry import GAMES
from gamenight.house_rules.family_text import write_cover
from gamenight.house_rules.rule_sets import make_usual, save_notes, save_rule_set
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.longest_rules import LONGEST_RULES

pytestmark = pytest.mark.full


def printed(page, paper):
    """Each page's text, without spaces and in lower case."""
    return [
        "".join(one.extract_text().split()).lower()
        for one in PdfReader(BytesIO(page.pdf(format=paper))).pages
    ]


def edit(page, game, action):
    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_role("region", name=game).locator("summary").first.click()
    page.get_by_role("link", name=action).click()


def test_a_family_writes_its_book_and_sends_it_to_someone_with_no_server(visitor, tmp_path):
    page = visitor()
    page.goto("/rules")
    page.get_by_role("link", name="Your family’s book").click()
    page.get_by_role("link", name="Put your name on it").click()
    page.get_by_label("Your family’s name").fill("The Lees")
    page.get_by_label("The book’s title").fill("Fridays")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    edit(page, "Hand and Foot", "Add your own notes")
    page.get_by_role("link", name="Add a note under Melds", exact=True).click()
    page.get_by_label("Your note or rule").fill("<b>Jokers</b> go on the left.")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Melds", exact=True)).to_be_in_viewport()
    page.goto("/book")
    edit(page, "Bid", "Is this how you play? 3 questions")
    page.get_by_label("The dealer may bid any number").check()
    assert_accessible(page)
    for left in (2, 1, 0):
        page.locator(".point[open]").nth(1 if left == 2 else 0).get_by_role("button").click()
        expect(page.locator(".point[open]")).to_have_count(left)
    page.get_by_role("link", name="See it in the book").click()
    expect(page.locator("#bid")).to_contain_text("The dealer may bid any number")
    expect(page.locator("#bid")).not_to_contain_text("◇")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    assert download.value.suggested_filename == "Fridays.html"
    download.value.save_as(file := tmp_path / "Fridays.html")

    relative = visitor(offline=True)
    relative.goto(file.as_uri())
    expect(relative.get_by_text("<b>Jokers</b> go on the left.")).to_be_visible()
    relative.get_by_role("link", name="3. Bid").click()
    expect(relative.get_by_role("heading", name="Bid", exact=True)).to_be_in_viewport()
    assert_fits(relative)
    assert printed(relative, "A4") == printed(page, "A4")


@pytest.mark.parametrize("longest", [False, True], ids=["presets", "longest"])
def test_the_book_prints_as_one_job_with_a_page_for_each_short_document(visitor, database, longest):
    if longest:
        with database.writing() as connection:
            write_cover(connection, {"family": "W" * 80, "title": "W" * 80, "introduction": "Wow. " * 400})
            for game, changes in {game: changes for game, changes, _ in reversed(LONGEST_RULES)}.items():
                rule_set = save_rule_set(connection, "W" * 40, GAMES[game].rules(changes))
                make_usual(connection, save_notes(connection, rule_set, {"full.scoring": "W" * 2_000}, ()))
    page = visitor(color_scheme="dark", viewport={"width": 320, "height": 568})
    page.add_init_script("localStorage.setItem('prefs', JSON.stringify({large: true}))")
    page.goto("/book")
    assert_fits(page)
    for paper in ("Letter", "A4"):
        pages = printed(page, paper)
        assert "asweplaythem" in pages[0] and ("introduction" if longest else "contents") in pages[1]
        assert not any("addanote" in text or "changerules" in text for text in pages)
        assert [text for text in pages[1:] if len(text) < 60] == [], "A page is all but empty."
        starts = [at for at, text in enumerate(pages) if "chapter" in text] + [len(pages)]
        for game, start, end in zip(GAMES.values(), starts[:-1], starts[1:], strict=True):
            title = game.title.replace(" ", "").lower()
            assert "objective" in pages[start], (title, paper)
            assert f"{title}summary" in pages[end - 2] and f"{title}quickreference" in pages[end - 1], paper
