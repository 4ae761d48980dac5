"""Parses a CSV into checked rows, one for each player. csv_games.py groups them into games."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, partial
from io import StringIO
from itertools import islice
from typing import NamedTuple, TypeVar

from gamenight.family.csv_escaping import unescape_cell
from gamenight.family.imports.cells import normalized, read_flag, read_game, read_score
from gamenight.family.imports.dates import DateOrder, DateReader
from gamenight.games.errors import Refused
from gamenight.games.names import tidy_name
from gamenight.games.words import listing, quoted

T = TypeVar("T")

MOST_ROWS = 100_000
MOST_FAULTS = 20
_MOST_LINES = 3 * MOST_ROWS  # with empty ones
_LINES_ABOVE_HEADINGS = 30
_REQUIRED = ("date", "game", "player", "score")
# Each column, and other headings that mean it.
_COLUMNS = {
    "date": ("played", "date played", "played on", "game date", "when"),
    "game": ("game name", "game type", "game played"),
    "player": ("name", "player name", "person", "who"),
    "score": ("points", "total", "final score", "total score", "total points"),
    "game number": ("game no", "game num", "game nr", "game id", "match", "match number"),
    "team": ("team name", "team number", "side"),
    "won": (),
    "rules": (),
    "bot": (),
    "with bots": (),
    "ended early": (),
}
_OWN_HEADINGS = {normalized(column): column for column in _COLUMNS}
_OTHER_HEADINGS = {normalized(other): column for column, others in _COLUMNS.items() for other in others}


class RowFault(NamedTuple):
    line: int
    reason: str


class BadRows(Refused):
    def __init__(self, faults: list[RowFault]) -> None:
        self.faults = sorted(faults)[:MOST_FAULTS]
        super().__init__(f"Line {self.faults[0].line}: {self.faults[0].reason}")


@dataclass(slots=True)
class CsvRow:
    line: int
    date_text: str
    dates: dict[DateOrder, datetime]  # what that text means in each order that is possible
    game: str
    player: str
    score: int | None  # a partner's may be left empty
    number: str
    team: str
    won: bool
    rules: str
    bot: bool
    with_bots: bool
    ended_early: bool
    exported: bool  # its file has every column that the export writes


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    line: int
    headings: list[str]
    columns: Mapping[str, int]


def read_rows(text: str, today: date) -> list[CsvRow]:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise _too_long()
    layout = _layout(text)
    lines = (
        (line, cells)
        for line, cells in _lines(text, layout.delimiter, check_quotes=True)
        if line > layout.line and any(cells) and cells != layout.headings
    )
    body = list(islice(lines, MOST_ROWS + 1))
    if len(body) > MOST_ROWS:
        raise _too_long()
    if not body:
        raise Refused("That file has headings, but no results under them.")
    reader, rows, faults = _RowReader(layout, today), [], []
    for line, cells in body:
        try:
            rows.append(reader.read(line, cells))
        except ValueError as error:
            faults.append(RowFault(line, f"{error}."))
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise BadRows(faults)
    return rows


def _too_long() -> Refused:
    return Refused(f"A file can have {MOST_ROWS:,} rows at most. Import it in parts.")


def _lines(text: str, delimiter: str, check_quotes: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line that it starts on."""
    lines, line = StringIO(text, newline="").readlines(), 1
    rows_of = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = rows_of(lines)
    try:
        for cells in reader:
            # An unclosed quotation mark joins the next lines to this row, so such rows are parsed strictly.
            if check_quotes and reader.line_num > line:
                next(rows_of(lines[line - 1 : reader.line_num], strict=True))
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise BadRows(
            [RowFault(line, "A cell runs on and on. Look for a quotation mark left open.")]
        ) from None


