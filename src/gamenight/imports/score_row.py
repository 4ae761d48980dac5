"""One score in one game, which is what every kind of file is read into."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

from gamenight.engine.registry import GAMES
from gamenight.imports.dates import DateOrder
from gamenight.imports.faults import Place


@dataclass(slots=True)
class ScoreRow:
    place: Place
    date_text: str
    dates: dict[DateOrder, datetime]  # what that text means in each order that is possible
    game: str
    player: str  # as written
    names: tuple[str, ...]  # two for "Ann & Ben"
    score: int | None  # a partner's may be left empty
    block: int = 0  # the same for rows with no blank row between them
    whole_line: bool = False  # its line holds everyone's score
    is_round: bool = False  # its file has a column for the round
    number: str = ""
    team: str = ""
    winner: str = ""  # yes or no, or the name of a player or a team
    rules: str = ""
    bot: bool = False
    with_bots: bool = False
    ended_early: bool = False
    exported: bool = False  # its file has every column that the export writes
    doubt: str = ""


@cache
def has_partners(game: str) -> bool:
    options = GAMES[game].rules().options
    return any(len(options.sides(size)) < size for size in options.table_sizes)
