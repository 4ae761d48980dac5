"""The expert: the turn that the value network rates highest, and in the last round the best chance to win."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import pi, sqrt

import numpy as np

from gamenight.bots.estimates import not_practiced, with_estimate_note
from gamenight.engine.bots import Advice
from gamenight.engine.words import percent
from gamenight.games.hand_and_foot.bots.evaluation import MoveEvaluator, MoveValue
from gamenight.games.hand_and_foot.bots.explain import advice_for
from gamenight.games.hand_and_foot.bots.kernel.position import trained_table
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.tactics import all_takes, delays_foot
from gamenight.games.hand_and_foot.bots.win_chances import WinModel, round_sigma
from gamenight.games.hand_and_foot.rules.melds import BOOK
from gamenight.games.hand_and_foot.rules.notation import Draw, HandAndFootMove
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

BATCHES = 7  # of deals to look ahead over, for one decision
GOING_OUT_BIAS = 40  # points that playing on must gain over going out
WIN_NOW_BIAS = 0.002  # the same in the last round, as a share of the chance to win
POINT_VALUE = 1e-7  # in chance to win, so that points still matter once a game is decided


@dataclass(frozen=True)
class RatedMove:
    move: HandAndFootMove
    utility: float  # in points
    goes_out: bool  # whatever is drawn
    chance: float | None = None  # to win, where the move may end the game


def advise(view: HandAndFootView, seed: int) -> Advice:
    if view.phase == "draw" and not all_takes(MeldPlan.start(view)):
        return advice_for(view, Draw())
    evaluator = MoveEvaluator(view)
    rated_moves = rate_moves(evaluator, candidates(evaluator, looks_ahead=True), seed)
    best = max(rated_moves, key=lambda rated: rated.utility)
    advice = advice_for(view, best.move)
    reason = advice.reason + comparison(view, best, rated_moves)
    return replace(advice, reason=with_estimate_note(reason, why_estimated(view)))


def why_estimated(view: HandAndFootView) -> str | None:
    table = len(view.in_foot), len(view.teams)
    unmet = {
        "this size of table or of teams": trained_table(*table) != table,
        "a limit on wilds": (view.options.most_wilds or BOOK) < BOOK // 2,
        "going out without a discard": view.options.out_without_discard,
    }
    return not_practiced([words for words, played in unmet.items() if played])


def candidates(evaluator: MoveEvaluator, looks_ahead: bool = False) -> list[MoveValue]:
    if evaluator.view.phase == "play":
        return evaluator.best_moves(BATCHES * looks_ahead)
    takes = [take.move for take in all_takes(MeldPlan.start(evaluator.view)) if not delays_foot(take)]
    return [evaluator.value_of(move) for move in (Draw(), *takes)]


def rate_moves(evaluator: MoveEvaluator, move_values: Sequence[MoveValue], seed: int) -> list[RatedMove]:
    """By points, except that going out of the last round is judged by who then wins."""
    view = evaluator.view
    last_round = view.round + 1 == len(view.options.minimums)
    if last_round and any(move_value.may_go_out for move_value in move_values):
        win_model = WinModel(evaluator, seed)
        return [_by_chance(view, move_value, win_model) for move_value in move_values]
    return [_by_points(move_value) for move_value in move_values]


def _by_points(move_value: MoveValue) -> RatedMove:
    on, out = move_value.playing_on, move_value.going_out + GOING_OUT_BIAS
    utility = move_value.probabilities @ np.maximum(on, out)
    return RatedMove(move_value.move, float(utility), bool((out > on).all()))


def _by_chance(view: HandAndFootView, move_value: MoveValue, win_model: WinModel) -> RatedMove:
    wins_on = win_model.playing_on(move_value.playing_on)
    wins_out = win_model.ending_now(move_value.going_out)
    on = wins_on + POINT_VALUE * move_value.playing_on
    out = wins_out * (1 + WIN_NOW_BIAS) + POINT_VALUE * (move_value.going_out + GOING_OUT_BIAS)
    # Converts chance to points, at the slope of an even game with one round to play.
    points_per_win = round_sigma(view.options) * 2 * sqrt(pi)
    utility = move_value.probabilities @ np.maximum(on, out)
    chance = move_value.probabilities @ np.where(out > on, wins_out, wins_on)
    return RatedMove(move_value.move, points_per_win * float(utility), bool((out > on).all()), float(chance))


def comparison(view: HandAndFootView, best: RatedMove, rated_moves: Sequence[RatedMove]) -> str:
    """A sentence to follow the facts, where there is an alternative."""
    if view.phase == "draw":
        draws = isinstance(best.move, Draw)
        course, other = ("Drawing", "taking the pile") if draws else ("Taking it", "drawing")
        others = [rated for rated in rated_moves if isinstance(rated.move, Draw) != draws]
    else:
        course, other = ("Going out", "playing on") if best.goes_out else ("Playing on", "going out now")
        others = [rated for rated in rated_moves if rated.goes_out != best.goes_out]
    if not others:
        return ""
    second = max(others, key=lambda rated: rated.utility)
    if best.chance is not None and second.chance is not None:
        wins, otherwise = percent(best.chance), percent(second.chance)
        if wins == otherwise:
            return f" {course} wins the game about {wins} of the time, and {other} no more."
        return f" {course} wins the game about {wins} of the time; {other}, {otherwise}."
    edge = round(best.utility - second.utility - GOING_OUT_BIAS * (best.goes_out - second.goes_out), -1)
    if edge <= 0:
        return f" There is next to nothing to gain by {other}."
    return f" {course} is worth about {edge:,.0f} points more than {other}."
