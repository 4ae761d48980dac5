"""A second tap never becomes another move: whole games with every tap doubled."""

import pytest
from playwright.sync_api import expect

from gamenight.engine.registry import GAMES
from tests.support.browser.double_taps import DoubleTapper
from tests.support.browser.playing import (
    button,
    play_to_the_end,
    save_rules,
    seat_together,
)
from tests.support.fixed_chance import load_the_dice, stack_the_deck

GAMES_PLAYED = {
    "farkle": {"target": 2_500, "minimum": 0},
    "bid": {"max_cards": 2},
    "hand-and-foot": {
        "decks": 1,
        "hand_size": 6,
        "foot_size": 3,
        "minimums": [15, 15],
        "clean_books": 0,
        "dirty_books": 0,
    },
}


def alone_with_a_bot(visitor, game, rules=None):
    def guarded():
        page = visitor(tap_guard=True)
        page.clock.install()
        return page

    (page,) = seat_together(guarded, GAMES[game].title, ["Ann"], rules, seats=2)
    return page, DoubleTapper(page)


@pytest.mark.full
@pytest.mark.parametrize("game", GAMES_PLAYED)
def test_a_whole_game_with_every_tap_doubled(visitor, database, game):
    save_rules(database, game, GAMES_PLAYED[game])
    ann, press = alone_with_a_bot(visitor, game, "Ours")
    play_to_the_end([ann], press)
    assert press.taps >= 8
    expect(ann.locator(".podium .winner").first).to_be_visible()


@pytest.mark.full
def test_a_doubled_undo_takes_back_one_move(visitor, monkeypatch):
    load_the_dice(monkeypatch, "61 152346 15234")
    ann, press = alone_with_a_bot(visitor, "farkle")
    for name in ("Roll 6", "Die 1", "Roll 5", "Undo"):
        press(button(ann, name))
    expect(button(ann, "Die")).to_have_count(6)


@pytest.mark.full
def test_a_second_enter_is_no_second_move(visitor, monkeypatch):
    load_the_dice(monkeypatch, "61 152346")
    ann, press = alone_with_a_bot(visitor, "farkle")
    button(ann, "Roll 6").focus()
    ann.keyboard.press("Enter")
    press.settle()
    ann.clock.run_for(500)
    expect(button(ann, "Die 1")).to_be_focused()
    ann.keyboard.press("Enter")
    expect(button(ann, "Die", pressed=True)).to_have_count(0)
    ann.clock.run_for(700)
    ann.keyboard.press("Enter")
    expect(button(ann, "Die", pressed=True)).to_have_count(1)


@pytest.mark.full
def test_a_control_that_has_just_appeared_ignores_a_tap(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    pages = iter([visitor(), guarded := visitor(tap_guard=True)])
    guarded.clock.install()
    ann, ben = seat_together(lambda: next(pages), "Hand and Foot", seats=2)
    ben.clock.pause_at(ben.evaluate("Date.now()") / 1_000 + 2)
    for name in ("Draw from the stock", "Undo"):
        button(ann, name).click()
    yes = button(ben, "Yes").bounding_box()
    ben.mouse.click(yes["x"] + 20, yes["y"] + 20)
    expect(button(ben, "Yes")).to_have_attribute("aria-disabled", "true")
    ben.clock.run_for(700)
    button(ben, "No").click()
    expect(ann.locator(".status")).to_contain_text("Ben said no.")
