"""Places in a file, and what is wrong there."""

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


class RowFault(NamedTuple):
    place: Place
    reason: str


class BadRows(Refused):
    def __init__(self, *faults: RowFault) -> None:
        self.faults = sorted(set(faults))[:MOST_FAULTS]
        super().__init__(f"{self.faults[0].place.capitalized}: {self.faults[0].reason}")


def bad_row(place: Place, reason: str) -> BadRows:
    return BadRows(RowFault(place, reason))
