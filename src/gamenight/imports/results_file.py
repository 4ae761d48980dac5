"""A file of past results, of any kind, read into games."""

import re
from datetime import date, datetime

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import listing, quoted
from gamenight.history.results import Source
from gamenight.imports.bg_stats import read_bg_stats
from gamenight.imports.cells import checked, read_one_name
from gamenight.imports.dates import ORDERS, check_past
from gamenight.imports.grid import read_csv
from gamenight.imports.grouping import Rows, ScoreRow, group_into_games, has_partners
from gamenight.imports.limits import LARGEST_FILE, decode_upload
from gamenight.imports.outcome import FileGame, add_doubts, outcome_of
from gamenight.imports.reading import BadRows, Reading
from gamenight.imports.sheets import Sheet, read_sheets, sheets_in
from gamenight.imports.workbook import is_workbook, read_workbook

_HOW_TO_SAVE = (
    "Choose the Excel workbook itself, or save it as “CSV UTF-8”. In Numbers, choose Export To and Excel. "
    "In Google Sheets, choose Download and Microsoft Excel."
)


class ResultsFile:
    """It opens in two steps, so that its sheets can be shown even when their rows cannot be read."""

    def __init__(self, data: bytes, reading: Reading) -> None:
        self._reading = reading
        self._text = "" if is_workbook(data) else decode_upload(data, LARGEST_FILE, _HOW_TO_SAVE)
        is_json = self._text.lstrip().startswith("{") or '"playerScores"' in self._text
        self._source: Source = "bgstats" if is_json else "csv"
        self.sheets: list[Sheet] = []
        if not is_json:
            self.sheets = sheets_in([read_csv(self._text)] if self._text else read_workbook(data), reading)

    def games(self) -> list[FileGame]:
        """Oldest first."""
        reading, games, faults = self._reading, [], []
        rows = (
            read_sheets(self.sheets, reading) if self._source == "csv" else read_bg_stats(self._text, reading)
        )
        order = _date_order(rows, reading)
        whole_names = _are_whole_names(rows, reading)
        for own in group_into_games(rows, order, reading):
            first = own[0]
            try:
                for row in own if whole_names and not has_partners(first.game) else ():
                    row.names = checked("player", row.player, read_one_name)
                games.append(outcome_of(own, _played(first, order, reading.today), self._source))
            except ValueError as error:
                faults.append((first.place, f"{error}."))
        if faults and self._source == "csv":
            raise BadRows(*faults)
        reading.unusable += faults
        if not games:
            titles = listing((game.title for game in GAMES.values()), "or")
            raise Refused(" ".join([f"That file has no results of {titles}.", *reading.notes()]))
        games.sort(key=_order_played)
        add_doubts(games)
        return games


def _date_order(rows: Rows, reading: Reading) -> str:
    """The one order for the whole file. A date like 25/03/2024 settles it."""
    orders, settled_by = list(ORDERS), None
    for row in rows:
        fitting = [order for order in orders if order in row.dates]
        if settled_by and not fitting:
            reason = (
                f"The date {quoted(row.date_text)} has the {next(iter(row.dates))} first, but "
                f"{quoted(settled_by.date_text)} on {settled_by.place} has the {orders[0]} first. "
                "Write them all one way."
            )
            raise BadRows((row.place, reason))
        if fitting != orders:
            orders, settled_by = fitting, row
    if unclear := [row for row in rows if len({row.dates[order] for order in orders}) > 1]:
        examples = list({row.date_text: row.dates for row in unclear}.items())[:2]
        options = {
            order: f"{order.capitalize()} first: {listing(_in_words(dates[order]) for _, dates in examples)}"
            for order in orders
        }
        return reading.ask("order", f"How are dates like {quoted(examples[0][0])} written?", options)
    return orders[0]


def _played(row: ScoreRow, order: str, today: date) -> datetime:
    checked("date", row.date_text, lambda _: check_past(row.dates[order].date(), today, row.exported))
    return row.dates[order]


def _in_words(when: datetime) -> str:
    return f"{when:%B} {when.day}, {when.year}"


def _are_whole_names(rows: Rows, reading: Reading) -> bool:
    """In a game with partners, "Ann & Ben" needs no question."""
    if row := next((row for row in rows if row.names[1:] and not has_partners(row.game)), None):
        options = {"team": "People who played as a team", "name": "One player"}
        return reading.ask("pairs", f"Who is {quoted(row.player)}, on {row.place}?", options) == "name"
    return False


def _order_played(game: FileGame) -> tuple[datetime, int, str]:
    """Times come first, then game numbers such as 2, "Game 10", "3b" or "C", and then the file's order."""
    label = re.fullmatch(r"\D*(\d{1,18})(\D*)|()([a-z])", game.number)
    if label is None:
        return game.result.played, 0, ""
    return game.result.played, int(label[1] or 0), label[2] or label[4] or ""
