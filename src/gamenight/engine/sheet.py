"""A score sheet, in one shape for every game, online or on paper."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

Sides = tuple[tuple[int, ...], ...]

LARGEST_SCORE = 999_999_999  # either side of zero, wherever it is typed, stored or imported


@dataclass(frozen=True)
class ScorePart:
    """One line of an itemized round."""

    label: str
    points: int
    many: int | None = None  # of books, say


@dataclass(frozen=True)
class SheetCell:
    points: int
    total: int = 0
    note: str = ""
    short_note: str = ""  # for a narrow column
    parts: tuple[ScorePart, ...] = ()


@dataclass(frozen=True)
class SheetRow:
    label: str
    cells: tuple[SheetCell | None, ...]


@dataclass(frozen=True)
class Sheet:
    sides: Sides  # the seats that share each column
    rows: tuple[SheetRow, ...]
    stats: tuple[dict[str, int], ...]  # for each seat, what the family's records are made from
    remarks: tuple[str, ...] = ()  # what a result adds to its scores, with `{0}` for the name of seat 0


def in_turn(players: int, teams: int) -> Sides:
    """Seats join the teams in turn, so sizes may differ by one."""
    return tuple(tuple(range(team, players, teams)) for team in range(teams))


def each_alone(players: int) -> Sides:
    return tuple((seat,) for seat in range(players))


def running_rows(lines: Iterable[tuple[str, Sequence[SheetCell | None]]]) -> tuple[SheetRow, ...]:
    """Rows from their labels and cells, with each side's running total filled in."""
    totals: Counter[int] = Counter()
    rows = []
    for label, cells in lines:
        totals.update({side: cell.points for side, cell in enumerate(cells) if cell})
        rows.append(
            SheetRow(
                label, tuple(cell and replace(cell, total=totals[side]) for side, cell in enumerate(cells))
            )
        )
    return tuple(rows)


def highest(scores: Sequence[int]) -> tuple[int, ...]:
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)
