"""A file of past results, of any kind, read into games."""

import re
from datetime import date, datetime

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import listing, quoted
from gamenight.history.results import Source
from gamenight.imports.bg_stats import read_bg_stats
from gamenight.imports.cells import read_name
from gamenight.imports.choices import AmbiguousDates, AmbiguousPairs, ImportChoices, PairsAre
from gamenight.imports.csv_file import read_csv
from gamenight.imports.dates import DateOrder, check_past
from gamenight.imports.doubts import add_doubts
from gamenight.imports.faults import BadRows, RowFault, bad_row
from gamenight.imports.grouping import Rows, group_into_games, grouped
from gamenight.imports.limits import LARGEST_FILE
from gamenight.imports.outcome import FileGame, outcome_of
from gamenight.imports.report import Report
from gamenight.imports.score_row import ScoreRow, has_partners
from gamenight.imports.spreadsheet import read_sheets
from gamenight.imports.uploads import check_size, decode_upload
from gamenight.imports.workbook import is_workbook, read_workbook

_HOW_TO_SAVE = (
    "Choose the Excel workbook itself, or save it as “CSV UTF-8”. In Numbers, choose Export To and Excel. "
    "In Google Sheets, choose Download and Microsoft Excel."
)


def read_file(data: bytes, choices: ImportChoices, today: date, report: Report) -> list[FileGame]:
    """Oldest first. Raises a `Question` if the file needs a choice that is missing."""
    rows, source = _score_rows(data, choices, today, report)
    order = _date_order(rows, choices.order, report)
    _settle_pairs(rows, choices.pairs, report)
    games: list[FileGame] = []
    faults: list[RowFault] = []
    for own in group_into_games(rows, order, choices.repeats, report):
        try:
            games.append(outcome_of(own, _played(own[0], order, today), source))
        except BadRows as bad:
            faults += bad.faults
    if faults and source == "csv":
        raise BadRows(*faults)
    report.unusable += faults
    if not games:
        titles = listing((game.title for game in GAMES.values()), "or")
        raise Refused(" ".join([f"That file has no results of {titles}.", *report.notes()]))
    games.sort(key=_order_played)
    add_doubts(games)
    return games


def _score_rows(data: bytes, choices: ImportChoices, today: date, report: Report) -> tuple[Rows, Source]:
    if is_workbook(data):
        check_size(data, LARGEST_FILE)
        return read_sheets(read_workbook(data), choices, today, report), "csv"
    text = decode_upload(data, LARGEST_FILE, _HOW_TO_SAVE)
    if text.lstrip().startswith("{") or '"playerScores"' in text:
        return read_bg_stats(text, today, report), "bgstats"
    return read_sheets([read_csv(text)], choices, today, report), "csv"


def _date_order(rows: Rows, chosen: DateOrder | None, report: Report) -> DateOrder:
    """One date like 25/03/2024 settles it for the whole file."""
    unambiguous = {next(iter(row.dates)): row for row in reversed(rows) if len(row.dates) == 1}
    if len(unambiguous) == 2:
        (order, first), (other, row) = sorted(unambiguous.items(), key=lambda entry: entry[1].place)
        raise bad_row(
            row.place,
            f"The date {quoted(row.date_text)} has the {other} first, but {quoted(first.date_text)} on "
            f"{first.place} has the {order} first. Write them all one way.",
        )
    if unambiguous:
        return next(iter(unambiguous))
    if unclear := next((row for row in rows if row.dates["day"] != row.dates["month"]), None):
        if chosen is None:
            raise AmbiguousDates(unclear)
        report.choices_used.add("order")
    return chosen or "day"


def _settle_pairs(rows: Rows, chosen: PairsAre | None, report: Report) -> None:
    """In a game with partners, "Ann & Ben" needs no question."""
    unclear = [row for row in rows if row.names[1:] and not has_partners(row.game)]
    if not unclear:
        return
    if chosen is None:
        raise AmbiguousPairs([same[0] for same in grouped(unclear, lambda row: row.player)])
    report.choices_used.add("pairs")
    for row in unclear if chosen == "name" else ():
        try:
            row.names = (read_name(row.player),)
        except ValueError as error:
            raise bad_row(row.place, f"The player {quoted(row.player)} {error}.") from None


def _played(row: ScoreRow, order: DateOrder, today: date) -> datetime:
    try:
        check_past(row.dates[order].date(), today, row.exported)
    except ValueError as error:
        raise bad_row(row.place, f"The date {quoted(row.date_text)} {error}.") from None
    return row.dates[order]


def _order_played(game: FileGame) -> tuple[datetime, int, str]:
    """Times come first, then game numbers such as 2, "Game 10", "3b" or "C", and then the file's order."""
    label = re.fullmatch(r"\D*(\d{1,18})(\D*)|()([a-z])", game.number)
    if label is None:
        return game.result.played, 0, ""
    return game.result.played, int(label[1] or 0), label[2] or label[4] or ""
