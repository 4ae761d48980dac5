"""A score sheet, in one shape for every game, online or on paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Sides = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class SheetCell:
    points: int
    total: int
    note: str = ""


@dataclass(frozen=True)
class SheetRow:
    label: str
    cells: tuple[SheetCell | None, ...]


@dataclass(frozen=True)
class Sheet:
    sides: Sides  # the seats that share each column
    rows: tuple[SheetRow, ...]
    feats: tuple[dict[str, int], ...]  # for each seat, what the family's records are made from


def each_alone(players: int) -> Sides:
    return tuple((seat,) for seat in range(players))


def running_rows(lines: Iterable[tuple[str, Sequence[tuple[int, str] | None]]]) -> tuple[SheetRow, ...]:
    """Rows with running totals, from each row's label and its (points, note) for every side."""
    totals: dict[int, int] = {}
    rows = []
    for label, marks in lines:
        cells: list[SheetCell | None] = []
        for side, mark in enumerate(marks):
            if mark is not None:
                totals[side] = totals.get(side, 0) + mark[0]
            cells.append(mark and SheetCell(mark[0], totals[side], mark[1]))
        rows.append(SheetRow(label, tuple(cells)))
    return tuple(rows)


def highest(scores: Sequence[int]) -> tuple[int, ...]:
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)
