"""The cells of a CSV, or of one sheet of a workbook, as text, and the row that heads them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from io import StringIO
from itertools import islice
from typing import NamedTuple

from gamenight.imports.cells import normalized
from gamenight.imports.limits import MOST_ROWS, too_many
from gamenight.imports.reading import BadRows, Place

_ROWS_ABOVE_HEADINGS = 30
# Each role that a heading can name, and other headings that mean it.
_HEADINGS = {
    "date": ("played", "date played", "played on", "game date", "play date", "when"),
    "game": ("game name", "game type", "game played", "game title"),
    "player": ("name", "player name", "person", "who", "players", "names"),
    "score": ("points", "total", "final score", "total score", "total points", "pts", "scores", "final"),
    "game number": ("game no", "game num", "game nr", "game id", "match", "match number", "play id", "table"),
    "round": ("round number", "round no", "hand", "hand number", "deal"),
    "team": ("team name", "team number", "side", "partners", "partnership"),
    "won": (
        "winner",
        "winners",
        "win",
        "won by",
        "is winner",
        "winning team",
        "who won",
        "winner name",
        "result",
    ),
    "rules": (),
    "bot": (),
    "with bots": (),
    "ended early": (),
}
# Of two headings for one role, the one that is listed first wins.
ROLE_OF_HEADING = {normalized(word): role for role, others in _HEADINGS.items() for word in (role, *others)}
_NUMBER_OR_DATE = re.compile(r"[-+(]?\d[\d\s.,/:T)-]*")


class GridRow(NamedTuple):
    line: int
    block: int  # the same for rows with no blank row between them
    cells: list[str]

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    rows: list[GridRow]  # without the blank ones
    number: int = 0
    name: str = ""
    unit: str = "line"
    hidden: bool = False
    comma_separated: bool = False

    def place(self, row: GridRow) -> Place:
        return Place(self.number, row.line, self.unit)

    def find_headings(self) -> int | None:
        """The index of their row. A title may stand above them."""
        likeness = [_likeness_to_headings(row) for row in self.rows[:_ROWS_ABOVE_HEADINGS]]
        return likeness.index(max(likeness)) if any(likeness) else None


def _likeness_to_headings(row: GridRow) -> tuple[int, ...]:
    """Greater for a likelier row, and empty for one that cannot be the headings."""
    filled = [cell for cell in row.cells if cell]
    known = len(
        {ROLE_OF_HEADING.get(normalized(cell)) for cell in filled} & {"date", "game", "player", "score"}
    )
    if len(filled) < 2 or (known < 2 and any(map(_NUMBER_OR_DATE.fullmatch, filled))):
        return ()
    # A title such as "Game, Farkle" has a known word too, but a table is wider.
    return any(row.cells[2:]), known, len(filled)


def read_csv(text: str) -> Grid:
    def best_headings(delimiter: str) -> tuple[int, ...]:
        top = islice(_rows(text[:100_000], delimiter), _ROWS_ABOVE_HEADINGS)
        return max(map(_likeness_to_headings, top), default=())

    if max(text.count("\n"), text.count("\r")) > 3 * MOST_ROWS:  # with empty ones
        raise too_many(MOST_ROWS, "rows")
    delimiter = max(",;\t|", key=best_headings)
    rows = islice(_rows(text, delimiter, check_quotes=True), MOST_ROWS + _ROWS_ABOVE_HEADINGS + 1)
    return Grid(list(rows), comma_separated=delimiter == ",")


def _rows(text: str, delimiter: str, check_quotes: bool = False) -> Iterator[GridRow]:
    lines, line, block = StringIO(text, newline="").readlines(), 1, 0
    rows_of = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = rows_of(lines)
    try:
        for written in reader:
            # An unclosed quotation mark joins the next lines to this row, so such rows are parsed strictly.
            if check_quotes and reader.line_num > line:
                next(rows_of(lines[line - 1 : reader.line_num], strict=True))
            if any(cells := [cell.strip() for cell in written]):
                yield GridRow(line, block, cells)
            else:
                block += 1
            line = reader.line_num + 1
    except csv.Error:
        reason = "A cell runs on and on. Look for a quotation mark left open."
        raise BadRows((Place(0, line, "line"), reason)) from None
