"""A file of past results, of any kind, read into games."""

import re
from datetime import date, datetime

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import listing, quoted
from gamenight.imports.bg_stats import read_bg_stats
from gamenight.imports.cells import checked, read_name
from gamenight.imports.dates import ORDERS, check_past
from gamenight.imports.grid import BadRows, Place
from gamenight.imports.grouping import Rows, ScoreRow, group_into_games, has_partners
from gamenight.imports.limits import LARGEST_FILE, decode_upload
from gamenight.imports.outcome import FileGame, add_doubts, outcome_of
from gamenight.imports.reading import Reading
from gamenight.imports.sheet_rows import read_sheets
from gamenight.imports.sheets import read_csv, sheets_in
from gamenight.imports.workbook import is_workbook, read_workbook

_HOW_TO_SAVE = (
    "Choose the Excel workbook itself, or save it as “CSV UTF-8”. In Numbers, choose Export To and Excel. "
    "In Google Sheets, choose Download and Microsoft Excel."
)


class ResultsFile:
    """It opens in two steps, so that its sheets can be shown even when their rows cannot be read."""

    def __init__(self, data: bytes, reading: Reading) -> None:
        text = "" if is_workbook(data) else decode_upload(data, LARGEST_FILE, _HOW_TO_SAVE)
        is_json = text.lstrip().startswith("{") or '"playerScores"' in text
        self._reading, self._json = reading, text if is_json else None
        self.sheets = [] if is_json else sheets_in([read_csv(text)] if text else read_workbook(data), reading)

    def games(self) -> list[FileGame]:
        """Oldest first."""
        reading, games, faults = self._reading, [], []
        rows = read_bg_stats(self._json, reading) if self._json else read_sheets(self.sheets, reading)
        order = _date_order(rows, reading)
        whole_names = _are_whole_names(rows, reading)
        for own in group_into_games(rows, order, reading):
            try:
                for row in own if whole_names and not has_partners(own[0].game) else ():
                    row.names = (checked("player", row.player, read_name),)
                played = _played(own[0], order, reading.today)
                games.append(outcome_of(own, played, "bgstats" if self._json else "csv"))
            except ValueError as error:
                faults.append((own[0].place, f"{error}."))
                if self._json:
                    reading.pass_over("play", f"with a fault ({error})", own[0].place)
        if faults and not self._json:
            raise BadRows(*faults)
        if not games:
            titles = listing((game.title for game in GAMES.values()), "or")
            raise Refused(" ".join([f"That file has no results of {titles}.", *reading.notes()]))
        games = sorted(_without_copies(games, reading), key=_order_played)
        add_doubts(games)
        return games


def _date_order(rows: Rows, reading: Reading) -> str:
    """The one order for the whole file. A date like 25/03/2024 settles it."""
    orders, settled_by = list(ORDERS), None
    for row in rows:
        fitting = [order for order in orders if order in row.date.read]
        if settled_by and not fitting:
            other = f"{quoted(settled_by.date.text)} on {settled_by.place}"
            raise BadRows((row.place, f"The date {quoted(row.date.text)} is not in the order of {other}."))
        if fitting != orders:
            orders, settled_by = fitting, row
    unclear = {row.date.text: row.date.read for row in rows if len({*map(row.date.read.get, orders)}) > 1}
    if not unclear:
        return orders[0]
    examples = list(unclear.values())[:2]
    # Day first and month first are one answer for 25-Jun-13.
    if all(read.get("month") == read.get("day") for read in unclear.values()):
        orders = orders[-2:]
    days = {one: [f"{read[one]:%B} {read[one].day}, {read[one].year}" for read in examples] for one in orders}
    options = {order: f"{order.title()} first: {listing(days[order])}" for order in orders}
    return reading.ask("order", f"How are dates like {quoted(next(iter(unclear)))} written?", options)


def _played(row: ScoreRow, order: str, today: date) -> datetime:
    checked("date", row.date.text, lambda _: check_past(row.date.read[order].date(), today, row.exported))
    return row.date.read[order]


def _are_whole_names(rows: Rows, reading: Reading) -> bool:
    """In a game with partners, "Ann & Ben" needs no question."""
    if row := next((row for row in rows if row.names[1:] and not has_partners(row.game)), None):
        options = {"team": "People who played as a team", "name": "One player"}
        return reading.ask("pairs", f"Who is {quoted(row.player)}, on {row.place}?", options) == "name"
    return False


def _without_copies(games: list[FileGame], reading: Reading) -> list[FileGame]:
    """A game that is on one sheet twice is a doubt. One that is on two sheets is a question."""
    kept, firsts = [], dict[object, Place]()
    for game in games:
        seats = frozenset((one.name.casefold(), one.score) for one in game.result.placings)
        first = firsts.setdefault((game.result.game, game.result.played.date(), seats), game.place)
        if first != game.place:
            game.doubts.append(f"It has the same day, people and scores as {first}.")
        if first.sheet != game.place.sheet:
            text = f"{game.place.capitalized} has the same game as {first}. How do such games count?"
            if reading.ask("copies", text, {"once": "Once", "each": "Once for each sheet"}) == "once":
                continue
        kept.append(game)
    return kept


def _order_played(game: FileGame) -> tuple[datetime, int, str]:
    """Times come first, then game numbers such as 2, "Game 10", "3b" or "C", and then the file's order."""
    label = re.fullmatch(r"\D*(\d{1,18})(\D*)|()([a-z])", game.number)
    if label is None:
        return game.result.played, 0, ""
    return game.result.played, int(label[1] or 0), label[2] or label[4] or ""
