"""How the estimate weighs High Stakes."""

from itertools import product

import numpy as np
import pytest

from gamenight.games.farkle.bots.evaluation import evaluate_turn
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.race_model import race_model
from gamenight.games.farkle.bots.stakes import next_offers
from tests.games.farkle.positions import rules

HOUSE = rules().options


def effects(scores, points, dice, options=HOUSE):
    """On each place's chance, from the banker at 0."""
    return np.roll(next_offers(Position(options, scores), 8_000).effects(np.array([points]))[0, dice], 1)


@pytest.mark.parametrize("scores", [(1_000, 1_000), (2_000, 5_000), (5_000, 3_000), (6_000, 7_500)])
def test_with_large_stakes_it_banks_or_rolls_nearly_as_the_solution_does(cache, unsolved, scores):
    exact, guess = (evaluate_turn(Position(HOUSE, scores), each).turn_values for each in (cache, unsolved))
    costs = []
    for at in product(range(1_000, 4_000, 250), range(1, 6)):
        edge = exact.banking(*at) - exact.rolling(*at)
        costs.append(abs(edge) * ((edge > 0) != (guess.banking(*at) > guess.rolling(*at))))
    assert np.mean(costs) < 0.0003


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_an_offer_helps_its_taker_by_what_it_costs_the_rest(players):
    changes = effects((3_000,) * players, 2_000, 4)
    assert changes[1] > 0.02 and changes[0] < -0.02
    assert changes.sum() == pytest.approx(0, abs=0.002)


def test_a_poor_offer_and_hot_dice_change_nothing():
    assert not effects((3_000,) * 4, 300, 1).any()
    assert not effects((3_000,) * 4, 2_000, 6).any()


def test_stakes_that_go_on_round_the_table_favor_the_nearer_seats():
    changes = effects((3_000,) * 6, 2_500, 4)
    assert changes[1] > changes[2] > changes[5]
    assert changes[2] > 0 > changes[5]


def test_an_offer_to_a_rival_costs_more_than_one_to_a_straggler():
    to_rival, to_straggler = (
        effects(scores, 2_000, 4)[0] for scores in [(6_000, 6_000, 500, 500), (6_000, 500, 500, 6_000)]
    )
    assert to_rival < 2 * to_straggler < 0


def test_the_race_gives_one_player_the_same_chance_alone_as_with_everyone():
    race, scores = race_model(HOUSE), np.array([[0, 9_950, 7_025, 8_000], [500, 0, 2_000, 0]])
    assert race.after_turn(scores[:, :-1], scores[:, -1:])[:, 0] == pytest.approx(race.chances(scores)[:, -1])
