"""Going over a finished game. Each decision is searched again from the view of the seat that made it."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from gamenight.bots.advice import Moment, Review
from gamenight.bots.bid.expert import explain, ranked
from gamenight.bots.bid.imagination import Choice, Imagination
from gamenight.bots.bid.outlook import Outlook
from gamenight.bots.bid.reasons import move_words
from gamenight.bots.bid.search import CLEARLY, lead, least_work, race
from gamenight.bots.bid.standings import win_chances
from gamenight.games.bid.notation import Bid, Play
from gamenight.games.bid.state import BidState
from gamenight.games.record import Step

WORK = 12_000_000  # moves imagined for a whole game, half to find suspect moves and half to check them
MOST_SCREENING = 12_000_000  # even at the least work for each, a long game has too many decisions
MOST_WORK = 400_000  # for one decision
MOST_MOMENTS = 40
LEAST_COST = 0.01  # in chance to win
NOTE = (
    "Each move is judged only by what the player could see, over hundreds of deals that fit it. "
    "The chances are estimates, and small differences are left out."
)
LONG_NOTE = " In a game this long, only the more surprising moves are looked into."

Decision = tuple[int, Outlook, Choice]  # the move's index, what its player knew, and the move


def review(steps: Sequence[Step]) -> Review:
    made = [
        (index, Outlook(step.before.view(step.before.seat)), step.move)
        for index, step in enumerate(steps)
        if isinstance(step.before, BidState) and isinstance(step.move, Bid | Play)
    ]
    unforced = [decision for decision in made if len(decision[1].view.playable) != 1]
    decisions = _most_surprising(unforced)
    suspects = []
    for index, outlook, played in decisions:
        best, *rest = ranked(outlook, index, min(MOST_WORK, WORK // 2 // len(decisions)))
        if best.choice != played:
            tried = next((trial for trial in rest if trial.choice == played), None)
            tried = tried or race(outlook, [played], index, 0)[0]
            suspects.append((best.worth - tried.worth, index, outlook, played, best.choice))
    suspects = sorted(suspects, key=lambda suspect: -suspect[0])[:MOST_MOMENTS]
    checked = (_check(*suspect[1:], WORK // 2 // len(suspects)) for suspect in suspects)
    moments = sorted(filter(None, checked), key=lambda moment: -moment.cost)
    note = NOTE if len(decisions) == len(unforced) else NOTE + LONG_NOTE
    return Review("chance", tuple(moments), _chances(steps), note=note)


def _most_surprising(decisions: Sequence[Decision]) -> list[Decision]:
    """As many as there is time to search."""
    ordered = sorted(decisions, key=lambda decision: Imagination(decision[1], 0).instinct_for(decision[2]))
    spent = accumulate(least_work(outlook) for _, outlook, _ in ordered)
    return [decision for decision, work in zip(ordered, spent, strict=True) if work <= MOST_SCREENING]


def _check(index: int, outlook: Outlook, played: Choice, better: Choice, work: int) -> Moment | None:
    """On fresh deals, since the best of several noisy trials flatters itself."""
    trials = race(outlook, [better, played], index + 2**32, min(MOST_WORK, work), keep=2)
    ours, theirs = sorted(trials, key=lambda trial: trial.choice == played)
    cost, error = lead(ours.chances, theirs.chances)
    if cost < max(LEAST_COST, CLEARLY * error):
        return None
    words = move_words(outlook, played), move_words(outlook, better)
    return Moment(index, outlook.seat, *words, explain(outlook, ours, theirs), cost)


def _chances(steps: Sequence[Step]) -> tuple[tuple[int, tuple[float, ...]], ...]:
    """Before the first deal and after each round."""
    states = [*(step.before for step in steps[:1]), *(step.after for step in steps)]
    line = []
    for moves, state in enumerate(states):
        if isinstance(state, BidState) and (state.phase == "deal" or state.finished):
            chances = win_chances(np.array(state.scores), state.options, state.schedule[len(state.rounds) :])
            line.append((moves, tuple(chances.tolist())))
    return tuple(line)
