"""Bid on paper.

Slot `2.0` is seat 0's bid in the third round, `2.tricks` is what everyone took, and `2.order` reseats
the table from that round on.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from gamenight.engine.errors import IllegalMove
from gamenight.engine.pad import (
    Doubt,
    EntryText,
    PadCell,
    PadEntry,
    PadRow,
    PadState,
    Seating,
    Slots,
    last_round_written,
    seating_text,
    with_totals,
)
from gamenight.engine.sheet import Sheet, each_alone, highest
from gamenight.engine.words import count, named
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import barred_bid, check_bid, points_for, sheet_cell


class BidMade(PadEntry):
    bid: int
    sure: bool = False


class TricksTaken(PadEntry):
    taken: list[int] = Field(max_length=24)
    sure: bool = False


@dataclass(frozen=True)
class RoundOnPad:
    cards: int
    dealer: int
    bidders: tuple[int, ...]  # in the order that they bid
    bids: tuple[int | None, ...]
    turn: int | None  # whose bid is wanted; None once it is the tricks
    barred: int | None  # known once all but the dealer have bid
    taken: tuple[int, ...] | None

    @property
    def complete(self) -> bool:
        return self.turn is None and self.taken is not None


@dataclass(frozen=True)
class BidPadView:
    schedule: tuple[int, ...]
    trumps: tuple[str | None, ...]  # by round, with None for no trump. Empty where a turned card decides.
    rounds: tuple[RoundOnPad, ...]  # the last is the one being played. Earlier ones may have gaps.


class _Reader:
    """Reads the rounds in order, and gathers their lines and doubts."""

    def __init__(self, options: BidOptions, players: int, first: int, slots: Slots) -> None:
        self.options, self.players, self.slots = options, players, slots
        self.first_dealer = (first - 1) % players
        self.order = tuple(range(players))
        self.rounds: list[RoundOnPad] = []
        self.lines: list[EntryText] = []
        self.doubts: list[Doubt] = []

    def read_round(self, cards: int) -> None:
        index = len(self.rounds)
        label = f"Round {index + 1} ({count(cards, 'card')})"
        if (slot := f"{index}.order") in self.slots:
            self.order = Seating.read(self.slots[slot]).checked(self.players)
            self.lines.append(EntryText(slot, seating_text(self.order)))
        dealer = self._from_left_of(self.rounds[-1].dealer)[0] if self.rounds else self.first_dealer
        bidders = self._from_left_of(dealer)
        bids: list[int | None] = [None] * self.players
        barred = None
        for seat in bidders:
            if seat == dealer and bids.count(None) == 1:
                barred = barred_bid(self.options, cards, sum(bid or 0 for bid in bids))
            if (slot := f"{index}.{seat}") in self.slots:
                bids[seat] = self._bid(slot, cards, barred)
                self.lines.append(EntryText(slot, f"{label}: {named(seat)} bids {bids[seat]}"))
        waiting = [seat for seat in bidders if bids[seat] is None]
        taken = None
        if (slot := f"{index}.tricks") in self.slots:
            taken = self._tricks(slot, cards)
            took = ", ".join(f"{named(seat)} takes {taken[seat]}" for seat in self.order)
            self.lines.append(EntryText(slot, f"{label}: {took}"))
        turn = waiting[0] if waiting else None
        self.rounds.append(RoundOnPad(cards, dealer, bidders, tuple(bids), turn, barred, taken))

    def _from_left_of(self, seat: int) -> tuple[int, ...]:
        at = self.order.index(seat) + 1
        return self.order[at:] + self.order[:at]

    def _bid(self, slot: str, cards: int, barred: int | None) -> int:
        entry = BidMade.read(self.slots[slot])
        check_bid(entry.bid, cards, None)
        try:
            check_bid(entry.bid, cards, None if entry.sure else barred)
        except IllegalMove as refusal:
            self.doubts.append(Doubt(slot, "broken", refusal.reason, refusal.rule))
        return entry.bid

    def _tricks(self, slot: str, cards: int) -> tuple[int, ...]:
        entry = TricksTaken.read(self.slots[slot])
        if len(entry.taken) != self.players or min(entry.taken) < 0:
            raise IllegalMove("Give the tricks that each player took.", "scoring")
        reason = f"The tricks add up to {sum(entry.taken)}, but there were {cards} to take."
        if max(entry.taken) > cards:
            raise IllegalMove(reason, "scoring")
        if sum(entry.taken) != cards and not entry.sure:
            self.doubts.append(Doubt(slot, "broken", reason, "scoring"))
        return tuple(entry.taken)


def _missing(rounds: Sequence[RoundOnPad], slots: Slots) -> tuple[EntryText, ...]:
    wanted = []
    for index, played in enumerate(rounds):
        wanted += [
            EntryText(f"{index}.{seat}", f"{named(seat)} has no bid in round {index + 1}")
            for seat in played.bidders
        ]
        wanted.append(EntryText(f"{index}.tricks", f"Round {index + 1} has no tricks"))
    latest = max((place for place, one in enumerate(wanted) if one.slot in slots), default=0)
    return tuple(one for one in wanted[:latest] if one.slot not in slots)


def _cell(options: BidOptions, index: int, played: RoundOnPad, seat: int) -> PadCell:
    slot, bid = f"{index}.{seat}", played.bids[seat]
    if bid is None or played.taken is None:
        return PadCell(slot, note="" if bid is None else f"bid {bid}")
    return PadCell(slot, sheet_cell(points_for(options, bid, played.taken[seat]), bid, played.taken[seat]))


def _stats(rounds: Sequence[RoundOnPad], seat: int) -> dict[str, int]:
    made = [one.bids[seat] == one.taken[seat] for one in rounds if one.taken and one.bids[seat] is not None]
    return {"bids": len(made), "bids_made": sum(made)}


def score_pad(options: BidOptions, names: Sequence[str], first: int, slots: Slots) -> PadState:
    players, schedule = len(names), options.schedule(len(names))
    reader, seats = _Reader(options, players, first, slots), range(players)
    rounds, latest = reader.rounds, last_round_written(slots, len(schedule))
    for index, cards in enumerate(schedule):
        if index > latest and (rounds[-1].taken is None):
            break
        reader.read_round(cards)
    grid, rows = with_totals(
        PadRow(count(played.cards, "card"), tuple(_cell(options, index, played, seat) for seat in seats))
        for index, played in enumerate(rounds)
    )
    scores = tuple(sum(cell.points for row in rows if (cell := row.cells[seat])) for seat in seats)
    trumps = () if options.trump == "turned" else tuple(map(options.set_trump, range(len(schedule))))
    return PadState(
        names=tuple(names),
        order=reader.order,
        scores=scores,
        leaders=highest(scores),
        started=any(not line.slot.endswith("order") for line in reader.lines),
        finished=len(rounds) == len(schedule) and all(played.complete for played in rounds),
        sheet=Sheet(each_alone(players), rows, tuple(_stats(rounds, seat) for seat in seats)),
        grid=grid,
        lines=tuple(reader.lines),
        doubts=tuple(reader.doubts),
        missing=_missing(rounds, slots),
        view=BidPadView(schedule, trumps, tuple(rounds)),
        turn=rounds[-1].turn,
    )
