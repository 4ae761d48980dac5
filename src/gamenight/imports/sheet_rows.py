"""Reads the rows under a sheet's headings into scores. grouping.py puts them together as games."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date
from functools import cache, partial
from typing import TypeVar

from gamenight.engine.registry import GAMES
from gamenight.engine.words import quoted
from gamenight.imports import cells
from gamenight.imports.columns import OWN_SCORES, Column, Layout
from gamenight.imports.dates import DateReader
from gamenight.imports.faults import BadRows, Place, RowFault
from gamenight.imports.grid import Grid, GridRow
from gamenight.imports.limits import MOST_FAULTS, MOST_ROWS, too_many
from gamenight.imports.report import Report
from gamenight.imports.score_row import ScoreRow
from gamenight.imports.titles import game_misspelled, game_titled

T = TypeVar("T")

_WRITTEN_ONCE = ("date", "game", "game number")  # people often write these on a game's first row only


def read_rows(grid: Grid, layout: Layout, game: str | None, today: date, report: Report) -> list[ScoreRow]:
    """`game` is for rows that name none."""
    body = [row for row in grid.rows if row.line > layout.headings.line]
    if len(body) > MOST_ROWS:
        raise too_many(MOST_ROWS, "rows")
    reader, scores, faults = _RowReader(grid, layout, body, game, today, report), [], []
    for row in body:
        try:
            scores += reader.read(row)
        except ValueError as error:
            faults.append(RowFault(grid.place(row), f"{error}."))
        if len(scores) > MOST_ROWS:
            raise too_many(MOST_ROWS, "scores")
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        raise BadRows(*faults)
    reader.doubt_neighbors_of_strays(scores)
    return scores


def _cell(row: GridRow, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _checked(role: str, cell: str, read: Callable[[str], T], whose: str = "") -> T:
    if not cell:
        raise ValueError(f"The {role} is missing")
    try:
        return read(cell)
    except ValueError as error:
        main = role in ("date", "player", "score")
        what = f"The {role} {quoted(cell)}" if main else f"{quoted(cell)} under {role.capitalize()}"
        raise ValueError(f"{what}{whose and f' under {quoted(whose)}'} {error}") from None


class _RowReader:
    """Takes a sheet's rows in order, since a row can depend on those above it."""

    def __init__(
        self, grid: Grid, layout: Layout, body: list[GridRow], game: str | None, today: date, report: Report
    ) -> None:
        self._grid, self._layout, self._game, self._report = grid, layout, game, report
        self._exported = layout.exported
        # Each score's column, after the column of its player's name unless its heading is the name.
        self._seats: list[tuple[Column | None, Column]] = [(None, own) for own in layout.having(OWN_SCORES)]
        self._seats += zip(layout.having("player"), layout.having("score"), strict=True)
        self._whole_line = len(self._seats) > 1
        self._score_columns = {score.index for _, score in self._seats}
        self._above = {role: "" for role in _WRITTEN_ONCE if self._is_written_once(role, body)}
        self._sums, self._lines_summed = Counter[int](), 0
        self._breaks, self._round = 0, 0
        self._others = defaultdict[tuple[str, str], list[Place]](list)  # other games' rows, by date and title
        # Cached, because most cells repeat the same few values.
        self._date = cache(DateReader(today).read)
        self._score = cache(partial(cells.read_score, comma_separated=grid.comma_separated))
        self._name, self._names = cache(cells.read_name), cache(cells.read_names)
        self._label, self._titled = cache(cells.read_label), cache(game_titled)
        self._is_total, self._is_absent = cache(cells.is_total), cache(cells.is_absent)

    def _is_written_once(self, role: str, body: list[GridRow]) -> bool:
        """Among rows that are one player's each, a lone empty cell is more likely a slip."""
        if role not in self._layout.index_of:
            return False
        empty = sum(not _cell(row, self._layout.index_of[role]) for row in body)
        return (self._whole_line and role != "game number") or 2 * empty >= len(body)

    def read(self, row: GridRow) -> list[ScoreRow]:
        place = self._grid.place(row)
        values = {role: _cell(row, index) for role, index in self._layout.index_of.items()}
        if self._is_headings(row, values) or self._is_passed_over(row, place, values):
            self._breaks += 1
            return []
        filled = self._fill_from_above(values)
        game, doubt = self._game_of(values.get("game", ""))
        if game is None:
            self._report.other_games[values["game"]] += 1
            self._others[values["date"], values["game"]].append(place)
            return []
        if filled:
            self._report.remarks["Filled in the date or the game of {} from the row above"].append(place)
        self._check_width(row)
        self._note_round(values.get("round", ""))

        def optional(role: str, read: Callable[[str], T], default: T) -> T:
            return _checked(role, values[role], read) if values.get(role) else default

        score_row = partial(
            ScoreRow,
            place=place,
            dates=_checked("date", values["date"], self._date),
            date_text=values["date"],
            game=game,
            block=row.block + self._breaks,
            whole_line=self._whole_line,
            is_round=bool(values.get("round")),
            number=optional("game number", self._label, ""),
            team="" if self._whole_line else optional("team", self._label, ""),
            winner=values.get("won", ""),
            rules=optional("rules", self._name, ""),
            bot=optional("bot", cells.read_flag, False),
            with_bots=optional("with bots", cells.read_flag, False),
            ended_early=optional("ended early", cells.read_flag, False),
            exported=self._exported,
            doubt=doubt,
        )
        self._lines_summed += 1
        seats = filter(None, (self._seat(row, *columns) for columns in self._seats))
        return [score_row(player=player, names=names, score=score) for player, names, score in seats]

    def doubt_neighbors_of_strays(self, scores: list[ScoreRow]) -> None:
        """A game with a single player is more likely a slip in one row of the game beside it."""
        strays = {
            (
                day,
                places[0].line + step,
            ): f"{places[0].capitalized} was passed over as {quoted(title)}. Is it part of this game?"
            for (day, title), places in self._others.items()
            for step in (-1, 1)
            if len(places) == 1 and not self._whole_line
        }
        for score in scores if strays else ():
            score.doubt = strays.get((score.date_text, score.place.line), score.doubt)

    def _seat(
        self, row: GridRow, names: Column | None, scores: Column
    ) -> tuple[str, tuple[str, ...], int | None] | None:
        player, cell = _cell(row, names.index) if names else scores.heading, _cell(row, scores.index)
        if self._whole_line and self._is_absent(cell) and not (names and player):
            return None
        # In an export, a name with "&" in it is one person's.
        split = (_checked("player", player, self._name),) if self._exported else None
        people = split or _checked("player", player, self._names)
        score = _checked("score", cell, self._score, scores.heading * self._whole_line) if cell else None
        self._sums[scores.index] += score or 0
        return player if people[1:] else people[0], people, score

    def _is_headings(self, row: GridRow, values: dict[str, str]) -> bool:
        headings = self._layout.headings
        if not values["date"] or values["date"] != _cell(headings, self._layout.index_of["date"]):
            return False
        if [*filter(None, row.cells)] != [*filter(None, headings.cells)]:
            raise ValueError(
                "These headings differ from the first ones. Give them a sheet or a file of their own"
            )
        return True

    def _is_passed_over(self, row: GridRow, place: Place, values: dict[str, str]) -> bool:
        if self._exported and values["date"] and values["player"]:
            return False
        if self._is_total_row(row, values):
            self._report.pass_over(place, "of totals")
            return True
        seats = (column for seat in self._seats for column in seat if column)
        if not all(self._is_absent(_cell(row, column.index)) for column in seats):
            return False
        if values.get("player"):
            return False
        if any(map(str.isdigit, values["date"])) and not cells.is_score(values["date"]):
            _checked("date", values["date"], self._date)
        self._fill_from_above(values)
        self._report.pass_over(place, "with no scores")
        return True

    def _is_total_row(self, row: GridRow, values: dict[str, str]) -> bool:
        if any(self._is_total(values.get(role, "")) for role in ("date", "game", "game number", "round")):
            return True
        if player := values.get("player"):
            # Somebody may be called Sum.
            return self._is_total(player) and (not values["date"] or "total" in player.casefold())
        if values["date"]:
            return False
        written = {index: _cell(row, index) for index in self._score_columns if _cell(row, index)}
        adds_up = all(
            cells.is_score(cell) and cells.read_score(cell, False) == self._sums[index]
            for index, cell in written.items()
        )
        return any(map(self._is_total, row.cells)) or (bool(written) and adds_up and self._lines_summed > 1)

    def _fill_from_above(self, values: dict[str, str]) -> bool:
        filled = [role for role, above in self._above.items() if above and not values[role]]
        for role in self._above:
            values[role] = self._above[role] = values[role] or self._above[role]
        return bool(filled)

    def _game_of(self, title: str) -> tuple[str | None, str]:
        """None for a game that is not played here, and a doubt for one that is misspelled."""
        if not title:
            if self._game is None:
                raise ValueError("The game is missing")
            return self._game, ""
        if game := self._titled(title):
            return game, ""
        game = game_misspelled(title)
        return game, f"{quoted(title)} was read as {GAMES[game].title}." if game else ""

    def _note_round(self, cell: str) -> None:
        """Where the rounds start again, so may a game."""
        if number := re.search(r"\d{1,4}", cell):
            self._breaks += int(number[0]) < self._round
            self._round = int(number[0])

    def _check_width(self, row: GridRow) -> None:
        """10,250 without quotation marks falls into two cells, and must not be read as 10."""
        if not self._grid.comma_separated:
            return
        headings = self._layout.headings.cells
        for score in self._score_columns:
            spills = len(row.cells) > len(headings) or not any(headings[score + 1 : score + 2])
            both = spills and re.fullmatch(r"(-?\d{1,3})\0(\d{3})", "\0".join(row.cells[score : score + 2]))
            if both:
                raise ValueError(f"If the score is {both[1]},{both[2]}, quote it or leave out the comma")
        if any(row.cells[len(headings) :]):
            raise ValueError(
                "There are more cells than headings. Put quotation marks around any cell with a comma"
            )
