from statistics import median

import pytest

from gamenight.bots.arena import play
from gamenight.engine.registry import GAMES, rule_warnings
from gamenight.games.farkle.bots.game_length import median_rounds
from gamenight.games.farkle.bots.max_points import max_points_turn
from tests.games.farkle.positions import rules
from tests.support.long_games import NOTHING_SCORES, ONE_POINT


def test_presets_and_long_but_playable_rules_have_no_warning():
    presets = [game.rules({"preset": preset}) for game in GAMES.values() for preset in game.presets]
    assert not any(map(rule_warnings, [*presets, rules(target=100_000), rules(**ONE_POINT, target=50)]))


@pytest.mark.parametrize(
    ("changes", "phrases"),
    [
        (ONE_POINT | {"target": 1_000}, ["Lower the target, or"]),
        (ONE_POINT | {"target": 5_000}, ["turns each", "game of 4 or more players would probably"]),
        (ONE_POINT, ["turns each", "An online game would probably be abandoned at 50,000 moves"]),
        (ONE_POINT | {"target": 50, "minimum": 500}, ["more than 100,000 turns", "An online game would"]),
        # The mean turn is a good part of the target, but it all comes from one rare roll.
        (
            NOTHING_SCORES | {"six_of_a_kind": 50_000, "must_roll_hot_dice": False},
            ["about 2,700 turns"],
        ),
    ],
)
def test_rules_that_take_too_long_say_how_long(changes, phrases):
    for warning, phrase in zip(rule_warnings(rules(**changes)), phrases, strict=True):
        assert phrase in warning


def test_the_expected_length_matches_played_games(unsolved):
    chosen = rules(**ONE_POINT, target=50, last_round=False, high_stakes=False)
    games = [list(play(chosen, ["points"] * 2, seed, unsolved)) for seed in range(30)]
    turns = [len(game[-1].after.race.turns) for game in games]
    assert median(turns) / 2 == pytest.approx(median_rounds(chosen.options)[2], rel=0.1)
    moves_a_turn = sum(map(len, games)) / sum(turns)
    assert moves_a_turn == pytest.approx(max_points_turn(chosen.options).mean_moves(), rel=0.05)
