"""The scores in a sheet's rows."""

import re
from collections import Counter
from functools import cache, partial

from gamenight.engine.names import spelling_of
from gamenight.engine.registry import GAMES
from gamenight.engine.words import quoted
from gamenight.history.csv_export import unescape_cell
from gamenight.imports import cells
from gamenight.imports.cells import checked
from gamenight.imports.columns import OWN_SCORES, ROLES, SKIP, Column
from gamenight.imports.dates import read_date
from gamenight.imports.grid import BadRows, Row
from gamenight.imports.grouping import Rows, ScoreRow
from gamenight.imports.limits import MOST_FAULTS, MOST_ROWS, too_many
from gamenight.imports.reading import Reading
from gamenight.imports.sheets import Sheet

_FLAGS = ("bot", "with bots", "ended early", "lowest wins")
_NOT_IN_EVERY_EXPORT = {OWN_SCORES, SKIP, "round", "lowest wins", "note"}


def read_sheets(sheets: list[Sheet], reading: Reading) -> Rows:
    faults = [(sheet.headings.place, why) for sheet in sheets if (why := sheet.missing() or sheet.clash())]
    rows: Rows = []
    for sheet in [] if faults else sheets:
        reader = _RowReader(sheet, reading)
        for row in sheet.body:
            try:
                rows += reader.read(row) if len(faults) < MOST_FAULTS else []
            except ValueError as error:
                faults.append((row.place, f"{error}."))
            if len(rows) > MOST_ROWS:
                raise too_many(MOST_ROWS, "scores")
    if faults:
        raise BadRows(*faults)
    return rows


