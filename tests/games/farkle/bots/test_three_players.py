"""An exact solver for three players, and the estimate against it."""

from functools import cache as memoized
from itertools import product
from random import Random

import numpy as np
import pytest

from gamenight.engine.state import Chance
from gamenight.games.farkle.bots.evaluation import evaluate_turn
from gamenight.games.farkle.bots.levels import choose_medium, rank_by_win_chance
from gamenight.games.farkle.bots.position import Position, rank_candidates
from gamenight.games.farkle.bots.solution_cache import solution_for
from gamenight.games.farkle.rules.state import FarkleState
from tests.games.farkle.bots.three_players import SmallGame
from tests.games.farkle.positions import small, state_at

GAMES = [
    small(target=300, minimum=150),
    small(target=200, minimum=0, ties="shared", high_stakes=False, must_roll_hot_dice=False),
    small(target=250, minimum=100, minimum_every_turn=True, ties="shared"),
    small(target=250, last_round=False),
]


@pytest.mark.parametrize("game", GAMES)
def test_for_two_it_agrees_with_the_solver_that_plays(cache, game):
    chances, wins = SmallGame(game.options, 2).fresh[..., 0], solution_for(game.options, cache).wins
    possible = [score for score in range(len(wins)) if not 0 < score * 50 < game.options.minimum]
    pairs = np.ix_(possible, possible)
    assert chances[pairs] == pytest.approx(wins[pairs], abs=2e-5)


@pytest.mark.parametrize("game", GAMES)
def test_for_three_the_chances_add_up_and_the_last_round_is_the_known_one(unsolved, game):
    options, solved = game.options, SmallGame(game.options, 3)
    for scores in [(0, 0, 0), (200, 0, 200), (0, 200, 200), (200, 200, 200)]:
        scores = tuple(min(score, options.target - 50) for score in scores)
        chances = solved.fresh[tuple(score // 50 for score in scores)]
        assert chances.sum() == pytest.approx(1)
        again = solved.turn(Position(options, scores)).rolling(0, 6)
        assert again == pytest.approx(chances[0], abs=1e-6 + solved.unsettled)
        if options.last_round:
            # With one more chaser to come, `last_round` is exact, and shares no code with this solver.
            chase = Position(options, (*scores[:2], 450), chasers=(1,))
            known = evaluate_turn(chase, unsolved).turn_values
            assert solved.turn(chase).rolling(0, 6) == pytest.approx(known.rolling(0, 6), abs=1e-3)


@pytest.mark.parametrize("game", GAMES)
def test_for_three_a_bank_hands_the_real_rules_next_player_their_best_chance(game):
    """The next player's share of a bank's value is what their own turn, with the real offer, is worth."""
    options, solved = game.options, SmallGame(game.options, 3)
    low, high = options.target - 100, options.target - 50
    for scores in [(0, high, low), (low, high, high), (high, low, high), (low, 0, high), (high, high, 0)]:
        if any(0 < score < options.minimum for score in scores):
            continue
        race, banks = state_at(options, scores).race, solved.banks(tuple(score // 50 for score in scores))
        for points, dice in product(range(max(50, race.least_bank()), 700, 50), (1, 3, 5)):
            after = race.after_bank(points, dice)
            if after.over:
                assert list(banks[min(points // 50, len(banks) - 1), dice]) == [1, 0, 0]
                continue
            view = FarkleState.mid_turn(after, 0, 6, bankable=False).view(1)
            turn = solved.turn(Position.from_view(view))
            taken = turn.rolling(after.offer.points, after.offer.dice) if after.offer else 0
            assert banks[points // 50, dice, 1] == pytest.approx(max(turn.rolling(0, 6), taken), abs=1e-4)
            assert banks[points // 50, dice].sum() == pytest.approx(1)


@pytest.mark.full
def test_three_players_win_as_often_by_the_real_rules_as_it_says():
    game, games, wins = small(target=600), 10_000, np.zeros(3)
    solved = SmallGame(game.options, 3)
    turn = memoized(solved.turn)
    for seed in range(games):
        state, chance = game.start(3, 0), Chance(Random(seed))
        while not state.finished:
            view = state.view(state.turn)
            move = rank_candidates(view, turn(Position.from_view(view)))[0].move
            state = state.after(state.resolve(move, chance))
        wins[list(state.winners)] += 1
    assert wins / games == pytest.approx(solved.fresh[0, 0, 0], abs=3 * 0.5 / games**0.5)


def perfect_game(rules, players, exact_turn, seed):
    """Each decision's view and candidates. A keep is weighed with the bank or roll that follows it."""
    state, chance = rules.start(players, 0), Chance(Random(seed))
    while not state.finished:
        view = state.view(state.turn)
        candidates = rank_candidates(view, exact_turn(Position.from_view(view)))
        if view.phase in ("start", "keep"):
            yield view, candidates
        state = state.after(state.resolve(candidates[0].move, chance))


def cost(candidates, chosen):
    return candidates[0].value - next(
        p.value for p in candidates if (p.move, p.banks) == (chosen.move, chosen.banks)
    )


def test_at_three_the_estimate_gives_up_under_half_of_what_medium_does(unsolved):
    game = small(target=600)
    turn = memoized(SmallGame(game.options, 3).turn)
    decisions = [decision for seed in range(8) for decision in perfect_game(game, 3, turn, seed)]
    by_estimate = sum(cost(exact, rank_by_win_chance(view, unsolved)[0][0]) for view, exact in decisions)
    assert by_estimate < sum(cost(exact, choose_medium(view)) for view, exact in decisions) / 2
