"""Any game on paper. Slot `2.0` is side 0's number for the third round. `0.order` reseats the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamenight.engine.pad import (
    EntryText,
    PadCell,
    PadEntry,
    PadRow,
    PadState,
    Seating,
    Slots,
    last_round_written,
    seating_text,
    teams_in,
    with_totals,
)
from gamenight.engine.sheet import Sheet, SheetCell, highest
from gamenight.engine.words import named, number_text
from gamenight.games.other.rules.options import MOST_ROUNDS, OtherOptions

ORDER = "0.order"


class RoundPoints(PadEntry):
    points: int


@dataclass(frozen=True)
class OtherPadView:
    summary: str
    round: int
    rounds: int | None
    side: int | None  # the first, from whoever began, with no number in this round
    may_end: bool


def score_pad(options: OtherOptions, names: Sequence[str], first: int, slots: Slots) -> PadState:
    seats = range(len(names))
    order = Seating.read(slots[ORDER]).checked(len(names)) if ORDER in slots else tuple(seats)
    sides = teams_in(order, options.sides(len(names)))
    side_of = {seat: side for side, partners in enumerate(sides) for seat in partners}

    def read(slot: str) -> int | None:
        return RoundPoints.read(slots[slot]).points if slot in slots else None

    written = last_round_written(slots, options.rounds or MOST_ROUNDS) + 1
    rounds = [[read(f"{index}.{side}") for side in range(len(sides))] for index in range(written)]
    totals = [sum(points[side] or 0 for points in rounds) for side in range(len(sides))]
    # Only the latest round can end it, so a correction to an earlier one never strands those after it.
    is_over = None not in rounds[-1] and options.is_over(written, totals)
    if None not in rounds[-1] and not is_over:
        rounds.append([None] * len(sides))
    boxes = [(index, side, own) for index, points in enumerate(rounds) for side, own in enumerate(points)]
    missing = [
        EntryText(f"{index}.{side}", f"Round {index + 1} has no score for {named(*sides[side])}")
        for index, side, own in boxes
        if own is None and index < len(rounds) - 1
    ]
    lines = [
        EntryText(f"{index}.{side}", f"Round {index + 1}: {number_text(own)} for {named(*sides[side])}")
        for index, side, own in boxes
        if own is not None
    ]
    grid, rows = with_totals(
        PadRow(
            f"Round {index + 1}",
            tuple(
                PadCell(f"{index}.{side}", None if own is None else SheetCell(own))
                for side, own in enumerate(points)
            ),
        )
        for index, points in enumerate(rounds)
    )
    start = order.index(first % len(order))
    waiting = [seat for seat in order[start:] + order[:start] if rounds[-1][side_of[seat]] is None]
    scores = tuple(totals[side_of[seat]] for seat in seats)
    may_end = len(rounds) > written and not (options.target or options.rounds or missing)
    return PadState(
        names=tuple(names),
        order=order,
        scores=scores,
        leaders=highest([-score for score in scores] if options.lowest_wins() else scores),
        started=bool(lines),
        finished=is_over and not missing,
        sheet=Sheet(sides, rows, tuple({} for _ in seats)),
        grid=grid,
        lines=(*([EntryText(ORDER, seating_text(order))] if ORDER in slots else []), *lines),
        doubts=(),
        missing=tuple(missing),
        view=OtherPadView(
            options.summary(),
            len(rounds) - 1,
            options.rounds,
            side_of[waiting[0]] if waiting else None,
            may_end,
        ),
        may_end=may_end,
    )
