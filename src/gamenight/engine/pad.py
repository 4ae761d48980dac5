"""A scorepad for real dice and cards: named slots, and the game worked out afresh from what they hold."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gamenight.engine.errors import IllegalMove, first_fault
from gamenight.engine.sheet import Sheet, SheetCell, SheetRow, Sides, running_rows
from gamenight.engine.state import View
from gamenight.engine.words import listing, named

Slots = Mapping[str, Mapping[str, Any]]


class PadEntry(BaseModel):
    """What is written in one slot."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    @classmethod
    def read(cls, value: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            raise IllegalMove(first_fault(error)) from None


class Seating(PadEntry):
    """The seats in a new order, clockwise. Seats keep their numbers, so scores stay with their players."""

    order: list[int] = Field(max_length=24)

    def checked(self, players: int) -> tuple[int, ...]:
        if sorted(self.order) != list(range(players)):
            raise IllegalMove("A new order must list every player once.")
        return tuple(self.order)


def teams_in(order: Sequence[int], places: Sides) -> Sides:
    """Numbered by their lowest seat, so that scores stay with partners who only change chairs."""
    return tuple(sorted(tuple(sorted(order[place] for place in side)) for side in places))


def seating_text(order: Iterable[int]) -> str:
    return f"The order is now {listing(map(named, order))}"


@dataclass(frozen=True)
class EntryText:
    slot: str
    text: str  # with `{0}` for the name of seat 0, and so on


# uncounted: it stays on the pad but cannot be scored. The others count as written:
# broken: it breaks a rule. unusual: it is legal, but likely a slip.
DoubtKind = Literal["uncounted", "broken", "unusual"]


@dataclass(frozen=True)
class Doubt:
    """Something wrong with an entry. One that is marked `sure` has none, unless it is uncounted."""

    slot: str
    kind: DoubtKind
    reason: str  # with names as in EntryText
    rule: str | None = None


@dataclass(frozen=True)
class Carried:
    """Points that an entry takes over from an earlier one."""

    source: str | None  # that entry's slot
    fixed: Mapping[str, Any]  # the fields that make it keep those points without their source


@dataclass(frozen=True)
class PadCell:
    """A box on the pad, filled or not."""

    slot: str  # where a tap on it writes
    score: SheetCell | None = None
    note: str = ""  # what it shows while it has no score


@dataclass(frozen=True)
class PadRow:
    label: str
    cells: tuple[PadCell | None, ...]  # for each side


def with_totals(rows: Iterable[PadRow]) -> tuple[tuple[PadRow, ...], tuple[SheetRow, ...]]:
    """These rows with their running totals, and the score sheet's rows: those that have a score."""
    rows = list(rows)
    scored = running_rows((row.label, [cell.score if cell else None for cell in row.cells]) for row in rows)
    filled = tuple(
        PadRow(
            row.label,
            tuple(
                cell and PadCell(cell.slot, score, cell.note)
                for cell, score in zip(row.cells, scores.cells, strict=True)
            ),
        )
        for row, scores in zip(rows, scored, strict=True)
    )
    return filled, tuple(row for row in scored if any(row.cells))


@dataclass(frozen=True)
class PadState:
    names: tuple[str, ...]
    order: tuple[int, ...]  # the seats at the table now, clockwise
    scores: tuple[int, ...]
    leaders: tuple[int, ...]
    started: bool  # someone has played or bid
    finished: bool
    sheet: Sheet
    grid: tuple[PadRow, ...]
    lines: tuple[EntryText, ...]  # every slot that this game reads, in the order of play
    doubts: tuple[Doubt, ...]
    missing: tuple[EntryText, ...]  # the empty slots that play has gone past, and what each lacks
    view: object  # what this game's page needs in order to ask for the next entry
    turn: int | None = None  # the seat that the pad waits for, where it waits for just one
    may_end: bool = False  # nothing says when this game ends, and ending it here is not early
    remarks: tuple[str, ...] = ()  # what a result must add to the scores, with names as in EntryText
    carried: Mapping[str, Carried] = field(default_factory=dict)


# Each takes the options, the names, the first seat and the slots. A position also takes a question.
# An entry that could not be right on any pad raises IllegalMove.
PadScorer = Callable[[Any, Sequence[str], int, Slots], PadState]
PadPosition = Callable[[Any, Sequence[str], int, Slots, Mapping[str, Any]], View]


def last_round_written(slots: Slots, rounds: int) -> int:
    """For slots named `round.part`: the latest round that has an entry of play, or 0."""
    parts = (slot.partition(".") for slot in slots)
    written = (int(index) for index, _, part in parts if index.isdecimal() and part != "order")
    return max((index for index in written if index < rounds), default=0)
