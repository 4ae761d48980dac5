"""A scorepad reads like a score sheet."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, open_pad, save_rules
from tests.support.browser.scoring import bank, enter, shows, taps, type_in

pytestmark = pytest.mark.full
PHONE = {"width": 390, "height": 780}
NAMES = ["Al", "Grandma Anne", "Christabella", "Di", "Ed", "Flo"]


@pytest.mark.parametrize(
    ("game", "players", "sides"), [("farkle", 2, 2), ("farkle", 6, 6), ("bid", 4, 4), ("hand-and-foot", 4, 2)]
)
def test_a_phone_shows_six_rows_in_equal_columns(visitor, game, players, sides):
    page = visitor(viewport=PHONE)
    open_pad(page, game, NAMES[:players])
    if game == "farkle":
        bank(page, *[500] * players)
        expect(button(page, "Take stakes")).to_be_visible()
    boxes = page.locator(".scores .round")
    expect(boxes).to_have_count(6 * sides)
    for box in boxes.all():
        expect(box).to_be_in_viewport(ratio=0.99)
    places = [box.bounding_box() for box in boxes.all()]
    assert len({round(place["y"]) for place in places}) == 6
    assert [place["width"] for place in places] == pytest.approx([390 / sides] * len(places), abs=1)
    assert min(place["height"] for place in places) >= 36


def test_the_latest_rounds_are_shown_and_a_tap_on_them_opens_them_all(visitor):
    page = visitor(viewport=PHONE)
    open_pad(page, "farkle", ["Ann", "Ben"], "Standard rules")
    for points in range(100, 800, 100):
        bank(page, points, 0)
    anns = page.locator(".scores li").first.locator(".round")
    expect(anns).to_have_text(["300", "400", "500", "600", "700", ""])
    place = anns.first.bounding_box()
    page.mouse.click(place["x"] + 20, place["y"] + 20)
    expect(button(page.get_by_role("dialog", name="Score sheet"), "Ann, round 1: 100")).to_be_visible()


def test_no_key_moves_while_a_score_is_typed(visitor):
    page = visitor(viewport={"width": 360, "height": 640})
    open_pad(page, "farkle", ["Grandma Anne", "Uncle Warren"])
    bank(page, 500, 1_850)
    place = button(page, "1$").bounding_box()
    taps(page, "Take stakes")
    type_in(page, 10_250)
    assert button(page, "1$").bounding_box() == place


@pytest.mark.parametrize(
    ("rules", "lines", "points"),
    [
        ({}, ["Clean books", "Dirty books", "Red 3s"], "650"),
        (
            {"sevens_book": 2_000, "wild_book": 1_500, "black_three": 100, "red_three": 100},
            ["Clean books of 7s", "Other clean books", "Wild books", "Red 3s$", "Red 3s caught", "Black 3s"],
            "4,250",
        ),
    ],
)
def test_a_count_adds_up_as_it_is_typed_to_what_is_then_scored(visitor, database, rules, lines, points):
    save_rules(database, "hand-and-foot", rules)
    page = visitor()
    open_pad(page, "hand-and-foot", NAMES[:4], "Ours")
    taps(page, "Count for Al", *(f"More: {line}" for line in lines))
    page.get_by_label("Points melded", exact=True).fill("415")
    page.get_by_label("Points left", exact=True).fill("65")
    expect(page.get_by_label("This round")).to_have_text(points)
    expect(page.get_by_label("This round")).to_be_in_viewport()
    assert_accessible(page)
    enter(page, "Save")
    shows(page, 0, f"+{points}")
    enter(page, "Count for Grandma", "More: Red 3s$", "Save")
    taps(page, "Score sheet", "Al and Christabella, round 1")
    expect(page.get_by_role("dialog")).to_contain_text(f"That makes {points} in all.")


def test_the_set_up_shows_two_teams_and_partners_can_be_changed(visitor):
    page = visitor()
    page.goto("/score/hand-and-foot")
    teams = page.locator("#teams-shown li")
    expect(teams).to_have_text(["Team A: Player 1 and Player 3", "Team B: Player 2 and Player 4"])
    for seat, name in enumerate(["Ann", "Ben", "Cy", "Di"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    change = button(page, "Change partners")
    for partner, others in (("Di", "Cy and Ben"), ("Ben", "Di and Cy")):
        change.click()
        expect(teams).to_have_text([f"Team A: Ann and {partner}", f"Team B: {others}"])
    button(page, "Start the scorepad").click()
    button(page, "Ann").click()
    expect(page.locator(".scores .who")).to_have_text(["AnnBen", "DiCy"])
