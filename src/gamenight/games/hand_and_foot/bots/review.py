"""The review of a finished game: the moves that cost most, and how each seat's chance to win changed.

Each move is compared with the expert's from the same view. Where a move could end the last round, its
cost is the lost chance to win, converted to points.
"""

from collections.abc import Iterable
from typing import cast

import numpy as np

from gamenight.bots.estimates import with_estimate_note
from gamenight.bots.moments import costliest, indexes
from gamenight.engine.bots import Moment, Review
from gamenight.engine.cards import Picture, by_rank
from gamenight.engine.state import Step
from gamenight.engine.words import count
from gamenight.games.hand_and_foot.bots.evaluation import MoveEvaluator
from gamenight.games.hand_and_foot.bots.expert import candidates, comparison, rate_moves, why_estimated
from gamenight.games.hand_and_foot.bots.explain import advice_for, describe_move
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.stalls import has_stalled
from gamenight.games.hand_and_foot.bots.tactics import all_takes
from gamenight.games.hand_and_foot.bots.win_chances import WinModel, chance_to_win, round_sigma
from gamenight.games.hand_and_foot.rules.notation import Draw, HandAndFootMove
from gamenight.games.hand_and_foot.rules.state import HandAndFootState
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

# About 100 points at the family's scoring. Smaller differences may be the network's own error.
MIN_COST_IN_SIGMAS = 0.06
NOTE = (
    "Each move is judged by what its player could see, and by remembering the pile. "
    "Points and chances are the expert bot's estimates, so small differences are left out."
)


def review_game(steps: Iterable[Step]) -> Review:
    moments, decisions, chances, note = [], [], [], NOTE
    forecasts: dict[int, float] = {}  # for each seat, its team's final lead over the mean team
    for index, step in enumerate(steps):
        state = cast(HandAndFootState, step.before)
        if index == 0:
            chances.append((0, (1 / len(state.teams),) * state.players))
            note = with_estimate_note(NOTE, why_estimated(state.view(None)))
        if state.phase == "deal":
            forecasts.clear()
        if state.phase == "draw" and (forecast := _forecast(state, forecasts)):
            chances.append((index, forecast))
        if step.after.finished:
            chances.append((index + 1, _result(cast(HandAndFootState, step.after))))
        if state.phase in ("draw", "play") and _is_judged(view := state.view(state.turn), step.move):
            decisions.append(index)
            moments.append(review_move(view, cast(HandAndFootMove, step.move), index))
    shown, mistakes = costliest(moments), indexes(moments)
    return Review("points", shown, tuple(chances), note=note, decisions=tuple(decisions), mistakes=mistakes)


def _is_judged(view: HandAndFootView, move: object) -> bool:
    """Not a forced draw, nor a move in a stalled round, where the hints no longer play for points."""
    return not has_stalled(view) and (not isinstance(move, Draw) or bool(all_takes(MeldPlan.start(view))))


def review_move(view: HandAndFootView, move: HandAndFootMove, index: int) -> Moment | None:
    """A clearly better move than the one played, if there was one."""
    evaluator = MoveEvaluator(view)
    # Looking ahead is slow, so only a move that seems costly gets it. It plays no part before the draw.
    for looks_ahead in (False, True) if view.phase == "play" else (False,):
        move_values = candidates(evaluator, looks_ahead)
        if any(move_value.move == move for move_value in move_values):
            rated_moves = rate_moves(evaluator, move_values, seed=0)
            played = next(rated for rated in rated_moves if rated.move == move)
        else:
            *rated_moves, played = rate_moves(evaluator, [*move_values, evaluator.value_of(move)], seed=0)
        best = max(rated_moves, key=lambda rated: rated.utility)
        cost = best.utility - played.utility
        if cost < MIN_COST_IN_SIGMAS * round_sigma(view.options):
            return None
    reason = advice_for(view, best.move).reason + comparison(view, best, rated_moves)
    words, seat = (describe_move(view, move), describe_move(view, best.move), reason), view.on_turn
    return Moment(index, seat, *words, round(cost, -1), _seen(view, seat))


def _seen(view: HandAndFootView, seat: int) -> tuple[Picture, ...]:
    seen = [Picture(f"Round {view.round + 1}.")]
    if view.phase == "draw" and view.top:
        seen.append(Picture(f"On top of a pile of {count(view.pile_size, 'card')}", cards=(view.top,)))
    return *seen, Picture("In the Foot" if view.in_foot[seat] else "In the Hand", cards=by_rank(view.hand))


def _forecast(state: HandAndFootState, forecasts: dict[int, float]) -> tuple[float, ...] | None:
    """At the start of a turn: add this seat's forecast, and give the chances by every seat's latest."""
    teams = len(state.teams)
    evaluator = MoveEvaluator(state.view(state.turn))
    win_model = WinModel(evaluator, seed=0)
    totals = win_model.totals
    totals[state.team] += evaluator.gain_without_search()
    forecasts[state.seat] = float(totals[state.team] - totals.mean())
    # The network is biased toward its own team. That cancels once every team has a forecast.
    if len({seat % teams for seat in forecasts}) < teams:
        return None
    leads = np.array(
        [np.mean([forecasts[seat] for seat in seats if seat in forecasts]) for seats in state.teams]
    )
    over_opponents = np.array([lead - np.delete(leads, team) for team, lead in enumerate(leads)])
    chances = chance_to_win(over_opponents, win_model.sigma)
    return tuple(float(chances[seat % teams] / chances.sum()) for seat in range(state.players))


def _result(end: HandAndFootState) -> tuple[float, ...]:
    winning_teams = sum(seats[0] in end.winners for seats in end.teams)
    return tuple((seat in end.winners) / winning_teams for seat in range(end.players))
