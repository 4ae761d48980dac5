"""What the person who imports a file decides about it, and the questions that ask them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from gamenight.imports.dates import DateOrder
from gamenight.imports.faults import Place
from gamenight.imports.score_row import ScoreRow

# What several sets of scores on one date are: separate games, or rounds to add up.
RepeatsAre = Literal["games", "rounds"]
# What "Ann & Ben" is in a game that has no partners: a team all the same, or one player's name.
PairsAre = Literal["team", "name"]
SKIP = "skip"  # a column or a sheet that is passed over


@dataclass(frozen=True)
class ImportChoices:
    order: DateOrder | None = None
    repeats: RepeatsAre | None = None
    game: str | None = None  # of the rows that name none
    pairs: PairsAre | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # roles, by `Column.key`
    sheets: Mapping[int, str] = field(default_factory=dict)  # a game, "read" or SKIP, by the sheet's number


class Question(Exception):
    """The file can be read in more than one way, and the choice that settles it is missing."""

    choice: str  # the field of `ImportChoices`


class WhichGame(Question):
    choice = "game"

    def __init__(self, titles: list[str]) -> None:
        self.titles = titles  # text above the headings, which may hint at it


class AmbiguousDates(Question):
    choice = "order"

    def __init__(self, row: ScoreRow) -> None:
        self.row = row


class AmbiguousPairs(Question):
    choice = "pairs"

    def __init__(self, rows: list[ScoreRow]) -> None:
        self.rows = rows  # the first with each such name


class Repeat(NamedTuple):
    """Where a date's second game, or second round, would start."""

    place: Place
    day: date
    game: str
    name: str | None  # that comes again. Without one, only a blank row marks the place.


class AmbiguousRepeats(Question):
    choice = "repeats"

    def __init__(self, repeats: list[Repeat]) -> None:
        self.repeats = repeats
