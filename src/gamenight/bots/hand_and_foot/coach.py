"""Goes over a finished game: the moves that cost most, and how each seat's chance to win rose and fell."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from gamenight.bots.advice import Moment, Review
from gamenight.bots.hand_and_foot.appraisal import Appraiser
from gamenight.bots.hand_and_foot.expert import candidates, rate, reason
from gamenight.bots.hand_and_foot.outlook import Outlook, chance_to_win, round_spread
from gamenight.bots.hand_and_foot.plan import Plan
from gamenight.bots.hand_and_foot.reasons import in_words
from gamenight.bots.hand_and_foot.tactics import all_takes
from gamenight.games.hand_and_foot.notation import Draw, HandAndFootMove
from gamenight.games.hand_and_foot.state import HandAndFootState
from gamenight.games.hand_and_foot.view import HandAndFootView
from gamenight.games.record import Step

# A share of a round's spread: 100 points or so at the family's scoring. The network can be out by less.
WORTH_A_WORD = 0.06
MOMENTS_A_SEAT = 5
NOTE = (
    "Each move is judged by what its player could see, and by remembering the pile. "
    "Points and chances are the expert bot's estimates, so small differences are left out."
)


def review(steps: Sequence[Step]) -> Review:
    moments = []
    for index, step in enumerate(steps):
        state = cast(HandAndFootState, step.before)
        if state.phase in ("draw", "play"):
            moments.append(second_guess(state.view(state.turn), cast(HandAndFootMove, step.move), index))
    kept: list[Moment] = []
    for moment in sorted(filter(None, moments), key=lambda moment: -moment.cost):
        if sum(other.seat == moment.seat for other in kept) < MOMENTS_A_SEAT:
            kept.append(moment)
    return Review("points", tuple(kept), tuple(_chances(steps)), note=NOTE)


def second_guess(view: HandAndFootView, move: HandAndFootMove, index: int) -> Moment | None:
    """A clearly better move than the one played, if there was one."""
    if isinstance(move, Draw) and not all_takes(Plan.start(view)):
        return None
    appraiser = Appraiser(view)
    prospects = candidates(appraiser)
    if any(prospect.move == move for prospect in prospects):
        ratings = rate(appraiser, prospects, seed=0)
        played = next(rating for rating in ratings if rating.move == move)
    else:
        *ratings, played = rate(appraiser, [*prospects, appraiser.prospect(move)], seed=0)
    best = max(ratings, key=lambda rating: rating.merit)
    cost = best.merit - played.merit
    if cost < WORTH_A_WORD * round_spread(view.options):
        return None
    words = in_words(view, move), in_words(view, best.move), reason(view, best, ratings)
    return Moment(index, view.turn or 0, *words, round(cost, -1))


def _chances(steps: Sequence[Step]) -> Iterator[tuple[int, tuple[float, ...]]]:
    """As each turn begins. Every seat has its own idea of the result, and the latest of each is averaged."""
    opinions: dict[int, float] = {}  # for each seat, its team's final lead over the mean team
    for made, step in enumerate(steps):
        state = cast(HandAndFootState, step.before)
        teams = len(state.teams)
        if made == 0:
            yield made, (1 / teams,) * state.players
        if state.phase == "deal":
            opinions = {}
        if state.phase != "draw":
            continue
        appraiser = Appraiser(state.view(state.turn))
        outlook = Outlook(appraiser, seed=0)
        totals = outlook.totals
        totals[state.team] += appraiser.gain_at_a_glance()
        opinions[state.seat] = float(totals[state.team] - totals.mean())
        # The network takes its own team for the better players. That cancels once every team has spoken.
        if len(opinions) >= teams:
            leads = np.array(
                [np.mean([opinions[seat] for seat in seats if seat in opinions]) for seats in state.teams]
            )
            over_rivals = np.array([lead - np.delete(leads, team) for team, lead in enumerate(leads)])
            chances = chance_to_win(over_rivals, outlook.spread)
            yield made, tuple(float(chances[seat % teams] / chances.sum()) for seat in range(state.players))
    if steps and (end := cast(HandAndFootState, steps[-1].after)).finished:
        winning_teams = len(end.winners) / len(end.teams[0])
        yield len(steps), tuple((seat in end.winners) / winning_teams for seat in range(end.players))
