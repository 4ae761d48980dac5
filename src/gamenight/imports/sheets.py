"""The scores in a CSV or a workbook, from whichever of its sheets hold results."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from hashlib import sha256

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import listing, quoted
from gamenight.imports import cells
from gamenight.imports.cells import checked
from gamenight.imports.columns import OWN_SCORES, ROLES, SKIP, Column, Roles, columns_under
from gamenight.imports.dates import read_date
from gamenight.imports.grid import Grid, GridRow
from gamenight.imports.grouping import Rows, ScoreRow
from gamenight.imports.limits import MOST_COLUMNS, MOST_FAULTS, MOST_ROWS, too_many
from gamenight.imports.reading import BadRows, Reading

_TITLES = {key: game.title for key, game in GAMES.items()}
_READ = "read"


@dataclass
class Sheet:
    grid: Grid
    titles: list[GridRow]  # above the headings
    headings: GridRow
    body: list[GridRow]
    columns: list[Column]
    game: str | None = None  # of the rows that name none

    def having(self, role: str) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    def missing(self) -> str | None:
        """Why there are no results to be read here, if there are none."""
        needed = ["date"] if self.having(OWN_SCORES) else ["date", "player", "score"]
        missing = [role.title() for role in needed if not self.having(role)]
        return f"No column is headed {listing(missing, 'or')}." if missing else None

    def clash(self) -> str | None:
        roles = Counter(str(column.role) for column in self.columns)
        if roles[OWN_SCORES] and (roles["player"] or roles["score"]):
            return (
                "Either each player has a column of scores, or one column has the names. It cannot be both."
            )
        in_pairs = ("player", "score") if roles["player"] == roles["score"] else ()
        twice = [role for role in roles if roles[role] > 1 and role not in (SKIP, OWN_SCORES, *in_pairs)]
        advice = "Write partners in one cell, as Ann & Ben." if "player" in twice else "Keep one."
        return f"Two columns are read as {twice[0].title()}. {advice}" if twice else None


def sheets_in(grids: list[Grid], reading: Reading) -> list[Sheet]:
    """Those to be read, with their columns' roles. If none has results, all that have headings."""
    sheets = []
    for grid in grids:
        if (start := grid.find_headings()) is not None:
            headings, body = grid.rows[start], grid.rows[start + 1 :]
            if len(body) > MOST_ROWS:
                raise too_many(MOST_ROWS, "rows")
            sheets.append(Sheet(grid, grid.rows[:start], headings, body, columns_under(headings, body)))
    if not sheets:
        raise Refused(
            "The file needs a row of headings: Date, then each player’s name. "
            "Or Date, Player and Score, with a row for each player below."
        )
    if not (sheets := [sheet for sheet in sheets if sheet.body]):
        raise Refused("That file has headings, but no results under them.")
    if len({column.field for sheet in sheets for column in sheet.columns}) > MOST_COLUMNS:
        raise too_many(MOST_COLUMNS, "columns")
    fields = {column.field for sheet in sheets for column in sheet.columns if column.heading}
    # Sheets for different games can have the same headings, but Bid's scores are of another size.
    fields.add(
        str(any(column.scores and column.usual_size > 2_500 for one in sheets for column in one.columns))
    )
    reading.layout = sha256(" ".join(sorted(fields)).encode()).hexdigest()[:24]
    # A sheet that is not read must ask nothing, so each is first tried apart.
    for sheet in sheets:
        Roles(
            sheet.columns, Reading(reading.today, reading.answers, reading.remembered, layout=reading.layout)
        )
    if with_results := [sheet for sheet in sheets if not sheet.missing()]:
        for grid in grids:
            if grid.rows and not any(grid is sheet.grid for sheet in with_results):
                reading.pass_over(quoted(grid.name), "with no columns of dates and scores", "sheet")
        # Beside a sheet called Farkle, one called Yahtzee is not a game that was left unnamed.
        by_name = any(cells.game_mentioned(sheet.grid.name) for sheet in with_results)
        sheets = [sheet for sheet in with_results if _is_read(sheet, reading, by_name, len(grids) > 1)]
    for sheet in sheets:
        for column in sheet.columns:
            column.role = None
        Roles(sheet.columns, reading)
    return sheets


def _is_read(sheet: Sheet, reading: Reading, by_name: bool, several: bool) -> bool:
    name, has_column = sheet.grid.name, bool(sheet.having("game"))
    usual = use = (not has_column and cells.game_mentioned(name)) or _READ
    if sheet.grid.hidden or (by_name and not has_column and usual == _READ and not reading.answer_to("game")):
        usual = SKIP
    if several or usual != _READ:
        options = (
            ({use: "Read"} if use == _READ else {}) | ({} if has_column else _TITLES) | {SKIP: ROLES[SKIP]}
        )
        use = reading.ask(f"sheet_{cells.normalized(name)}", f"Sheet {quoted(name)}", options, usual)
    if use == SKIP:
        why = "hidden in the workbook" if sheet.grid.hidden else "with no game that is played here"
        reading.pass_over(quoted(name), why if usual == SKIP else "as you chose", "sheet")
    sheet.game = use if use in GAMES else None
    return use != SKIP


