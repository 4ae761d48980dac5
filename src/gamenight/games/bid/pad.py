"""Bid on paper. Slot `2.0` is seat 0's bid in the third round, and `2.tricks` is what everyone took."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamenight.games.bid.options import BidOptions
from gamenight.games.bid.scoring import (
    RoundScore,
    barred_bid,
    check_bid,
    dealer_of,
    score_round,
    score_sheet,
    totals,
)
from gamenight.games.errors import IllegalMove
from gamenight.games.pad import EntryText, InvalidEntry, PadEntry, PadState, Slots
from gamenight.games.sheet import highest
from gamenight.games.words import count, named


class BidMade(PadEntry):
    bid: int


class TricksTaken(PadEntry):
    taken: list[int]


@dataclass
class RoundOnPad:
    cards: int
    dealer: int
    bids: list[int | None]
    turn: int | None = None  # whose bid is wanted; None once it is the tricks
    barred: int | None = None  # known once all but the dealer have bid


@dataclass(frozen=True)
class BidPadView:
    schedule: tuple[int, ...]
    rounds: tuple[RoundOnPad, ...]  # the last is the one being played


def _check_tricks(taken: list[int], cards: int, players: int) -> None:
    if len(taken) != players or min(taken) < 0:
        raise IllegalMove("Give the tricks that each player took.", "scoring")
    if sum(taken) != cards:
        raise IllegalMove(f"The tricks add up to {sum(taken)}, but there were {cards} to take.", "scoring")


def score_pad(options: BidOptions, names: Sequence[str], first: int, slots: Slots) -> PadState:
    players, schedule = len(names), options.schedule(len(names))
    rounds: list[RoundOnPad] = []
    scored: list[RoundScore] = []
    lines: list[EntryText] = []
    slot = ""

    def play_round(index: int, cards: int) -> bool:
        nonlocal slot
        now = RoundOnPad(cards, dealer_of(first, index, players), [None] * players)
        rounds.append(now)
        label = f"Round {index + 1} ({count(cards, 'card')})"
        for place in range(1, players + 1):
            now.turn = seat = (now.dealer + place) % players
            if seat == now.dealer:
                now.barred = barred_bid(options, cards, sum(bid or 0 for bid in now.bids))
            if (slot := f"{index}.{seat}") not in slots:
                return False
            bid = BidMade.read(slots[slot]).bid
            check_bid(bid, cards, now.barred)
            now.bids[seat] = bid
            lines.append(EntryText(slot, f"{label}: {named(seat)} bids {bid}"))
        now.turn = None
        if (slot := f"{index}.tricks") not in slots:
            return False
        taken = TricksTaken.read(slots[slot]).taken
        _check_tricks(taken, cards, players)
        scored.append(score_round(options, [bid or 0 for bid in now.bids], taken))
        lines.append(
            EntryText(
                slot, f"{label}: " + ", ".join(f"{named(seat)} takes {n}" for seat, n in enumerate(taken))
            )
        )
        return True

    invalid = None
    try:
        finished = all(play_round(index, cards) for index, cards in enumerate(schedule))
    except IllegalMove as refusal:
        finished, invalid = False, InvalidEntry(slot, refusal)
    scores, sheet = totals(scored, players), score_sheet(scored, players)
    view = BidPadView(schedule, tuple(rounds))
    return PadState(tuple(names), scores, highest(scores), finished, sheet, tuple(lines), invalid, view)
