"""Farkle's and Bid's own controls, on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.gallery.scene import SCREENS
from tests.support.api_clients import ApiTable
from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, from_menu, save_rules, seat_together, tap
from tests.support.browser.tv import moments, tv_for
from tests.support.fixed_chance import load_the_dice, stack_the_deck
from tests.support.plain_moves import plain_move

pytestmark = pytest.mark.full


def keep(page, *faces):
    for face in faces:
        button(page, f"Die {face}", pressed=False).first.click()


def test_farkle_shows_each_turn_of_events(visitor, monkeypatch):
    load_the_dice(monkeypatch, "33 61  111552 5 123446  666234  555123  44 23")
    ann, ben = seat_together(visitor, "Farkle")
    screen = tv_for(visitor, ann)
    expect(ben.locator(".opening")).to_contain_text(re.compile("Ann rolled highest.*A tie"))
    assert ann.title().startswith("● Your turn") and "Your turn" not in ben.title()
    button(ann, "Roll 6").click()
    expect(ann.locator(".status")).to_contain_text("You rolled 1 1 1 5 5 2.")
    expect(ben.locator(".status")).to_contain_text("Ann rolls 1 1 1 5 5 2.")
    expect(button(ann, "Bank")).to_have_text("Bank Tap dice first")
    keep(ann, 1, 1, 1, 5, 5)
    expect(ann.locator(".turn")).to_contain_text("This turn 400 100 more to get in.")
    expect(button(ann, "Bank")).to_have_text("Bank Needs 500")
    expect(button(ann, "Bank")).to_be_disabled()
    assert_accessible(ann)
    button(ann, "Roll 1 die").click()
    expect(button(ann, "Die")).to_have_count(1)
    expect(ben.locator(".kept .group .die")).to_have_count(5)
    keep(ann, 5)
    expect(ann.locator(".remark")).to_contain_text("Hot dice!")
    button(ann, "Roll 6").click()
    expect(button(ann, "Die")).to_have_count(6)
    expect(ben.locator(".kept")).to_have_text("Set aside450 points")
    keep(ann, 1)
    button(ann, "Bank 550").click()
    button(ben, "Roll 6").click()
    keep(ben, 6)
    expect(ben.locator(".remark")).to_have_text("Those do not score yet. Tap 2 more dice.")
    expect(button(ben, "Roll")).to_be_disabled()
    keep(ben, 6, 6)
    button(ben, "Bank 600").click()
    expect(ann.locator(".remark")).to_have_text("You may start from 600 with 3 dice. Ben loses nothing.")
    expect(button(ann, "Take stakes")).to_contain_text("600, roll 3 dice")
    button(ann, "Start fresh").click()
    keep(ann, 5, 5, 5, 1)
    button(ann, "Roll 2").click()
    expect(ann.locator(".stamp")).to_have_text("You have a free roll!")
    button(ann, "Roll 2").click()
    expect(ben.locator(".stamp")).to_have_text("Ann farkled!")
    expect(ben.locator("#announcer")).to_contain_text("farkle! 600 lost. Your turn")
    expect(screen.locator(".status")).to_contain_text("farkle!")
    assert moments(screen) == ["Hot dice!", "High Stakes", "Farkle!"]


def test_a_last_bank_that_only_ties_is_questioned_and_the_result_says_why(visitor, database, monkeypatch):
    save_rules(database, "farkle", {"target": 600})
    load_the_dice(monkeypatch, "61 666234 666234")
    ann, ben = seat_together(visitor, "Farkle", rules="Ours")
    screen = tv_for(visitor, ann)
    for page in (ann, ben):
        button(page, "Roll 6").click()
        keep(page, 6, 6, 6)
        button(page, "Bank 600").click()
    expect(ben.get_by_role("dialog")).to_contain_text(re.compile("Bank and lose.*only ties the leader"))
    button(ben, "Bank anyway").click()
    expect(ann.locator(".winner h2")).to_have_text("You win!")
    expect(ann.locator(".status")).to_contain_text("A tie at 600: Ann got there first, and so wins.")
    expect(screen.locator(".podium .winner")).to_contain_text("Ann")
    assert moments(screen) == ["Last round!"]


def test_a_die_picked_before_a_stand_in_is_put_back(visitor, services, monkeypatch):
    services.pace = "slow"
    load_the_dice(monkeypatch, "61 234461" + "223346" * 9)
    ann, ben = seat_together(visitor, "Farkle")
    button(ann, "Roll 6").click()
    keep(ann, 1)
    from_menu(ben, "Someone is leaving", "Ann", "Let a bot stand in")
    button(ann, "Yes").click()
    expect(button(ann, "I’m back")).to_be_visible()
    button(ann, "I’m back").click()
    expect(ben.locator(".status")).to_contain_text("Ann is back.")
    expect(button(ann, "Die", pressed=True)).to_have_count(0)
    expect(ann.locator(".remark")).not_to_contain_text("do not score")


def test_farkle_keeps_its_dice_still_under_a_finger_and_its_scores_open_the_sheet(visitor, monkeypatch):
    load_the_dice(monkeypatch, "61 222555")
    ann, _ = seat_together(visitor, "Farkle")
    button(ann, "Roll 6").click()
    expect(button(ann, "Die")).to_have_count(6)
    places = [die.bounding_box() for die in button(ann, "Die").all()]
    for face in (2, 2, 2, 5, 5, 5):
        keep(ann, face)
        assert [die.bounding_box() for die in button(ann, "Die").all()] == places
    expect(button(ann, "Bank")).to_have_text("Bank Roll hot dice first")
    button(ann, "Open the score sheet").click()
    expect(ann.get_by_role("dialog", name="Scores")).to_be_visible()


def test_bid_bars_the_dealer_marks_playable_cards_and_leaves_the_trick_up(visitor, database, monkeypatch):
    save_rules(database, "bid", {"max_cards": 2})
    stack_the_deck(monkeypatch, "AS 2C KS 3D 4H")
    ann, ben = seat_together(visitor, "Bid", rules="Ours", seats=2)
    for name in ("1 trick", "Bid 1"):
        button(ann, name).click()
    expect(button(ben, "1, not allowed")).to_be_disabled()
    expect(ben.locator(".board")).to_contain_text("the bids would add up to the 2 tricks")
    assert_accessible(ben)
    for page, name in ((ben, "0 tricks"), (ben, "Bid 0"), (ann, "ace of spades"), (ann, "Play the ace")):
        tap(button(page, name))
    expect(button(ben, "king of spades")).to_be_enabled()
    expect(button(ben, "3 of diamonds")).to_be_disabled()
    assert_accessible(ben)
    tap(button(ben, "king of spades"))
    button(ben, "Play the king").click()
    expect(ben.locator(".ring")).to_contain_text("Ann won with")
    expect(ben.locator(".trick .card")).to_have_count(2)
    expect(ben.locator(".far .marks .taken")).to_have_count(1)
    expect(ben.locator(".far .plate")).to_contain_text("1 of 1 trick")
    expect(ben.locator(".pill")).to_have_text("You want no tricks")
    for name in ("Score 0", "What happened"):
        button(ben, name).click()
    expect(ben.get_by_role("dialog")).to_contain_text(re.compile("The last trick.*Ann takes the trick"))
    assert_accessible(ben)


def test_one_tap_play_and_a_trick_that_sweeps_to_its_taker(visitor, database, monkeypatch):
    save_rules(database, "bid", {"max_cards": 2})
    stack_the_deck(monkeypatch, "AS 2C KS 3D 4H")
    ann, ben = seat_together(lambda: visitor(reduced_motion="no-preference"), "Bid", rules="Ours", seats=2)
    for page in (ann, ben):
        from_menu(page, "Display and sound")
        page.get_by_label("One-tap play").check()
        button(page, "Close").click()
    for page, name in ((ann, "1 trick"), (ben, "0 tricks"), (ann, "ace of spades"), (ben, "king of spades")):
        tap(button(page, name))
    swept = ben.locator(".laid").last
    expect(swept).to_have_css("opacity", "0")
    card, taker = swept.bounding_box(), ben.locator(".far .plate").bounding_box()
    assert taker["y"] < card["y"] + card["height"] / 2 < taker["y"] + taker["height"]


def test_the_tv_shows_the_first_bids_beside_a_rounds_result(visitor, database, monkeypatch):
    save_rules(database, "bid", {"max_cards": 2})
    stack_the_deck(monkeypatch, "AS 2C KS 3D 4H")
    ann, ben = seat_together(visitor, "Bid", rules="Ours", seats=2)
    screen = tv_for(visitor, ann)
    for page, name in (
        (ann, "1 trick"),
        (ben, "0 tricks"),
        (ann, "ace"),
        (ben, "king"),
        (ann, "2 of"),
        (ben, "3 of"),
    ):
        tap(button(page, name))
        button(page, "(Bid|Play the) ").click()
    ann.reload()
    expect(ann.locator(".status")).to_contain_text("Round 1 is over")
    for name in ("On to the next round", "1 trick", "Bid 1"):
        button(ben, name).click()
    expect(screen.locator(".next-bid")).to_have_text(["Now: round 2", "Bidding…", "Bid 1"])
    assert moments(screen) == ["Last round!"]


# The cards that have another over their rank, or over the small sign under it.
COVERED_CORNERS = """(cards) => cards.filter((card) => {
  const [rank, size] = [card.querySelector("b").getBoundingClientRect(), card.offsetWidth];
  const middle = rank.x + rank.width / 2;
  const points = [-0.12, 0.12].flatMap((x) => [0.1, 0.7].map((y) => [middle + x * size, rank.y + y * size]));
  return points.some(([x, y]) => (document.elementFromPoint(x, y).closest(".card") ?? card) !== card);
}).map((card) => card.ariaLabel)"""


@pytest.mark.parametrize("players", range(2, 9))
def test_every_card_of_a_whole_trick_shows_its_corner(visitor, api, players):
    table, page = ApiTable(api, "bid", [None] * players, {"max_cards": 2}), visitor()
    for _ in range(2 * players):
        table.move(table.turn, plain_move("bid", table.state(table.turn)["view"]))
    page.add_init_script("localStorage.setItem('prefs', JSON.stringify({large: true}))")
    for screen in ("usual phone", "laptop"):
        page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))
        page.goto(f"/t/{table.code}")
        cards = page.locator(".trick .card")
        expect(cards).to_have_count(players)
        assert cards.evaluate_all(COVERED_CORNERS) == []
