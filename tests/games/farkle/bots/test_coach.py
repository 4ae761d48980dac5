import pickle
import re
from collections import defaultdict

import numpy as np
import pytest

from gamenight.bots.arena import play
from gamenight.engine.bots import LEVELS, Cache
from gamenight.engine.record import Record, steps
from gamenight.games.farkle.bots import BOTS
from gamenight.games.farkle.bots.levels import rank_by_win_chance
from gamenight.games.farkle.bots.strategy import strategy_card
from gamenight.games.farkle.rules.notation import Bank, Keep, Roll, Stakes
from gamenight.games.farkle.rules.race import Offer
from tests.games.farkle.positions import rules, small, view_at

HOUSE, STANDARD = rules().options, rules("standard").options


@pytest.mark.parametrize(
    ("options", "details", "hint"),
    [
        (STANDARD, {"points": 800, "dice": 2}, "Bank 800: N to win. Rolling two dice: N (farkle risk 44%)."),
        (HOUSE, {"points": 100, "dice": 5}, "Roll five dice: N to win (farkle risk 8%). Banking 100: N."),
        (HOUSE, {"points": 900, "dice": 6}, "Roll all six dice: N to win (farkle risk 2%)."),
        (
            HOUSE,
            {"roll": (1, 5, 2, 3, 3, 6)},
            "Keep 1 and roll five dice: N to win (farkle risk 8%). Keeping 1 5 and banking 150: N.",
        ),
        (
            HOUSE,
            {"offer": Offer(1_500, 3)},
            "Take the stakes of 1,500 and roll three dice: N to win (farkle risk 28%)."
            " Starting fresh with six dice: N (farkle risk 2%).",
        ),
    ],
)
def test_hints(cache, options, details, hint):
    view = view_at(options, (3_000, 3_000), **details)
    reason = BOTS.advise(view, "expert", 0, cache).reason
    assert re.sub(r"(?<=: )[\d.]+%", "N", reason) == hint
    assert f": {rank_by_win_chance(view, cache)[0][0].value:.0%} to win" in reason


@pytest.mark.parametrize(
    ("details", "plain", "then"),
    [
        ({"points": 900, "dice": 2}, "Bank. Another roll is not worth the risk.", None),
        ({"roll": (5, 2, 2, 3, 4, 6)}, "Keep the 5 and roll. Another roll is worth the risk.", Roll()),
        ({"points": 900, "roll": (1, 5, 2)}, "Keep the 1 and the 5, and bank. Another roll is not", Bank()),
        ({"roll": (2, 2, 3, 3, 4, 4)}, "Keep all the dice and roll.", Roll()),
        ({"offer": Offer(1_500, 3)}, "Take the stakes. Those points are worth the risk.", Roll()),
        ({"offer": Offer(300, 1)}, "Start fresh. Those points are not worth the risk.", None),
    ],
)
def test_plain_words(cache, details, plain, then):
    advice = BOTS.advise(view_at(HOUSE, (3_000, 3_000), **details), "expert", 0, cache)
    assert advice.plain.startswith(plain) and advice.then == then


def test_only_choices_near_the_turning_point_are_called_close(cache):
    views = [view_at(STANDARD, (3_000, 3_000), points=points, dice=3) for points in range(150, 1_000, 50)]
    advice = [BOTS.advise(view, "expert", 0, cache) for view in views]
    turning = [each.move for each in advice].index(Bank())
    close = [at for at, each in enumerate(advice) if each.plain.endswith("It’s close.")]
    assert close and all(abs(at - turning) <= 2 for at in close)


def test_an_estimate_says_so_and_why(cache, unsolved):
    def reason(options, scores, folder, points=400):
        return BOTS.advise(view_at(options, scores, points=points, dice=2), "expert", 0, folder).reason

    assert "estimate" not in reason(HOUSE, (3_000, 3_000), cache)
    assert "estimate" not in reason(HOUSE, (3_000, 3_000), Cache(cache.folder, wait=False))
    assert "estimate: the coach has not worked out these rules yet" in reason(HOUSE, (3_000, 3_000), unsolved)
    assert "estimate: only two-player" in reason(HOUSE, (3_000,) * 3, cache)
    assert "10,700" in reason(rules(target=100_000).options, (3_000, 3_000), cache)
    assert "steps of 50" in reason(HOUSE, (3_020, 3_000), cache)
    assert "steps of 50" in reason(HOUSE, (3_000, 3_000), cache, points=425)
    assert not unsolved.folder.exists()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("scores", "details"),
    [
        ((20, 9_999), {"points": 30, "dice": 3}),
        ((9_999, 0, 1), {"points": 1_000_000, "roll": (1, 2)}),
        ((500, 500), {"offer": Offer(999_999, 2)}),
        ((500, 500), {"offer": Offer(700, None)}),
        ((0, 1_000_000), {"closer": 1, "points": 500, "dice": 1}),
        ((9_000, 8_000), {"closer": 2, "points": 300, "dice": 2}),  # whoever reached the target has left
    ],
)
def test_whatever_a_scorepad_holds_gets_a_legal_move(cache, level, scores, details):
    view = view_at(HOUSE, scores, **details)
    advice = BOTS.advise(view, level, 0, cache)
    legal = {
        "start": [Roll(), Stakes()] if view.offer and view.offer.dice else [Roll()],
        "keep": [Keep(choice.dice) for choice in view.choices],
        "decide": [Roll(), Bank()],
    }
    assert advice.move in legal[view.phase]
    assert "nan" not in advice.reason


