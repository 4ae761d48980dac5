from collections import Counter
from itertools import product
from math import sqrt
from random import Random

import numpy as np
import pytest

from gamenight.bots.arena import final_state, play
from gamenight.games.farkle.bots.evaluation import evaluate_turn
from gamenight.games.farkle.bots.kernel.sweep import keep_table
from gamenight.games.farkle.bots.last_round import final_bank_chances
from gamenight.games.farkle.bots.levels import rank_by_win_chance
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.odds import odds
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.solution import game_size, solved_turn, why_not_solved
from gamenight.games.farkle.bots.solution_cache import path_for, solution_for
from gamenight.games.farkle.bots.solver import solve
from gamenight.games.farkle.rules.notation import Bank, Roll
from tests.games.farkle.bots.brute_force import STEP, brute_force
from tests.games.farkle.positions import rules, small

full = pytest.mark.full


@pytest.mark.parametrize(
    ("preset", "from_nothing", "from_behind", "mean_turn"),
    [("standard", 0.53184, 0.10359, 590.02), ("house", 0.53549, 0.08179, 535.18)],
)
def test_presets_match_independent_figures(cache, preset, from_nothing, from_behind, mean_turn):
    options = rules(preset).options
    assert odds(options, 0, 0, cache).win == pytest.approx(from_nothing, abs=1e-5)
    assert odds(options, 2_000, 6_000, cache).win == pytest.approx(from_behind, abs=1e-5)
    assert max_points_turn(options).mean == pytest.approx(mean_turn, abs=0.005)
    assert game_size(options).error < 1e-4
    assert path_for(options, cache.folder).stat().st_size < 100_000_000


@pytest.mark.parametrize(
    ("game", "most_points"),
    [
        (small(target=250, minimum=150), 2_000),
        (small(target=170, minimum=0, ties="shared", must_roll_hot_dice=False), 2_000),
        (small(target=400, minimum=120, last_round=False, free_roll=False), 400),
        (small(target=100, minimum=300, ties="shared", high_stakes=False), 2_000),
        (small(target=300, minimum=200, minimum_every_turn=True, ties="shared"), 2_000),
        (small(target=250, minimum=100, full_house=150, short_straight=200), 2_500),
        pytest.param(rules("house", target=700), 7_000, marks=full),
        pytest.param(rules("standard", target=400), 7_000, marks=full),
    ],
)
def test_every_position_matches_brute_force(cache, game, most_points):
    options = game.options
    # Past this score, the brute force's own cap on a turn makes it inexact.
    highest = most_points / 4 + options.target
    expected = {
        pair: rolling for pair, rolling in brute_force(options, most_points).items() if pair[1] <= highest
    }
    assert (0, 0) in expected and len(expected) > 3
    for (own, other), rolling in expected.items():
        position = Position(options, (own, other), () if other >= options.target else None)
        turn_values = evaluate_turn(position, cache).turn_values
        mine = [[turn_values.rolling(steps * STEP, dice) for dice in range(1, 7)] for steps in range(6)]
        assert np.array(mine) == pytest.approx(rolling[:6, 1:], abs=2e-5), (own, other)


def chance_of(seat, state, cache):
    if state.finished:
        return (seat in state.winners) / len(state.winners)
    best = rank_by_win_chance(state.view(state.turn), cache)[0][0].value
    return best if state.turn == seat else 1 - best


@pytest.mark.parametrize("preset", ["house", "standard"])
def test_a_move_is_worth_what_the_real_rules_lead_to(cache, preset):
    steps = list(play(rules(preset), ["expert", "easy"], 5, cache))
    rolls = [step for step in steps if isinstance(step.move, Roll)]
    banks = [step for step in steps if step.move == Bank()]
    for step in Random(0).sample(rolls, 8) + rolls[-4:] + banks:
        state, seat = step.before, step.before.seat
        value = {each.move: each.value for each in rank_by_win_chance(state.view(seat), cache)[0]}
        if step.move == Bank():
            assert value[Bank()] == pytest.approx(chance_of(seat, step.after, cache), abs=1e-6)
            continue
        throws = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=state.dice_left))
        mean = sum(n * chance_of(seat, state.after(Roll(dice)), cache) for dice, n in throws.items())
        assert value[Roll()] == pytest.approx(mean / throws.total(), abs=1e-6)