def _layout(text: str) -> _Layout:
    """The headings tell which separator the file uses. A title may stand above them."""
    top = text[:100_000]
    candidates = [
        _Layout(delimiter, line, cells, _columns(cells))
        for delimiter in ",;\t|"
        for line, cells in islice(_lines(top, delimiter), _LINES_ABOVE_HEADINGS)
    ]
    best = max(candidates, key=lambda layout: sum(column in layout.columns for column in _REQUIRED))
    missing = [column.title() for column in _REQUIRED if column not in best.columns]
    if len(missing) > 2:
        raise Refused(
            "The file needs a row of headings: Date, Game, Player and Score, "
            "with a row for each player below."
        )
    if missing:
        raise BadRows([RowFault(best.line, f"No column is headed {listing(missing, 'or')}.")])
    words = [*map(normalized, best.headings)]
    for column, index in best.columns.items():
        if words.count(words[index]) > 1:
            raise BadRows([RowFault(best.line, f"Two columns are headed {column.title()}. Keep one.")])
    return best


def _columns(cells: list[str]) -> dict[str, int]:
    words = [*map(normalized, cells)]
    return {
        headings[word]: index
        for headings in (_OTHER_HEADINGS, _OWN_HEADINGS)  # the later wins
        for index, word in enumerate(words)
        if word in headings
    }


def _name(cell: str) -> str:
    try:
        return tidy_name(unescape_cell(cell))
    except ValueError as error:
        raise ValueError(f"will not do: {error}") from None


def _label(cell: str) -> str:
    """A game's number or a team's name, which a spreadsheet may have written as 2 here and 2.00 there."""
    return re.sub(r"^0*(\d+?)([.,]0+)?$", r"\1", cell.casefold()) if len(cell) < 20 else cell.casefold()


class _RowReader:
    def __init__(self, layout: _Layout, today: date) -> None:
        self._layout = layout
        # Cached, because most cells repeat the same few values.
        self._date = cache(DateReader(today).read)
        self._score = cache(partial(read_score, comma_separated=layout.delimiter == ","))
        self._game, self._name, self._label = cache(read_game), cache(_name), cache(_label)

    def read(self, line: int, cells: list[str]) -> CsvRow:
        self._check_width(cells)
        values = {
            column: cells[index] for column, index in self._layout.columns.items() if index < len(cells)
        }

        def required(column: str, read: Callable[[str], T]) -> T:
            if not values.get(column):
                raise ValueError(f"The {column} is missing")
            try:
                return read(values[column])
            except ValueError as error:
                cell = quoted(values[column])
                what = (
                    f"The {column} {cell}" if column in _REQUIRED else f"{cell} under {column.capitalize()}"
                )
                raise ValueError(f"{what} {error}") from None

        def optional(column: str, read: Callable[[str], T], default: T) -> T:
            return required(column, read) if values.get(column) else default

        return CsvRow(
            line=line,
            dates=required("date", self._date),
            date_text=values["date"],
            game=required("game", self._game),
            player=required("player", self._name),
            score=optional("score", self._score, None),
            number=optional("game number", self._label, ""),
            team=optional("team", self._label, ""),
            won=optional("won", read_flag, False),
            rules=optional("rules", self._name, ""),
            bot=optional("bot", read_flag, False),
            with_bots=optional("with bots", read_flag, False),
            ended_early=optional("ended early", read_flag, False),
            exported=len(self._layout.columns) == len(_COLUMNS),
        )

    def _check_width(self, cells: list[str]) -> None:
        """10,250 without quotation marks falls into two cells, and must not be read as 10."""
        headings, score = self._layout.headings, self._layout.columns["score"]
        spills = self._layout.delimiter == "," and (
            len(cells) > len(headings) or not any(headings[score + 1 : score + 2])
        )
        if spills and (both := re.fullmatch(r"(-?\d{1,3})\0(\d{3})", "\0".join(cells[score : score + 2]))):
            raise ValueError(f"If the score is {both[1]},{both[2]}, quote it or leave out the comma")
        if any(cells[len(headings) :]):
            raise ValueError(
                "There are more cells than headings. Put quotation marks around any cell with a comma"
            )
