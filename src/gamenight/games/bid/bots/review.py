"""The review of a finished game. Each decision is searched again from the view of the seat that made it.

The suspect moves are then tried against the better move on fresh deals. The chances after each round
come from the totals alone, and assume that the players are equally good.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from gamenight.bots.estimates import with_estimate_note
from gamenight.bots.moments import costliest, first_of_each_seat, indexes
from gamenight.engine.bots import Moment, Review
from gamenight.engine.cards import SUIT_NAMES, Picture, by_suit
from gamenight.engine.state import Step
from gamenight.games.bid.bots.expert import rank_moves, search_reason
from gamenight.games.bid.bots.explain import describe_move, why_estimated
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.search import (
    SIGNIFICANT_Z,
    BidOrPlay,
    DealSampler,
    min_work,
    paired_difference,
    race_moves,
)
from gamenight.games.bid.bots.win_chances import win_chances
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.state import BidState
from gamenight.games.bid.rules.view import BidView

WORK = 12_000_000  # simulated moves for a whole game, half to find suspect moves and half to confirm them
MAX_SCREENING_WORK = 12_000_000  # a long game has too many decisions to search them all
MAX_WORK = 400_000  # for one decision
MIN_SUSPECTS = 40  # shared evenly among the seats; any others that seem costly are confirmed too
MIN_COST = 0.01  # in chance to win
NOTE = (
    "Each move is judged only by what the player could see, over hundreds of deals that fit it. "
    "The chances are estimates, and small differences are left out."
)
LONG_NOTE = " In a game this long, only the more surprising moves are looked into."


class Decision(NamedTuple):
    number: int  # the move's index in the record
    knowledge: SeatKnowledge
    played: BidOrPlay


class Suspect(NamedTuple):
    decision: Decision
    better: BidOrPlay
    cost: float


def review_game(steps: Sequence[Step]) -> Review:
    if not steps:
        return Review("chance", (), (), note=NOTE)
    made = [
        Decision(index, SeatKnowledge(step.before.view(step.before.seat)), step.move)
        for index, step in enumerate(steps)
        if isinstance(step.before, BidState) and isinstance(step.move, Bid | Play)
    ]
    unforced = [decision for decision in made if len(decision.knowledge.view.playable) != 1]
    decisions = _most_surprising(unforced)
    suspects = _suspects(decisions, steps[0].before.players)
    checked = [_confirm(suspect, WORK // 2 // len(suspects)) for suspect in suspects]
    note = NOTE if len(decisions) == len(unforced) else NOTE + LONG_NOTE
    note = with_estimate_note(note, why_estimated(steps[0].before.options, no_trump=True))
    shown, chosen = costliest(checked), tuple(decision.number for decision in unforced)
    return Review("chance", shown, _chances(steps), note=note, decisions=chosen, mistakes=indexes(checked))


def _most_surprising(decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions that the policy finds least likely, as many as the budget covers."""
    ordered = sorted(
        decisions, key=lambda each: DealSampler(each.knowledge, 0).policy_probability(each.played)
    )
    spent = accumulate(min_work(decision.knowledge) for decision in ordered)
    return [decision for decision, work in zip(ordered, spent, strict=True) if work <= MAX_SCREENING_WORK]


def _suspects(decisions: Sequence[Decision], players: int) -> list[Suspect]:
    """Each seat's worst decisions by a quick search, and any others that seem costly."""
    suspects = []
    for decision in decisions:
        index, knowledge, played = decision
        best, *rest = rank_moves(knowledge, index, min(MAX_WORK, WORK // 2 // len(decisions)))
        if best.move != played:
            tried = next((stats for stats in rest if stats.move == played), None)
            tried = tried or race_moves(knowledge, [played], index, 0)[0]
            suspects.append(Suspect(decision, best.move, best.utility - tried.utility))
    suspects.sort(key=lambda suspect: -suspect.cost)
    worst = first_of_each_seat(suspects, lambda each: each.decision.knowledge.seat, MIN_SUSPECTS // players)
    return [suspect for suspect in suspects if suspect in worst or suspect.cost >= MIN_COST]


def _confirm(suspect: Suspect, work: int) -> Moment | None:
    """Compare on fresh deals, since the best of several noisy estimates is biased upward."""
    index, knowledge, played = suspect.decision
    better = suspect.better
    results = race_moves(knowledge, [better, played], index + 2**32, min(MAX_WORK, work), keep=2)
    ours, theirs = sorted(results, key=lambda stats: stats.move == played)
    cost, error = paired_difference(ours.chances, theirs.chances)
    if cost < max(MIN_COST, SIGNIFICANT_Z * error):
        return None
    words = describe_move(knowledge, played), describe_move(knowledge, better)
    reason, seen = search_reason(knowledge, ours, theirs), _seen(knowledge.view, knowledge.seat)
    return Moment(index, knowledge.seat, *words, reason, cost, seen)


def _seen(view: BidView, seat: int) -> tuple[Picture, ...]:
    trump = f"{SUIT_NAMES[view.trump].capitalize()} are trump." if view.trump else "No trump."
    bids = [bid for bid in view.bids if bid is not None]
    if view.phase != "bid":
        standing = f"Bid {view.bids[seat]}, and took {view.taken[seat]} so far."
    else:
        standing = f"The others had bid {sum(bids)} of {view.cards}." if bids else "First to bid."
    trick = [Picture("Played to the trick", cards=view.trick.cards)] if view.trick.cards else []
    return (
        Picture(f"Round {view.round + 1}. {trump} {standing}"),
        *trick,
        Picture("In hand", cards=by_suit(view.hand)),
    )


def _chances(steps: Sequence[Step]) -> tuple[tuple[int, tuple[float, ...]], ...]:
    """Before the first deal and after each round."""
    states = [*(step.before for step in steps[:1]), *(step.after for step in steps)]
    line = []
    for moves, state in enumerate(states):
        if isinstance(state, BidState) and (state.phase == "deal" or state.finished):
            chances = win_chances(np.array(state.scores), state.options, state.schedule[len(state.rounds) :])
            line.append((moves, tuple(chances.tolist())))
    return tuple(line)