def read_sheets(sheets: list[Sheet], reading: Reading) -> Rows:
    faults = [(one.grid.place(one.headings), why) for one in sheets if (why := one.missing() or one.clash())]
    if faults:
        raise BadRows(*faults)
    rows: Rows = []
    for sheet in sheets:
        if sheet.game is None:
            sheet.game = reading.answer_to("game") if sheet.having("game") else _ask_game(sheet, reading)
        reader = _RowReader(sheet, reading)
        for row in sheet.body:
            try:
                rows += reader.read(row)
            except ValueError as error:
                faults.append((sheet.grid.place(row), f"{error}."))
            if len(rows) > MOST_ROWS:
                raise too_many(MOST_ROWS, "scores")
            if len(faults) == MOST_FAULTS:
                raise BadRows(*faults)
    if faults:
        raise BadRows(*faults)
    return rows


def _ask_game(sheet: Sheet, reading: Reading) -> str:
    hinted = cells.game_mentioned(
        " ".join([reading.file_name, *(" ".join(row.cells) for row in sheet.titles)])
    )
    options = {key: _TITLES[key] for key in sorted(_TITLES, key=lambda key: key != hinted)}
    # A family's sheets for different games can have the same headings.
    agrees = hinted in (None, reading.answer_to("game"))
    return reading.ask("game", "Which game was played?", options, recall=agrees)


