"""The cells of a CSV, or of one sheet of a workbook, as text."""

import csv
from collections.abc import Iterator
from functools import partial
from io import StringIO
from typing import NamedTuple

from gamenight.engine.errors import Refused
from gamenight.imports.limits import MOST_FAULTS


class Place(NamedTuple):
    sheet: int
    line: int
    unit: str  # the words before the number: "line", "play" or "sheet “2024”, row"

    def __str__(self) -> str:
        return f"{self.unit} {self.line}"

    @property
    def capitalized(self) -> str:
        return f"{self.unit[0].upper()}{self.unit[1:]} {self.line}"


class BadRows(Refused):
    def __init__(self, *faults: tuple[Place, str]) -> None:
        self.faults = sorted(set(faults))[:MOST_FAULTS]
        place, reason = self.faults[0]
        super().__init__(f"{place.capitalized}: {reason}")


class Row(NamedTuple):
    place: Place
    block: int  # the same for rows with no blank row between them
    cells: list[str]

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Grid(NamedTuple):
    rows: list[Row]  # without the blank ones
    name: str = ""
    hidden: bool = False
    comma_separated: bool = False


def csv_rows(text: str, delimiter: str, check_quotes: bool = False) -> Iterator[Row]:
    lines, line, block = StringIO(text, newline="").readlines(), 1, 0
    rows_of = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = rows_of(lines)
    try:
        for written in reader:
            # An unclosed quotation mark joins the next lines to this row, so such rows are parsed strictly.
            if check_quotes and reader.line_num > line:
                next(rows_of(lines[line - 1 : reader.line_num], strict=True))
            if any(cells := [cell.strip() for cell in written]):
                yield Row(Place(0, line, "line"), block, cells)
            else:
                block += 1
            line = reader.line_num + 1
    except csv.Error:
        reason = "A cell runs on and on. Look for a quotation mark left open."
        raise BadRows((Place(0, line, "line"), reason)) from None
