from itertools import islice, product
from random import Random

import numpy as np
import pytest

from gamenight.bots.arena import contest, final_state, play, wilson_interval
from gamenight.engine.bots import LEVELS
from gamenight.engine.errors import Refused
from gamenight.games.farkle.bots import BOTS
from gamenight.games.farkle.bots.last_round import catch_up_table
from gamenight.games.farkle.bots.levels import rank_by_win_chance
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.race_model import race_model
from gamenight.games.farkle.bots.turn import farkle_risk
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.race import Offer
from gamenight.games.farkle.rules.scoring import is_free_roll, keeps
from tests.games.farkle.positions import rules, small, view_at
from tests.support.long_games import NOTHING_SCORES

HOUSE, STANDARD = rules().options, rules("standard").options
RARE_JACKPOT = NOTHING_SCORES | {"one": 1, "five": 1, "six_of_a_kind": 50_000, "minimum": 0, "target": 200}


def move(view, level, cache, seed=0):
    return str(BOTS.advise(view, level, seed, cache).move)


def random_rules(seed):
    random = Random(seed)
    while True:
        changes = {"target": random.choice([50, 333, 2_000]), "minimum": random.choice([0, 75, 500])}
        for name, field in FarkleOptions.model_fields.items():
            if isinstance(field.default, bool):
                changes[name] = random.random() < 0.5
            elif name in NOTHING_SCORES and random.random() < 0.3:
                changes[name] = random.choice([0, 0, 1, 25, 750, 50_000])
        kinds = random.choice(["flat", "multiplied", "doubled"])
        try:
            return rules(**changes, of_a_kind=kinds, ties=random.choice(["first", "shared"]))
        except Refused:
            continue


@pytest.mark.parametrize(
    "seed", [*range(7), *(pytest.param(n, marks=pytest.mark.full) for n in range(7, 150))]
)
def test_every_level_finishes_a_game_under_any_rules(unsolved, seed):
    levels = [(*LEVELS[::-1], *BOTS.baselines)[seat % 4] for seat in range(2 + seed % 7)]
    *_, last = islice(play(random_rules(seed), levels, seed, unsolved), 20_000)
    assert last.after.finished


@pytest.mark.parametrize(
    "changes",
    [
        NOTHING_SCORES | {"one": 1, "minimum": 0, "target": 100_000},
        NOTHING_SCORES | {"straight": 50_000, "must_roll_hot_dice": False, "target": 100_000},
        NOTHING_SCORES | {"four_of_a_kind": 5_000, "minimum": 5_000},
    ],
)
def test_extreme_rules_get_legal_moves_and_sane_chances(unsolved, changes):
    for step in islice(play(rules(**changes), [*LEVELS, *BOTS.baselines], 1, unsolved), 40):
        assert all(0 <= each.value <= 1 for each in rank_by_win_chance(step.before.view(0), unsolved)[0])


@pytest.mark.parametrize("players", [2, 3])
def test_experts_finish_where_one_rare_roll_dwarfs_the_others(cache, players):
    *_, last = islice(play(rules(**RARE_JACKPOT), ["expert"] * players, 0, cache), 2_000)
    assert last.after.finished


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 30))])
@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_one_level_finishes_whatever_the_jackpot(unsolved, level, seed):
    random = Random(seed)
    jackpot = random.choice(["six_of_a_kind", "five_of_a_kind", "two_triplets", "straight"])
    changes = {
        jackpot: random.choice([2_000, 50_000]),
        "one": random.choice([1, 3]),
        "five": random.choice([0, 1]),
    }
    switches = ("high_stakes", "last_round", "must_roll_hot_dice", "free_roll")
    changes |= {name: random.random() < 0.7 for name in switches}
    chosen = rules(**NOTHING_SCORES | changes, target=random.choice([50, 120]), minimum=0)
    assert final_state(chosen, [level] * random.choice([2, 3, 8]), seed, unsolved).finished


def test_a_rare_jackpot_adds_only_its_own_chance_to_a_last_turn():
    plain, rare = (catch_up_table(rules(**RARE_JACKPOT | {"six_of_a_kind": n}).options) for n in (0, 50_000))
    deficits = [0, 3, 10, 60, 1_000, 1_001, 20_000]
    for deficit, chances in zip(deficits, rare.chances(np.array(deficits)), strict=True):
        assert chances[6] == rare.chance(deficit) == pytest.approx(plain.chance(deficit), abs=2e-4)
    assert rare.chance(49_000) > 5e-5 > rare.chance(51_000)


def test_expert_still_banks_within_the_last_cell_of_a_long_race(unsolved):
    options = rules(**NOTHING_SCORES | {"one": 1, "minimum": 0, "target": 100_000}).options
    view = view_at(options, (99_600, 99_600), points=4, dice=2)
    bank, roll = rank_by_win_chance(view, unsolved)[0]
    assert bank.banks
    assert bank.value > roll.value + 1e-4


@pytest.mark.parametrize(("options", "dice"), [(HOUSE, 1), (HOUSE, 2), (STANDARD, 2), (HOUSE, 4)])
def test_farkle_risk_counts_the_real_rolls(options, dice):
    rolls = [roll for roll in product(range(1, 7), repeat=dice) if not is_free_roll(options, roll)]
    assert farkle_risk(options, dice) == pytest.approx(np.mean([not keeps(options, roll) for roll in rolls]))


