from datetime import datetime
from random import Random

import pytest

from gamenight.coach.mistakes import ReviewedGame, running_rates, trend_in_words


def games(mistakes, decisions=50):
    return [ReviewedGame("ABCD", 0, datetime(2024, 1, 1), decisions, made) for made in mistakes]


@pytest.mark.parametrize(
    ("mistakes", "said"),
    [
        ([], "Too few games to tell yet."),
        ([20, 20, 20, 0, 0, 0, 0], "Too few games to tell yet."),
        ([0] * 8, "No mistakes in 8 games."),
        ([5] * 6 + [2] * 6, "Fewer mistakes lately: about 4 in 100 decisions, down from 10."),
        ([2] * 6 + [5] * 6, "More mistakes lately: about 10 in 100 decisions, up from 4."),
        ([5] * 4 + [0] * 4, "Fewer mistakes lately: none at all, down from 10 in 100 decisions."),
        ([0] * 4 + [5] * 4, "More mistakes lately: about 10 in 100 decisions, up from none."),
        ([2] * 4 + [1] * 4, "No clear change: about 3 mistakes in 100 decisions."),
        ([1] + [0] * 29, "No clear change: about 1 mistake in 100 decisions."),
        ([40] + [2] * 19, "No clear change: about 8 mistakes in 100 decisions."),
    ],
)
def test_the_sentence(mistakes, said):
    assert trend_in_words(games(mistakes)) == said


def test_shorter_games_are_no_improvement():
    assert trend_in_words(games([20] * 15, 200) + games([2] * 15, 20)).startswith("No clear change")


def simulated(random, chances):
    """Games of any length, with good days and bad."""
    played = []
    for chance in chances:
        decisions, today = random.randint(15, 90), chance * random.uniform(0.4, 1.6)
        played += games([sum(random.random() < today for _ in range(decisions))], decisions)
    return trend_in_words(played)


@pytest.mark.parametrize("number", [8, 14, 30])
def test_chance_alone_seldom_passes_for_a_trend(number):
    random = Random(number)
    assert sum("lately" in simulated(random, [0.15] * number) for _ in range(500)) <= 15


def test_halving_ones_mistakes_is_usually_noticed():
    random = Random(0)
    assert sum("Fewer" in simulated(random, [0.2] * 15 + [0.1] * 15) for _ in range(200)) >= 150


def test_the_running_rate_weighs_games_by_their_decisions():
    assert running_rates(games([0] * 4, 10) + games([30, 0], 60), 5) == [(5, 30), (6, 20)]
