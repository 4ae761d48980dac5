"""Which sheets of a file hold results, and where their headings are."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of
from gamenight.engine.registry import GAMES, is_game
from gamenight.engine.words import listing, quoted
from gamenight.imports import cells
from gamenight.imports.columns import OWN_SCORES, ROLE_OF_HEADING, ROLES, SKIP, Column, Columns
from gamenight.imports.grid import Grid, Row, csv_rows
from gamenight.imports.limits import MOST_COLUMNS, MOST_ROWS, too_many
from gamenight.imports.reading import Reading

_ROWS_ABOVE_HEADINGS = 30
_MAIN_ROLES = {"date", "game", "player", "score"}
_NUMBER_OR_DATE = re.compile(r"[-+(]?\d[\d\s.,/:T)-]*")
AS_NAMED = "other"  # the game that a sheet is named for
_NO_PART_OF_A_TITLE = re.compile(r"(?i)\b((19|20)\d\d|scores?|results?|(sheet|table) ?\d*|[a-z]+\d)\b")


@dataclass
class Sheet:
    grid: Grid
    headings: Row
    body: list[Row]
    columns: Columns
    game: str | None = None  # of the rows that name none

    @property
    def title(self) -> str:
        """What its name would call another game: Yahtzee, of "Yahtzee scores 2024"."""
        title = " ".join(_NO_PART_OF_A_TITLE.sub("", self.grid.name).split()).strip(" -–_,")
        return title if title.isprintable() and any(map(str.isalpha, title)) else ""

    def missing(self) -> str | None:
        """Why there are no results to be read here, if there are none."""
        needed = ["date"] if self.columns.having(OWN_SCORES) else ["date", "player", "score"]
        missing = [role.title() for role in needed if not self.columns.having(role)]
        return f"No column is headed {listing(missing, 'or')}." if missing else None

    def clash(self) -> str | None:
        roles = Counter(str(column.role) for column in self.columns)
        if roles[OWN_SCORES] and (roles["player"] or roles["score"]):
            return "Either each player has a column of scores, or one column has the names, but not both."
        in_pairs = ("player", "score") if roles["player"] == roles["score"] else ()
        twice = [role for role in roles if roles[role] > 1 and role not in (SKIP, OWN_SCORES, *in_pairs)]
        advice = "Write partners in one cell, as Ann & Ben." if "player" in twice else "Keep one."
        return f"Two columns are read as {twice[0].title()}. {advice}" if twice else None


def _likeness_to_headings(row: Row) -> tuple[int, ...]:
    """Greater for a likelier row, and empty for one that cannot be the headings."""
    filled = [cell for cell in row.cells if cell]
    known = _MAIN_ROLES & {ROLE_OF_HEADING.get(cells.normalized(cell)) for cell in filled}
    if len(filled) < 2 or (len(known) < 2 and any(map(_NUMBER_OR_DATE.fullmatch, filled))):
        return ()
    # A title such as "Game, Farkle" has a known word too, but a table is wider.
    return any(row.cells[2:]), len(known), len(filled)


def read_csv(text: str) -> Grid:
    def best_headings(delimiter: str) -> tuple[int, ...]:
        top = islice(csv_rows(text[:100_000], delimiter), _ROWS_ABOVE_HEADINGS)
        return max(map(_likeness_to_headings, top), default=())

    if max(text.count("\n"), text.count("\r")) > 3 * MOST_ROWS:  # with empty ones
        raise too_many(MOST_ROWS, "rows")
    delimiter = max(",;\t|", key=best_headings)
    return Grid(list(csv_rows(text, delimiter, check_quotes=True)), comma_separated=delimiter == ",")


def _sheet(grid: Grid) -> Sheet | None:
    likeness = [_likeness_to_headings(row) for row in grid.rows[:_ROWS_ABOVE_HEADINGS]]
    if not any(likeness):
        return None
    headings, *body = grid.rows[likeness.index(max(likeness)) :]
    if len(body) > MOST_ROWS:
        raise too_many(MOST_ROWS, "rows")
    filled = defaultdict[int, dict[int, str]](dict, {at: {} for at, one in enumerate(headings.cells) if one})
    for row in body:
        if row.cells != headings.cells and not any(map(cells.ends_in_total, row.cells[:2])):
            for index, cell in enumerate(row.cells):
                if cell:
                    filled[index][row.place.line] = cell
        if len(filled) > MOST_COLUMNS:
            raise too_many(MOST_COLUMNS, "columns")
    columns, seen = Columns(), Counter[str]()
    for index in sorted(filled):
        heading = " ".join(headings.at(index).split())
        word = cells.normalized(heading)[:40] or f"_{index}"
        seen[word] += 1
        columns.append(Column(index, heading, word, f"column_{word}_{seen[word]}", filled[index]))
    return Sheet(grid, headings, body, columns)


def sheets_in(grids: list[Grid], reading: Reading) -> list[Sheet]:
    """Those to be read, with their columns' roles. If none has results, all that have headings."""
    if not (sheets := [sheet for sheet in map(_sheet, grids) if sheet and sheet.body]):
        raise Refused(
            "The file needs a row of headings with results under it: Date, then each player’s name. "
            "Or Date, Player and Score, with a row for each player."
        )
    columns = [column for sheet in sheets for column in sheet.columns]
    if len({column.field for column in columns}) > MOST_COLUMNS:
        raise too_many(MOST_COLUMNS, "columns")
    # Sheets for different games can have the same headings, but Bid's scores are of another size.
    is_large = any(score > 2_500 for column in columns for score in column.scores.values())
    layout = sorted({column.field for column in columns if column.heading}), is_large
    reading.layout = sha256(ascii(layout).encode()).hexdigest()[:24]
    for column in columns:
        column.role = answer if (answer := reading.answer_to(column.field)) in ROLES else None
    for sheet in sheets:
        sheet.columns.find_roles()
    if with_results := [sheet for sheet in sheets if not sheet.missing()]:
        for grid in grids:
            if grid.rows and not any(grid is sheet.grid for sheet in with_results):
                reading.pass_over("sheet", "with no columns of dates and scores", quoted(grid.name))
        keeps = reading.answer_to("others") == "keep" and (with_results[1:] or "game" not in reading.answers)
        by_name = any(_game_named(sheet, reading) or (keeps and sheet.title) for sheet in with_results)
        sheets = [sheet for sheet in with_results if _is_read(sheet, reading, by_name, len(grids) > 1)]
    for sheet in sheets:
        _ask_about(sheet, reading, _games_for(max(sheets, key=lambda one: bool(one.title)), reading))
    return sheets


