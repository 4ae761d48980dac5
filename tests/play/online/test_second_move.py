"""A move's `then` is judged before any chance is drawn."""

from random import Random

import pytest

from gamenight.engine.errors import IllegalMove
from gamenight.engine.registry import GAMES
from gamenight.play.online.log import check_second_move
from tests.support.api_clients import SHORT, ApiTable
from tests.support.fixed_chance import load_the_dice, stack_the_deck
from tests.support.games import SUPPORT
from tests.support.random_play import random_game, random_move

SMALL = {"hand_size": 3, "foot_size": 3, "minimums": [15], "decks": 1}


@pytest.mark.parametrize("then", ["keep 1 1 1", "roll", "bank", "nonsense"])
def test_no_dice_are_rolled_for_a_refused_pair(client, monkeypatch, then):
    load_the_dice(monkeypatch, "61 111234")
    table = ApiTable(client, "farkle")
    assert table.move(0, "roll", then=then).status_code == 422
    assert table.move(0, "roll").json()["view"]["roll"] == [1, 1, 1, 2, 3, 4]


@pytest.mark.parametrize("then", ["nonsense", "bid 2"])
def test_a_second_move_after_the_turn_has_ended_refuses_both(client, then):
    table = ApiTable(client, "bid")
    before = table.state()
    assert table.move(table.turn, "bid 1", then=then).status_code == 422
    assert table.state() == before


def test_a_draw_can_be_followed_only_by_cards_already_held(client, monkeypatch):
    stack_the_deck(monkeypatch, "KS KH 4C 5C 5D 5H 6C 6D 6H 7C 7D 7H KD 9C")
    table = ApiTable(client, "hand-and-foot", rules=SMALL)
    for then, card in (("meld K: KS KH KD", "K♦"), ("discard 9C", "9♣"), ("discard 9D", "9♦")):
        assert table.move(0, "draw", then=then).json()["reason"] == f"You do not hold the {card}."
    assert table.move(0, "draw", then="discard 4C").json()["view"]["hand"] == ["9C", "KD", "KH", "KS"]


def test_a_foot_cannot_be_probed_by_melding_out_the_hand(client, monkeypatch):
    stack_the_deck(monkeypatch, "KS KH KD 5C 5D 5H 6C 6D 6H 7C 7D 7H KC 2C")
    table = ApiTable(client, "hand-and-foot", rules=SMALL)
    table.move(0, "draw")
    assert "do not hold" in table.move(0, "meld K: KS KH KD KC 2C", then="discard 5C").json()["reason"]


def test_a_first_move_stands_when_unseen_red_threes_end_the_round(client, monkeypatch):
    stack_the_deck(monkeypatch, "KS KH 4C")
    table = ApiTable(client, "hand-and-foot", rules={"hand_size": 20, "foot_size": 5, "decks": 1})
    table.play(2)
    assert table.state()["view"]["stock_size"] == 2
    held = table.state(1)["view"]["hand"][0]
    assert table.move(1, "draw", then=f"discard {held}").json()["view"]["round"] == 1


def verdict(state, first, second):
    try:
        check_second_move(state, first, second)
    except IllegalMove as refusal:
        return refusal.reason
    return None


@pytest.mark.parametrize(
    ("game", "changes"),
    [*((key, {}) for key, game in GAMES.items() if game.hides_cards), ("hand-and-foot", {"reshuffle": True})],
)
def test_redealing_the_unseen_cards_changes_no_verdict(game, changes):
    rules, random, verdicts = GAMES[game].rules(SHORT[game] | changes), Random(0), []
    for step in (step for seed in range(6) for step in random_game(rules, 2, seed)):
        if step.move.shuffled() or step.after.finished or step.after.phase in ("deal", "shuffle"):
            continue
        # What the player would really do next, which is just what a cheat would like to test.
        state, second = step.before, random_move(rules.game, step.after.view(step.after.turn), random)
        verdicts.append(verdict(state, step.move, second))
        assert verdict(SUPPORT[game].redealt(state, state.turn, random), step.move, second) == verdicts[-1]
    assert None in verdicts and any(verdicts)
