"""Other families' options on a scorepad's pages."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.playing import open_pad, save_rules
from tests.support.browser.scoring import bank, enter, podium, says, shows, taps, totals, type_in
from tests.support.browser.tv import moments, tv_for

pytestmark = pytest.mark.full


def test_farkle_with_a_least_bank_more_combinations_and_a_costly_third_farkle(visitor, database):
    rules = {"minimum_every_turn": True, "three_farkles": 1_000, "full_house": 1_500, "short_straight": 750}
    save_rules(database, "farkle", rules | {"high_stakes": False})
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"], "Ours")
    enter(ann, "Add up the dice", *(f"Keep a {pips}" for pips in "33344"), "Bank 1,500")
    enter(ann, *(f"Keep a {pips}" for pips in "23456"), "Bank 750")
    says(ann, "Ann’s turn Needs 500 to bank")
    taps(ann, "Type the score")
    type_in(ann, 50)
    taps(ann, "Bank")
    expect(ann.get_by_role("dialog")).to_contain_text("must score at least 500 to be banked.")
    taps(ann, "No, go back")
    bank(ann, 0, 0, 0, 0)
    shows(ann, 1, "2 farkles")
    screen = tv_for(visitor, ann)
    enter(ann, "Farkle costs .* 1,000")
    says(screen, "Ann farkles, the third in a row, and loses 1,000")
    assert moments(screen) == ["Third farkle!"]
    enter(ann, "Farkle costs .* 750")
    totals(ann, 500, 0)
    taps(ann, "Score sheet")
    expect(ann.locator(".sheet tbody tr").nth(3)).to_have_text("4−1,0003rd farkle−7503rd farkle")
    expect(ann.locator(".sheet .part")).to_have_count(0)


def test_bid_up_and_down_with_rotating_trump_and_a_penalty(visitor, database):
    deals = {"max_cards": 2, "start_low": True, "down_and_up": True, "trump": "rotating"}
    save_rules(database, "bid", deals | {"made_trick_points": 3, "miss_penalty": 5})
    ann = visitor()
    open_pad(ann, "bid", ["Ann", "Ben"], "Ours")
    for cards, deal in ((1, "1 card, spades"), (2, "2 cards, hearts"), (1, "1 card, diamonds")):
        says(ann, f"{deal} are trump")
        enter(ann, f"{cards} trick")
        enter(ann, f"{cards} trick")
        enter(ann, *["Fewer: Ben"] * cards, "Score the round")
    assert podium(ann) == ["Ann wins! 42", "Ben −20"]


def test_hand_and_foot_for_seven_in_uneven_teams_with_wild_books_sevens_and_black_threes(visitor, database):
    bonuses = {"wild_book": 1_500, "wild_books": 1, "sevens_book": 2_000, "black_three": 100}
    save_rules(database, "hand-and-foot", bonuses | {"teams": 2, "minimums": [60], "dirty_books": 0})
    ann = visitor()
    open_pad(ann, "hand-and-foot", ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus"], "Ours")
    taps(ann, "Count for Ann, Cy, Ed and Gus", "More: Clean books of 7s")
    ann.get_by_label("Points melded", exact=True).fill("300")
    ann.get_by_label("Went out", exact=True).check()
    taps(ann, "Save")
    expect(ann.get_by_role("dialog")).to_contain_text("Going out takes 1 wild book more")
    enter(ann, "No, go back", "More: Wild books", "Save")
    enter(ann, "Count for Ben, Di and Flo", "More: Black 3s", "Save")
    assert podium(ann) == ["Ann, Cy, Ed and Gus win! 3,900", "Ben and Di and Flo −100"]
    enter(ann, "Score sheet", "Ann, Cy, Ed and Gus, round 1", "More: Other clean books", "Save")
    for line in ("Clean books(1) 500", "Books of 7s(1) 2,000", "Wild books(1) 1,500"):
        expect(ann.locator(".sheet")).to_contain_text(line)