def _game_named(sheet: Sheet, reading: Reading) -> str | None:
    known = (reading.titles.get(spelling_of(name)) for name in (sheet.grid.name, sheet.title))
    return next((key for key in known if key in reading.ways), None) or cells.game_mentioned(sheet.grid.name)


def _games_for(sheet: Sheet, reading: Reading) -> dict[str, str]:
    """The answers to which game a sheet holds."""
    games = {key: GAMES[key].title for key in (*GAMES, *reading.ways)}
    if sheet.title and not _game_named(sheet, reading):
        games[AS_NAMED] = f"Another game: {quoted(sheet.title)}"
    return games


def _is_read(sheet: Sheet, reading: Reading, by_name: bool, several: bool) -> bool:
    name, options = sheet.grid.name, {"read": "Read"}
    usual: str | None = "read"
    field, text = f"sheet_{cells.normalized(name)}", f"How should the sheet {quoted(name)} be read?"
    # Beside a sheet called Farkle, one called Yahtzee is not a game that was left unnamed.
    if by_name and not sheet.columns.having("game"):
        named, options = _game_named(sheet, reading), _games_for(sheet, reading)
        usual, others = named or reading.answers.get("game"), reading.answer_to("others")
        is_other = named in reading.ways or (
            AS_NAMED in options and others and (others == "keep" or not usual)
        )
        if is_other and not sheet.grid.hidden and not reading.answer_to(field):
            is_chosen = named and named == reading.answer_to("game")
            if not is_chosen and not reading.keeps_other("sheet", sheet.title or name):
                return False
            usual = named or AS_NAMED
    if not several and not by_name:
        return True
    use = reading.ask(field, text, options | {SKIP: "Pass it over"}, SKIP if sheet.grid.hidden else usual)
    if use == SKIP:
        reading.pass_over("sheet", "marked hidden" if sheet.grid.hidden else "as you chose", quoted(name))
    sheet.game = reading.other_game(sheet.title) if use == AS_NAMED else use if is_game(use) else None
    return use != SKIP


def _ask_about(sheet: Sheet, reading: Reading, games: dict[str, str]) -> None:
    for column in sheet.columns:
        # No answer would make a sheet without dates readable.
        if column.doubt and sheet.columns.having("date"):
            options = {str(column.role): "Yes", SKIP: "No, pass it over"}
            reading.ask(column.field, column.doubt.format(quoted(column.title)), options)
        else:
            reading.ask(column.field, column.title, ROLES, column.role)
    if sheet.columns.having("game"):
        sheet.game = reading.answers.get("game")
    elif not sheet.game and not sheet.missing():
        titles = sheet.grid.rows[: -len(sheet.body) - 1]
        hinted = cells.game_mentioned(" ".join([reading.file_name, *(" ".join(row.cells) for row in titles)]))
        # A family's sheets for different games can have the same headings.
        agrees = hinted in (None, reading.answer_to("game"))
        sheet.game = reading.ask("game", "Which game was played?", games, recall=agrees)
        if reading.questions["game"].answer and "game" not in reading.answers:
            reading.assumed.add(f"The game is taken to be {GAMES[sheet.game].title}, as it was last time.")
