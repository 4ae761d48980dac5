"""The cells of a CSV, or of one sheet of a workbook, as text."""

from dataclasses import dataclass
from typing import NamedTuple

from gamenight.imports.faults import Place


class GridRow(NamedTuple):
    line: int
    block: int  # the same for rows with no blank row between them
    cells: list[str]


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