def test_review_finds_the_blunder(cache):
    moves = ["roll 6 6 6 6 6 2", "keep 6 6 6 6 6", "roll 3", "roll 1 1 1 1 2 3", "keep 1 1 1 1", "bank"]
    found = BOTS.review(list(steps(Record(game="farkle", players=["Ann", "Ben"], moves=moves))), cache)
    (moment,) = found.moments
    assert (moment.index, moment.seat) == (1, 0)
    assert moment.played == "Keep 6 6 6 6 6 and roll one die"
    assert moment.better == "Keep 6 6 6 6 6 and bank 2,000"
    assert found.choices == pytest.approx((-moment.cost, 0))
    assert [moves for moves, _ in found.chances] == [0, 3, 6]


def test_luck_is_the_sum_of_what_the_rolls_did(cache):
    game = list(play(rules(), ["expert", "easy"], 3, cache))
    luck = 0
    for step in (step for step in game if isinstance(step.move, Roll)):
        seat, after = step.before.seat, step.after
        before = next(
            each.value for each in rank_by_win_chance(step.before.view(seat), cache)[0] if each.move == Roll()
        )
        if after.finished:
            now = float(seat in after.winners)
        else:
            now = rank_by_win_chance(after.view(seat), cache)[0][0].value
            now = now if after.turn == seat else 1 - now
        luck += (now - before) * (1 if seat == 0 else -1)
    found = BOTS.review(game, cache)
    assert found.luck == pytest.approx((luck, -luck), abs=1e-5)
    assert found.choices[0] == pytest.approx(0, abs=1e-6)
    assert found.choices[1] < -0.01
    assert {moment.seat for moment in found.moments} == {1}
    assert "exact" in found.note


@pytest.mark.parametrize("players", [2, 3, 8])
def test_review_at_any_table(unsolved, players):
    game = list(play(small(target=1_500, ties="shared"), ["easy"] * players, players, unsolved))
    found = BOTS.review(game, unsolved)
    table = np.array([chances for _, chances in found.chances])
    assert table.min() >= 0
    assert table.sum(axis=1) == pytest.approx(1)
    assert table[0] == pytest.approx(1 / players, rel=0.4)
    assert tuple(np.flatnonzero(table[-1])) == game[-1].after.winners
    assert sum(found.luck) == pytest.approx(0, abs=1e-9)
    costs = [moment.cost for moment in found.moments]
    assert costs
    assert costs == sorted(costs, reverse=True)
    assert all(game[moment.index].before.seat == moment.seat for moment in found.moments)
    assert "estimates" in found.note


@pytest.mark.parametrize("options", [HOUSE, STANDARD])
def test_the_card_says_what_the_expert_does(cache, options):
    card = strategy_card(options, cache)
    assert card.exact
    assert pickle.loads(pickle.dumps(card)) == card
    checked = defaultdict(int)
    for column, situation in enumerate(card.situations):

        def move(scores=(situation.own, situation.other), **details):
            return BOTS.advise(view_at(options, scores, **details), "expert", 0, cache).move

        for row in card.rows:
            if bank := row.bank_from[column]:
                assert [move(points=points, dice=row.dice) for points in (bank - 50, bank)] == [
                    Roll(),
                    Bank(),
                ]
                checked["banks"] += 1
            if stakes := row.stakes_from[column]:
                assert [move(offer=Offer(n, row.dice)) for n in (stakes - 50, stakes)] == [Roll(), Stakes()]
                checked["stakes"] += 1
    assert checked["banks"] >= 18
    assert checked["stakes"] == 15 * options.high_stakes


@pytest.mark.parametrize("changes", [{}, {"target": 50}, {"target": 100_000, "one": 1}])
def test_a_card_needs_no_solution(unsolved, changes):
    card = strategy_card(rules(**changes).options, unsolved)
    assert not card.exact
    assert "estimate" in card.notes[-1]
    assert all(len(row.bank_from) == len(card.situations) for row in card.rows)
    assert len({(situation.own, situation.other) for situation in card.situations}) == len(card.situations)
