"""Other families' options at an online table, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.playing import button, open_lobby, pick, save_rules, seat_together
from tests.support.fixed_chance import load_the_dice, stack_the_deck

pytestmark = pytest.mark.full


def test_teams_are_chosen_in_the_lobby(visitor):
    ann = visitor()
    open_lobby(ann, "Hand and Foot")
    button(ann, "Add a seat").click()
    expect(ann.locator(".seats li")).to_have_count(5)
    button(ann, "Change teams").click()
    expect(button(ann, "Everyone alone", pressed=True)).to_be_visible()
    assert_accessible(ann)
    button(ann, "2 teams: 3 and 2 players").click()
    expect(ann.locator(".seats .tag", has_text="Team")).to_have_text([f"Team {team}" for team in "ABABA"])
    button(ann, "Start").click()
    expect(ann.locator(".team.own .plate")).to_have_count(3)


def test_a_scorepads_form_shows_who_is_with_whom(visitor):
    page = visitor()
    page.goto("/score/hand-and-foot")
    shown = page.locator("#teams-shown li")
    for seat, name in enumerate(["Ann", "Ben", "Cy", "Di"], 1):
        page.get_by_label(f"Player {seat}").fill(name)
    expect(shown).to_have_text(["Team A: Ann and Cy", "Team B: Ben and Di"])
    page.get_by_label("Player 5").fill("Ed")
    expect(shown).to_have_text(["Everyone plays alone."])
    page.get_by_label("Teams").select_option("6")
    expect(shown).to_have_text(["That needs 6 players or more."])
    page.get_by_label("Teams").select_option("3")
    expect(shown).to_have_text(["Team A: Ann and Di", "Team B: Ben and Ed", "Team C: Cy"])
    assert_accessible(page)
    assert_fits(page)


def test_wilds_and_sevens_make_books_and_the_last_card_is_melded(visitor, database, monkeypatch):
    books = {"wild_book": 1500, "wild_books": 1, "sevens_book": 2000, "clean_books": 1, "dirty_books": 0}
    sizes = {"hand_size": 11, "foot_size": 3, "draw": 3, "minimums": [60, 90]}
    save_rules(database, "hand-and-foot", books | sizes | {"out_without_discard": True})
    anns = "2C 2C 2D 2D 2H JK JK 7S 7S 7H 7H  KS KH KD"
    stack_the_deck(monkeypatch, f"{anns}  9D 9H QS QH QD QC TS TH TD 3S 8C  5S 5S 6S  7D 7D 7C")
    ann, ben = seat_together(visitor, "Hand and Foot", seats=2)
    button(ann, "Draw from the stock").click()
    expect(ann.locator(".status")).to_contain_text("You drew three 7s.")

    def lay(ranks, where, label="Lay down"):
        pick(ann, ranks)
        button(ann, where).click()
        button(ann, label).click()
        expect(ann.locator(".placed")).to_have_count(0)

    lay("2 2 2", "New meld")
    expect(ben.locator(".others .needs")).to_have_text("Books: 0 of 1 clean, 0 of 1 wild")
    pick(ann, "7")
    button(ann, "Meld of 3 wilds$").click()
    expect(ann.get_by_role("alert")).to_contain_text("Only 2s and jokers go on the wilds.")
    button(ann, "Put back").click()
    lay("2 2 JK JK", "Meld of 3 wilds")
    lay("7 7 7 7 7 7 7", "New meld")
    expect(ben.locator(".others .needs")).to_contain_text("Books: 1 clean, 1 wild")
    lay("K K K", "New meld", "Go out!")
    expect(ben.locator(".banner")).to_contain_text("Ann goes out")


def test_farkle_says_what_a_bank_needs_and_what_a_third_farkle_costs(visitor, database, monkeypatch):
    save_rules(database, "farkle", {"minimum_every_turn": True, "three_farkles": 1000, "high_stakes": False})
    load_the_dice(monkeypatch, f"61 666234 {'223346 ' * 5} 123446")
    ann, ben = seat_together(visitor, "Farkle")
    button(ann, "Roll 6").click()
    for _ in range(3):
        button(ann, "Die 6", pressed=False).first.click()
    button(ann, "Bank 600").click()
    for page in (ben, ann, ben, ann, ben, ann):
        button(page, "Roll 6").click()
    button(ann, "Die 1").click()
    expect(ann.locator(".remark")).to_contain_text("400 more to bank. A third farkle costs 600.")