@pytest.mark.parametrize("least_bank", [0, 500])
def test_a_turns_banks_add_up_to_its_mean(least_bank):
    plan = max_points_turn(HOUSE, least_bank)
    bank_distribution = plan.bank_distribution()
    assert bank_distribution @ np.arange(len(bank_distribution)) * plan.unit == pytest.approx(plan.mean)
    assert not bank_distribution[1 : least_bank // plan.unit].any()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("others", [(), (4_000,)])
def test_no_level_throws_away_the_last_round(unsolved, level, others):
    def moves(options, scores, **details):
        view = view_at(options, (*scores, *others), **details)
        return {move(view, level, unsolved, seed) for seed in range(12)}

    assert moves(HOUSE, (7_000, 10_000), closer=1, points=2_900, dice=1) == {"roll"}
    assert moves(HOUSE, (7_000, 10_000), closer=1, points=3_000, dice=1) == {"roll"}  # a tie would lose
    assert moves(STANDARD, (7_000, 10_000), closer=1, points=3_000, dice=1) == {"bank"}
    assert moves(STANDARD, (9_950, 10_000), closer=1, points=100, dice=5) == {"bank"}
    assert moves(rules(last_round=False).options, (9_950, 0), points=50, dice=5) == {"bank"}
    # Keeping both would be hot dice, which must be rolled.
    assert moves(HOUSE, (9_700, 10_000), closer=1, points=300, roll=(1, 5)) == {"keep 1"}


@pytest.mark.parametrize("level", ["medium", "expert", "points"])
def test_sound_levels_know_the_basics(unsolved, level):
    scores = (3_000, 3_000, 3_000)
    keep = "keep 1 5" if level == "medium" else "keep 1"  # it has not learned to give up points for dice
    assert move(view_at(HOUSE, scores, roll=(1, 5, 2, 3, 3, 6)), level, unsolved) == keep
    assert move(view_at(HOUSE, scores, points=100, dice=5), level, unsolved) == "roll"
    assert move(view_at(HOUSE, scores, points=800, dice=2), level, unsolved) == "bank"
    assert move(view_at(HOUSE, scores, offer=Offer(2_000, 4)), level, unsolved) == "stakes"
    assert move(view_at(HOUSE, scores, offer=Offer(300, 1)), level, unsolved) == "roll"


def test_the_estimate_minds_a_leader_in_any_seat(unsolved):
    assert move(view_at(STANDARD, (3_000,) * 4, points=600, dice=3), "expert", unsolved) == "bank"
    for leader in (1, 2, 3):
        scores = [9_500 if seat == leader else 3_000 for seat in range(4)]
        assert move(view_at(STANDARD, scores, points=600, dice=3), "expert", unsolved) == "roll"


def test_the_estimate_minds_what_a_bank_offers(unsolved):
    def advice(options, last):
        return move(view_at(options, (3_000, 3_000, last), points=2_000, dice=4), "expert", unsolved)

    assert advice(HOUSE, 3_000) == "roll"
    assert advice(HOUSE, 0) == "bank"  # no offers until everyone is in
    assert advice(rules(high_stakes=False).options, 3_000) == "bank"


def test_the_estimate_wants_a_wider_lead_with_more_chasers_to_come(unsolved):
    scores = (9_900, 9_900, 9_900, 9_900, 10_000)
    values = [
        rank_by_win_chance(
            view_at(STANDARD, scores[: n + 1] + scores[-1:], closer=n + 1, points=200, dice=4), unsolved
        )
        for n in (0, 3)
    ]
    assert [candidates[0].banks for candidates, _ in values] == [True, False]


@pytest.mark.parametrize("scores", [(0, 0), (5_000,) * 4, (0, 9_950, 300, 7_000, 7_025, 0, 9_000, 4_000)])
def test_the_race_shares_out_one_win(scores):
    assert race_model(HOUSE).chances(np.array([scores])).sum() == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize(("preset", "mean_error"), [("house", 0.015), ("standard", 0.005)])
def test_the_estimate_is_near_the_solution(cache, unsolved, preset, mean_error):
    steps = [step for seed in range(2) for step in play(rules(preset), ["medium"] * 2, seed, cache)]
    views = [step.before.view(0) for step in steps if step.before.phase == "start"]
    errors = [
        rank_by_win_chance(view, unsolved)[0][0].value - rank_by_win_chance(view, cache)[0][0].value
        for view in views
    ]
    assert 0 < np.abs(errors).mean() < mean_error


def test_easy_varies_only_with_its_seed(unsolved):
    view = view_at(HOUSE, (3_000, 3_000), points=300, dice=3)
    moves = [move(view, "easy", unsolved, seed) for seed in range(30)]
    assert set(moves) == {"bank", "roll"}
    assert moves == [move(view, "easy", unsolved, seed) for seed in range(30)]


@pytest.mark.parametrize(
    ("game", "lineup", "games"),
    [
        (small(target=3_000), ["medium", "easy"], 200),
        pytest.param(rules(), ["expert", "medium"], 1_500, marks=pytest.mark.full),
        pytest.param(rules(), ["expert", "points", "points", "points"], 1_500, marks=pytest.mark.full),
    ],
)
def test_the_stronger_level_wins_more_than_its_share(cache, game, lineup, games):
    *_, standings = contest(game, lineup, len(lineup), games, 0, cache)
    assert wilson_interval(standings[0].wins, games)[0] > 1 / len(lineup)