@pytest.mark.parametrize(
    ("game", "games"),
    [
        (small(target=300, last_round=False), 1_200),
        pytest.param(rules("house", target=1_500), 10_000, marks=full),
        pytest.param(rules("standard", target=1_000), 10_000, marks=full),
    ],
)
def test_experts_win_as_often_as_the_solution_says(cache, game, games):
    ends = [final_state(game, ["expert", "expert"], seed, cache) for seed in range(games)]
    won = sum(chance_of(0, end, cache) for end in ends) / games
    assert won == pytest.approx(odds(game.options, 0, 0, cache).win, abs=3 * 0.5 / sqrt(games))


def test_the_compiled_sweep_agrees_with_the_turns_that_are_played(cache):
    solution = solution_for(rules().options, cache)
    for own, other in [(0, 0), (0, 199), (199, 0), (199, 199), (10, 0), (57, 131), (180, 44)]:
        assert solved_turn(solution, own, other).rolling(0, 6) == pytest.approx(
            solution.wins[own, other], abs=1e-7
        )


@pytest.mark.parametrize("ties", ["first", "shared"])
def test_a_closing_bank_is_worth_the_same_solved_or_estimated(cache, ties):
    options, points = small(target=150, minimum=300, ties=ties).options, np.arange(3, 12) * STEP
    for scores in product((50, 100), (0, 50, 100)):
        position = Position(options, scores)
        turn_values = evaluate_turn(position, cache).turn_values
        solved = [[turn_values.banking(total, dice) for dice in range(1, 6)] for total in points]
        assert np.array(solved) == pytest.approx(final_bank_chances(position, points)[:, 1:6])


def test_threads_do_not_change_the_answer_and_progress_runs_to_the_end():
    options, told = small(target=2_000).options, []
    alone, shared = solve(options, threads=1), solve(options, told.append, threads=3)
    assert np.array_equal(alone.wins, shared.wins)
    assert np.array_equal(alone.offers, shared.offers)
    assert told == sorted(told)
    assert told[0] < 0.1
    assert told[-1] == 1


def test_a_lower_cap_on_the_lead_stays_within_its_stated_error(monkeypatch):
    options = small().options
    exact = solve(options).wins
    monkeypatch.setattr("gamenight.games.farkle.bots.solution.NEGLIGIBLE_CHANCE", 0.02)
    game_size.cache_clear()
    try:
        assert 1e-6 < abs(solve(options).wins - exact).max() < game_size(options).error
    finally:
        game_size.cache_clear()


def test_rules_in_which_nearly_every_turn_is_a_farkle_still_settle():
    # Getting in takes thousands of turns, so going first is worth next to nothing, and whoever gets in wins.
    wins = solve(small(minimum=2_500, last_round=False).options).wins
    assert 0.5 < wins[0, 0] < 0.501
    assert wins[1, 0] > 0.99


@pytest.mark.parametrize(
    ("changes", "solved"),
    [
        ({"target": 10_700}, True),
        ({"target": 10_701}, False),
        ({"target": 25_000, "high_stakes": False}, True),
        ({"target": 25_001, "high_stakes": False}, False),
        ({"one": 101}, False),
        ({"target": 500, "straight": 50_000}, False),
    ],
)
def test_caps(changes, solved):
    options = rules(**changes).options
    assert (why_not_solved(options) is None) == solved
    if solved:
        size = game_size(options)
        assert 8 * size.target**2 + 4 * np.prod(size.offers_shape) < 100_000_000
        assert size.error < 1e-4


def test_a_score_far_past_the_target_solves_as_one_that_just_reaches_it():
    huge, enough = (small(straight=points, last_round=False).options for points in (50_000, 600))
    assert np.array_equal(solve(huge).wins, solve(enough).wins)
    assert keep_table(huge).offsets.max() == keep_table(enough).offsets.max()
