from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from gamenight.engine.registry import GAMES
from gamenight.house_rules.documents import write_document
from gamenight.house_rules.rule_sets import save_rule_set
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.longest_rules import LONGEST_RULES

HOSTILE = "<img src=x onerror=a()>\"' שלום 🎲"
PRESETS = [(game.key, {"preset": preset}, 4) for game in GAMES.values() for preset in game.presets]


def saved(database, game, changes, name="W" * 40):
    with database.writing() as connection:
        return save_rule_set(connection, name, GAMES[game].rules(changes))


@pytest.mark.full
def test_from_the_masthead_to_a_reading_and_its_folded_option(visitor, database):
    saved(database, "hand-and-foot", {"pile_taken": "top_seven"}, HOSTILE)
    page = visitor()
    page.goto("/")
    page.get_by_role("link", name="Rules", exact=True).click()
    game = page.get_by_role("region", name="Hand and Foot")
    game.get_by_text(HOSTILE).click()
    assert_accessible(page)
    game.get_by_role("button", name="Make these our usual rules").click()
    expect(game.locator("summary").first).to_have_text(f"{HOSTILE} Usual")
    game.get_by_role("link", name="Summary").click()
    page.get_by_text("1 difference from the house rules").click()
    expect(page.get_by_text("Its top seven cards")).to_be_visible()
    page.get_by_role("link", name="Full rules").click()
    assert_accessible(page)
    page.locator("#rule-stock").get_by_role("link", name="Change this").click()
    expect(page.get_by_label("Reshuffle the pile")).to_be_in_viewport()
    expect(page.get_by_label("Its top seven cards")).to_be_checked()
    expect(page.get_by_label("Number of teams")).to_be_hidden()
    page.get_by_label("Reshuffle the pile").check()
    expect(page.locator("summary", has_text="Drawing and the pile")).to_contain_text("1 changed")


def test_a_scorepads_rules_lead_to_its_sheet_and_back(visitor):
    page = visitor()
    page.goto("/score/bid")
    for seat, name in enumerate(("Ann", "Ben"), 1):
        page.get_by_label(f"Player {seat}").fill(name)
    page.get_by_role("button", name="Start the scorepad").click()
    page.wait_for_url("**/t/*")
    pad = page.url
    page.goto(f"{pad}/rules#rule-dealer")
    expect(page.get_by_role("heading", name="The dealer’s bid")).to_be_in_viewport()
    page.get_by_role("link", name="Score sheet").click()
    expect(page.get_by_role("columnheader", name="Player")).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("link", name="Back to the scorepad").first.click()
    expect(page).to_have_url(pad)


@pytest.mark.full
@pytest.mark.parametrize("game", GAMES)
def test_pages_hold_on_a_narrow_phone_in_large_print(visitor, database, game):
    _, changes, players = next(case for case in LONGEST_RULES if case[0] == game)
    query = f"?rules={saved(database, game, changes).key}&players={players}"
    page = visitor(viewport={"width": 320, "height": 568})
    page.add_init_script("localStorage.setItem('prefs', JSON.stringify({large: true}))")
    for last in ("", "/summary", "/reference", "/sheet", "/edit", "/delete", "/readings"):
        page.goto(f"/rules/{game}{last}{query}")
        assert_fits(page)
    page.goto("/rules")
    assert_fits(page)


@pytest.mark.full
@pytest.mark.parametrize(
    "cases",
    [
        pytest.param([LONGEST_RULES[index] for index in (0, 2, 5, 7)], id="longest"),
        pytest.param([*PRESETS, *LONGEST_RULES], id="all"),
    ],
)
def test_each_short_document_prints_whole_on_one_page(visitor, database, cases):
    page = visitor(color_scheme="dark")
    for number, (game, changes, players) in enumerate(cases):
        rule_set = saved(database, game, changes, f"{'W' * 37} {number}")
        for kind in ("summary", "reference", "sheet"):
            page.goto(f"/rules/{game}/{kind}?rules={rule_set.key}&players={players}")
            titles = [section.title for section in write_document(rule_set.rules, "", kind, players).sections]
            for paper in ("Letter", "A4"):
                pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
                assert len(pages) == 1, (game, kind, paper)
                text = "".join(pages[0].extract_text().split())
                assert all(title.replace(" ", "") in text for title in titles)
                assert "Changerules" not in text
