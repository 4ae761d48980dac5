"""The scores in a CSV or a workbook, from whichever of its sheets hold results."""

from datetime import date

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.imports.choices import SKIP, ImportChoices, WhichGame
from gamenight.imports.columns import Layout, layout_of
from gamenight.imports.faults import bad_row
from gamenight.imports.grid import Grid
from gamenight.imports.headings import find_headings
from gamenight.imports.limits import MOST_COLUMNS, MOST_ROWS, too_many
from gamenight.imports.report import Report, SheetUse
from gamenight.imports.score_row import ScoreRow
from gamenight.imports.sheet_rows import read_rows
from gamenight.imports.titles import game_mentioned

_READ = "read"


def read_sheets(grids: list[Grid], choices: ImportChoices, today: date, report: Report) -> list[ScoreRow]:
    tables = _tables(grids, choices, report)
    # Beside a sheet called Farkle, one called Yahtzee is not a game that was left unnamed.
    by_name = any(game_mentioned(grid.name) for grid, _ in tables) and choices.game is None
    uses = [_use(grid, layout, choices, by_name) for grid, layout in tables]
    report.sheets = uses if len(grids) > 1 or uses[0].usual != _READ else []
    rows: list[ScoreRow] = []
    for (grid, layout), sheet in zip(tables, uses, strict=True):
        if sheet.use == SKIP:
            why = "as you chose" if sheet.usual != SKIP else "hidden in the workbook" if grid.hidden else ""
            report.sheets_passed_over[why or "with no game that is played here"].append(grid.name)
            continue
        if clash := layout.clash():
            raise bad_row(grid.place(layout.headings), clash)
        game = sheet.use if sheet.use in GAMES else choices.game
        if sheet.use == _READ and not sheet.has_game_column:
            if game is None:
                raise WhichGame([" ".join(row.cells) for row in grid.rows if row.line < layout.headings.line])
            report.choices_used.add("game")
        rows += read_rows(grid, layout, game, today, report)
        if len(rows) > MOST_ROWS:
            raise too_many(MOST_ROWS, "scores")
    return rows


def _tables(grids: list[Grid], choices: ImportChoices, report: Report) -> list[tuple[Grid, Layout]]:
    """The sheets that have the columns for results."""
    starts = ((grid, find_headings(grid)) for grid in grids)
    headed = [(grid, layout_of(grid, start, choices.columns)) for grid, start in starts if start is not None]
    if not headed:
        raise Refused(
            "The file needs a row of headings: Date, then each player’s name. "
            "Or Date, Player and Score, with a row for each player below."
        )
    headed = [(grid, layout) for grid, layout in headed if grid.rows[-1] is not layout.headings]
    if not headed:
        raise Refused("That file has headings, but no results under them.")
    tables = [(grid, layout) for grid, layout in headed if not layout.missing()]
    nearest = max(headed, key=lambda table: len(table[1].index_of))
    for _, layout in tables or [nearest]:
        for column in layout.columns:
            # A player's column is empty on the sheet of a year that they missed.
            if column.key not in report.columns or not report.columns[column.key].sample:
                report.columns[column.key] = column
    if len(report.columns) > MOST_COLUMNS:
        report.columns.clear()
        raise too_many(MOST_COLUMNS, "columns")
    if not tables:
        raise bad_row(nearest[0].place(nearest[1].headings), str(nearest[1].missing()))
    numbers = {grid.number for grid, _ in tables}
    if others := [grid.name for grid in grids if grid.rows and grid.number not in numbers]:
        report.sheets_passed_over["with no columns of dates and scores"] = others
    return tables


def _use(grid: Grid, layout: Layout, choices: ImportChoices, by_name: bool) -> SheetUse:
    has_column, named = "game" in layout.index_of, game_mentioned(grid.name)
    if grid.hidden or (by_name and not has_column and not named):
        usual = SKIP
    else:
        usual = named if named and not has_column else _READ
    chosen = choices.sheets.get(grid.number, "")
    return SheetUse(
        grid.number, grid.name, chosen if chosen in (*GAMES, _READ, SKIP) else usual, usual, has_column
    )