class _RowReader:
    """Takes a sheet's rows in order, since a row can depend on those above it."""

    def __init__(self, sheet: Sheet, reading: Reading) -> None:
        self._sheet, self._reading, having = sheet, reading, sheet.columns.having
        self._index_of = {str(column.role): column.index for column in sheet.columns}
        self._exported = self._index_of.keys() >= ROLES.keys() - _NOT_IN_EVERY_EXPORT
        # Today's export has each title as the family wrote it, however much it looks like something else.
        self._exact_titles = sheet.columns.are_an_export()
        # Each score's column, after the column of its player's name unless its heading is the name.
        self._seats: list[tuple[Column | None, Column]] = [(None, own) for own in having(OWN_SCORES)]
        self._seats += zip(having("player"), having("score"), strict=True)
        self._whole_line = len(having("player")) != 1
        self._above = {role: "" for role in ("date", "game", "game number") if self._is_written_once(role)}
        self._sums = Counter[Column]()
        self._top = self._breaks = self._round = 0  # the top score is that of the row above
        # Cached, because most cells repeat the same few values.
        self._date, self._game_of = cache(partial(read_date, today=reading.today)), cache(self._find_game)
        self._other_game, self._lowest_wins = cache(reading.other_game), cache(self._find_way)
        self._score = partial(cells.read_score, comma_separated=sheet.grid.comma_separated)

    def _is_written_once(self, role: str) -> bool:
        """On a game's first row only. Among rows that are one player's each, a lone empty cell is a slip."""
        filled = sum(len(column.filled) for column in self._sheet.columns.having(role))
        return (self._whole_line and role != "game number") or 2 * filled <= len(self._sheet.body)

    def read(self, row: Row) -> Rows:
        values = dict.fromkeys(ROLES, "") | {role: row.at(index) for role, index in self._index_of.items()}
        if self._is_headings(row):
            return self._pass_over(row, "of repeated headings")
        if self._is_total(row, values):
            return self._pass_over(row, "of totals")
        for role in self._above:
            values[role] = self._above[role] = values[role] or self._above[role]
        if not values["player"] and all(cells.is_absent(row.at(one.index)) for _, one in self._seats):
            # A row with other separators than the rest is all in its first cell.
            if re.search(r"\d\D+\d", values["date"]):
                checked("date", values["date"], self._date)
            return self._pass_over(row, "with no scores")
        title = unescape_cell(values["game"])
        if (game := self._game_of(title)) is None:
            if not self._reading.keeps_other("row", title, "keep" if self._exact_titles else "skip"):
                return []
            game = self._other_game(title)
        self._check_width(row)
        flags = [role for role in _FLAGS if values[role] and checked(role, values[role], cells.read_flag)]
        if values["round"]:
            flags.append("round")
        # Where the rounds start again, so may a game.
        if number := re.search(r"\d{1,4}", values["round"]):
            self._breaks += int(number[0]) < self._round
            self._round = int(number[0])
        score_row = partial(
            ScoreRow,
            place=row.place,
            date=checked("date", values["date"], self._date),
            game=game,
            block=row.block + self._breaks,
            whole_line=self._whole_line,
            number=cells.read_label(values["game number"]),
            team="" if self._whole_line else cells.read_label(values["team"]),
            winner=values["won"],
            rules=values["rules"] and checked("rules", values["rules"], cells.read_name),
            note=values["note"] and checked("note", values["note"], cells.read_note),
            lowest_wins=self._lowest_wins(game, "lowest wins" in flags),
            flags=flags,
            exported=self._exported,
        )
        seats: Rows = []
        for names, scores in self._seats:
            player, cell = row.at(names.index) if names else scores.player, row.at(scores.index)
            if self._whole_line and not (names and player) and cells.is_absent(cell):
                continue
            # In an export, a name with "&" in it is one person's.
            people = checked("player", player, partial(cells.read_names, split=not self._exported))
            score = checked("score", cell, self._score, scores.heading) if cell else None
            self._sums[scores] += score or 0
            seats.append(score_row(player=player, names=people, score=score))
        self._top = max((seat.score or 0 for seat in seats), default=0)
        return seats

    def _pass_over(self, row: Row, why: str) -> Rows:
        """Like a blank row, it may end a game."""
        self._reading.pass_over("row", why, row.place)
        self._breaks += 1
        return []

    def _find_game(self, title: str) -> str | None:
        """None for a game that has no rules here."""
        if not title and self._sheet.game is None:
            raise ValueError("The game is missing")
        if title and (self._exact_titles or spelling_of(title) in self._reading.titles):
            return cells.SPELLED.get(spelling_of(title))
        game = cells.game_titled(title) if title else self._sheet.game
        if game or not (near := cells.game_like(title)):
            return game
        # "Bid 2" and "Bid 3" are one question.
        field = "title_" + "".join(filter(str.isalpha, cells.normalized(title)))[:40]
        text, options = f"Is {quoted(title)} {GAMES[near].title}?", {near: "Yes", SKIP: "No, another game"}
        return near if self._reading.ask(field, text, options) == near else None

    def _find_way(self, game: str, marked: bool) -> bool:
        if self._exact_titles:
            return marked and GAMES[game].takes_titles
        return self._reading.lowest_wins(game, marked if "lowest wins" in self._index_of else None)

    def _is_headings(self, row: Row) -> bool:
        headings, date = self._sheet.headings, self._index_of["date"]
        if not row.at(date) or row.at(date) != headings.at(date):
            return False
        if [*filter(None, row.cells)] != [*filter(None, headings.cells)]:
            raise ValueError("These headings differ from the first ones. Give them a sheet of their own")
        return True

    def _is_total(self, row: Row, values: dict[str, str]) -> bool:
        is_title = self._exact_titles or spelling_of(values["game"]) in self._reading.titles
        labels = (values["date"], "" if is_title else values["game"], values["game number"], values["round"])
        if any(map(cells.is_total, labels)):
            return True
        if player := values["player"]:
            # Somebody may be called Sum.
            is_label = not values["date"] or ("total" in player.casefold() and not self._exported)
            return is_label and cells.is_total(player)
        if values["date"]:
            return False
        written = {one: cells.score_in(cell) for _, one in self._seats if (cell := row.at(one.index))}
        top = max(filter(None, written.values()), default=0)
        adds_up = top != self._top and all(score == self._sums[one] for one, score in written.items())
        if any(map(cells.ends_in_total, row.cells)) or (top and adds_up):
            return True
        is_usual = not top or self._top <= 0 or self._top / 10 <= top <= self._top * 1.6
        if is_usual or values["game"] or values["round"]:
            return False
        text = f"{row.place.capitalized} has no date, and scores unlike the row above. What is it?"
        options = {SKIP: "A total or a tally", "read": "A game"}
        field = f"row_{row.place.sheet}_{row.place.line}"
        return self._reading.ask(field, text, options, recall=False) == SKIP

    def _check_width(self, row: Row) -> None:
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
            raise ValueError("There are more cells than headings. Quote any cell that has a comma")
