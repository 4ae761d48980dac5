from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from gamenight.engine.registry import GAMES
from gamenight.house_rules.documents import write_document
from gamenight.house_rules.rule_sets import save_rule_set
from tests.support.api_clients import Pad
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.playing import from_menu
from tests.support.longest_rules import LONGEST_RULES

HOSTILE = "<img src=x onerror=a()>\"' שלום 🎲"
PRESETS = [(game.key, {"preset": preset}, 4) for game in GAMES.values() for preset in game.presets]


def saved(database, game, changes, name="W" * 40):
    with database.writing() as connection:
        return save_rule_set(connection, name, GAMES[game].rules(changes))


@pytest.mark.full
def test_a_rule_takes_two_taps_and_a_word_from_the_home_page(visitor):
    page = visitor()
    page.goto("/")
    for tapped in (page.get_by_role("link", name="Rules", exact=True), page.get_by_role("searchbox")):
        expect(tapped).to_be_in_viewport()
        tapped.click()
    page.keyboard.type("red 3")
    for words in ("Each red 3 costs 500", "If the new card is another red 3"):
        expect(page.get_by_text(words)).to_be_in_viewport()
    page.keyboard.press("Enter")
    assert_accessible(page)
    page.get_by_role("searchbox").fill("")
    page.get_by_role("link", name="Farkle").click()
    page.get_by_role("searchbox").fill("farkel")
    expect(page.locator(".answers").get_by_text("you have farkled")).to_be_in_viewport()


@pytest.mark.full
def test_a_games_rules_open_on_a_search_box_that_keeps_the_keyboard_as_play_goes_on(visitor, api):
    pad, page = Pad(api, "farkle", 3), visitor()
    pad.turns(550)
    page.goto(f"/t/{pad.code}")
    from_menu(page, "Rules")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("2 p")
    pad.turns(1_250)
    expect(page.locator(".frame")).to_contain_text("1,250")
    page.keyboard.type("air")
    expect(page.get_by_role("searchbox")).to_have_value("2 pair")
    expect(page.locator(".answers").get_by_text("two pairs earn nothing extra")).to_be_in_viewport()
    assert_accessible(page)


@pytest.mark.full
def test_from_the_masthead_to_an_open_point_and_its_folded_option(visitor, database):
    saved(database, "hand-and-foot", {"pile_taken": "top_seven"}, HOSTILE)
    page = visitor()
    page.goto("/")
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_role("link", name="Edit").click()
    game = page.get_by_role("region", name="Hand and Foot")
    game.get_by_text(HOSTILE).click()
    assert_accessible(page)
    game.get_by_role("button", name="Make these our usual rules").click()
    expect(game.locator("summary").first).to_have_text(f"{HOSTILE} Usual")
    game.get_by_role("link", name="Read these rules").click()
    expect(page.get_by_text("the next six cards go into your hand")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Edit").click()
    page.get_by_role("link", name="Is this how you play?").click()
    page.locator("#reading-decks").get_by_role("link", name="change the rules").click()
    expect(page.get_by_label("Decks", exact=True)).to_be_in_viewport()
    expect(page.get_by_label("Its top seven cards")).to_be_checked()
    expect(page.get_by_label("Reshuffle the pile")).to_be_hidden()
    page.get_by_label("Decks", exact=True).fill("6")
    expect(page.locator("summary", has_text="Teams and the deal")).to_contain_text("1 changed")


@pytest.mark.full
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
    for path in ("/rules", f"/rule-sets?game={game}"):
        page.goto(path)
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
                assert "Edit" not in text