class _RowReader:
    """Takes a sheet's rows in order, since a row can depend on those above it."""

    def __init__(self, sheet: Sheet, reading: Reading) -> None:
        self._sheet, self._reading = sheet, reading
        self._index_of = {str(column.role): column.index for column in sheet.columns}
        self._exported = self._index_of.keys() >= ROLES.keys() - {OWN_SCORES, "round", SKIP}
        # Each score's column, after the column of its player's name unless its heading is the name.
        self._seats: list[tuple[Column | None, Column]] = [(None, own) for own in sheet.having(OWN_SCORES)]
        self._seats += zip(sheet.having("player"), sheet.having("score"), strict=True)
        self._whole_line = len(self._seats) > 1 or bool(sheet.having(OWN_SCORES))
        self._above = {role: "" for role in ("date", "game", "game number") if self._is_written_once(role)}
        self._sums, self._lines_summed = Counter[Column](), 0
        self._breaks, self._round = 0, 0
        self._top = 0  # the best score in the row above
        # Cached, because most cells repeat the same few values.
        self._date = cache(partial(read_date, today=reading.today))
        self._score = cache(partial(cells.read_score, comma_separated=sheet.grid.comma_separated))
        self._game_of, self._sat_out = cache(self._find_game), cache(self._find_sat_out)

    def _is_written_once(self, role: str) -> bool:
        """On a game's first row only. Among rows that are one player's each, a lone empty cell is a slip."""
        if role not in self._index_of:
            return False
        empty = sum(not row.at(self._index_of[role]) for row in self._sheet.body)
        return (self._whole_line and role != "game number") or 2 * empty >= len(self._sheet.body)

    def read(self, row: GridRow) -> Rows:
        place = self._sheet.grid.place(row)
        values = {role: row.at(index) for role, index in self._index_of.items()}
        if self._is_passed_over(row, values):
            self._breaks += 1
            return []
        filled = self._fill_from_above(values)
        if (game := self._game_of(values.get("game", ""))) is None:
            self._reading.other_games[values["game"]] += 1
            return []
        if filled:
            self._reading.remarks["Filled in the date or the game of {} from the row above", "row"].append(
                place
            )
        self._check_width(row)
        # Where the rounds start again, so may a game.
        if number := re.search(r"\d{1,4}", values.get("round", "")):
            self._breaks += int(number[0]) < self._round
            self._round = int(number[0])

        def flag(role: str) -> bool:
            return bool(values.get(role)) and checked(role, values[role], cells.read_flag)

        score_row = partial(
            ScoreRow,
            place=place,
            dates=checked("date", values["date"], self._date),
            date_text=values["date"],
            game=game,
            block=row.block + self._breaks,
            whole_line=self._whole_line,
            is_round=bool(values.get("round")),
            number=cells.read_label(values.get("game number", "")),
            team="" if self._whole_line else cells.read_label(values.get("team", "")),
            winner=values.get("won", ""),
            rules=values.get("rules", "") and checked("rules", values["rules"], cells.read_name),
            bot=flag("bot"),
            with_bots=flag("with bots"),
            ended_early=flag("ended early"),
            exported=self._exported,
        )
        self._lines_summed += 1
        seats = [seat for names, scores in self._seats if (seat := self._seat(row, names, scores, score_row))]
        self._top = max((seat.score or 0 for seat in seats), default=0)
        return seats

    def _seat(
        self, row: GridRow, names: Column | None, scores: Column, score_row: Callable[..., ScoreRow]
    ) -> ScoreRow | None:
        player, cell = row.at(names.index) if names else scores.player, row.at(scores.index)
        if self._whole_line and not (names and player) and self._sat_out(cell):
            return None
        # In an export, a name with "&" in it is one person's.
        people = checked("player", player, cells.read_one_name if self._exported else cells.read_names)
        score = checked("score", cell, self._score, scores.heading * self._whole_line) if cell else None
        self._sums[scores] += score or 0
        return score_row(player=player if people[1:] else people[0], names=people, score=score)

    def _find_sat_out(self, cell: str) -> bool:
        if cells.is_absent(cell) or cells.may_be_score(cell):
            return cells.is_absent(cell)
        text = f"Does {quoted(cell)}, in place of a score, mean that the player sat out?"
        options = {"absent": "Yes, they did not play", "score": "No, a score is missing"}
        return (
            self._reading.ask(f"word_{cells.normalized(cell)[:40] or ord(cell[0])}", text, options)
            == "absent"
        )

    def _find_game(self, title: str) -> str | None:
        """None for a game that is not played here."""
        if not title and self._sheet.game is None:
            raise ValueError("The game is missing")
        if game := cells.game_titled(title) if title else self._sheet.game:
            return game
        if (near := cells.game_like(title)) is None:
            return None
        # "Bid 2" and "Bid 3" are one question.
        name = "title_" + "".join(filter(str.isalpha, cells.normalized(title)))[:40]
        options = {near: "Yes", SKIP: "No, it is another game"}
        return (
            near if self._reading.ask(name, f"Is {quoted(title)} {_TITLES[near]}?", options) == near else None
        )

    def _is_passed_over(self, row: GridRow, values: dict[str, str]) -> bool:
        headings = self._sheet.headings
        if values["date"] and values["date"] == headings.at(self._index_of["date"]):
            if [*filter(None, row.cells)] != [*filter(None, headings.cells)]:
                raise ValueError(
                    "These headings differ from the first ones. Give them a sheet or a file of their own"
                )
            return True
        if self._exported and values["date"] and values["player"]:
            return False
        if self._is_total_row(row, values):
            self._reading.pass_over(self._sheet.grid.place(row), "of totals")
            return True
        if values.get("player") or not all(cells.is_absent(row.at(one.index)) for _, one in self._seats):
            return False
        if any(map(str.isdigit, values["date"])) and cells.score_in(values["date"]) is None:
            checked("date", values["date"], self._date)
        self._fill_from_above(values)
        self._reading.pass_over(self._sheet.grid.place(row), "with no scores")
        return True

    def _is_total_row(self, row: GridRow, values: dict[str, str]) -> bool:
        if any(cells.is_total(values.get(role, "")) for role in ("date", "game", "game number", "round")):
            return True
        if player := values.get("player"):
            # Somebody may be called Sum.
            return cells.is_total(player) and (not values["date"] or "total" in player.casefold())
        if values["date"]:
            return False
        written = {
            scores: cells.score_in(cell) for _, scores in self._seats if (cell := row.at(scores.index))
        }
        adds_up = all(score == self._sums[scores] for scores, score in written.items())
        if any(map(cells.ends_in_total, row.cells)) or (written and adds_up and self._lines_summed > 1):
            return True
        top = max(filter(None, written.values()), default=0)
        is_usual = not top or self._top <= 0 or self._top / 10 <= top <= self._top * 1.6
        if is_usual or values.get("game") or values.get("round"):
            return False
        place = self._sheet.grid.place(row)
        text = f"{place.capitalized} has no date, and scores unlike the row above. What is it?"
        options = {SKIP: "A total or a tally", "read": "A game"}
        return self._reading.ask(f"row_{place.sheet}_{place.line}", text, options, recall=False) == SKIP

    def _fill_from_above(self, values: dict[str, str]) -> bool:
        filled = [role for role, above in self._above.items() if above and not values[role]]
        for role in self._above:
            values[role] = self._above[role] = values[role] or self._above[role]
        return bool(filled)

    def _check_width(self, row: GridRow) -> None:
        """10,250 without quotation marks falls into two cells, and must not be read as 10."""
        if not self._sheet.grid.comma_separated:
            return
        headings = self._sheet.headings
        for _, scores in self._seats:
            spills = len(row.cells) > len(headings.cells) or not headings.at(scores.index + 1)
            both = f"{row.at(scores.index)},{row.at(scores.index + 1)}"
            if spills and re.fullmatch(r"-?\d{1,3},\d{3}", both):
                raise ValueError(f"If the score is {both}, quote it or leave out the comma")
        if any(row.cells[len(headings.cells) :]):
            raise ValueError(
                "There are more cells than headings. Put quotation marks around any cell with a comma"
            )
