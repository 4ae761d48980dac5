"""What each column of a sheet holds: by its heading, by its cells, or as the person importing says."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from gamenight.engine.words import listing
from gamenight.imports.cells import FLAGS, is_absent, is_score, is_total, normalized
from gamenight.imports.choices import SKIP
from gamenight.imports.dates import DateReader
from gamenight.imports.grid import Grid, GridRow
from gamenight.imports.headings import OTHER_HEADINGS, OWN_HEADINGS
from gamenight.imports.limits import MOST_COLUMNS, too_many
from gamenight.imports.titles import game_titled

OWN_SCORES = "own scores"  # of the player who is named in its heading
ROLES = {
    "date": "The date",
    "game": "The game",
    "player": "Players’ names",
    "score": "Scores",
    OWN_SCORES: "This player’s scores",
    "won": "Who won",
    "team": "The team",
    "game number": "The game’s number",
    "round": "The round",
    "rules": "The rules",
    "bot": "Is a bot",
    "with bots": "With bots",
    "ended early": "Ended early",
    SKIP: "Passed over",
}
_SAMPLE = 200  # cells of a column
_GAME_NUMBER = re.compile(r"(game|match|no|number)*\d{1,6}(st|nd|rd|th)?")
# "Player 2" and "Score 2", where one row has a pair of columns for each player.
_NUMBERED_PLAYER = re.compile(r"(player|name|team|p)(\d\d?|[a-h])(name)?")
_NUMBERED_SCORE = re.compile(r"(score|points)(\d\d?|[a-h])|(player|team|p)(\d\d?|[a-h])(score|points)")
_FAULTY_SCORE = re.compile(
    r"#.{3,7}|([a-z]{1,7}\.? |[~≈])?-?\d[\d,.]{0,9}( ?(pts|points)|[?*!+]{1,3})?", re.IGNORECASE
)
# Columns of numbers that are nobody's scores.
_NOT_A_NAME = re.compile(
    r"\b(#|no|nr|num|number|id|index|row|year|month|week|day|night|season|time|minutes|mins|hours|duration|"
    r"length|totals?|sum|average|avg|mean|margin|diff|difference|spread|lead|high|highest|low|lowest|best|"
    r"winning|target|goal|wins|rank|place|position|count|players|games|rounds?|hands|cards|tricks|notes?|"
    r"comments?|remarks?|location|where|dealer|pot|unnamed)\b|^\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Column:
    index: int
    key: str  # the same for the same heading on every sheet
    heading: str
    sample: list[str]  # its first cells that are not empty
    role: str = SKIP
    usual: str = SKIP  # its role, had nobody chosen

    @property
    def word(self) -> str:
        return normalized(self.heading)

    @property
    def title(self) -> str:
        return self.heading[:40] or f"Column {self.index + 1}"

    def mostly(self, test: Callable[[str], object]) -> bool:
        return bool(self.sample) and 2 * sum(map(bool, map(test, self.sample))) >= len(self.sample)


@dataclass(frozen=True)
class Layout:
    headings: GridRow
    columns: list[Column]

    def having(self, role: str) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    @cached_property
    def index_of(self) -> dict[str, int]:
        return {column.role: column.index for column in self.columns if column.role != SKIP}

    @property
    def exported(self) -> bool:
        return self.index_of.keys() >= ROLES.keys() - {OWN_SCORES, "round", SKIP}

    def missing(self) -> str | None:
        """Why there are no results to be read here, if there are none."""
        needed = ["date"] if OWN_SCORES in self.index_of else ["date", "player", "score"]
        missing = [role.title() for role in needed if role not in self.index_of]
        return f"No column is headed {listing(missing, 'or')}." if missing else None

    def clash(self) -> str | None:
        roles = Counter(column.role for column in self.columns)
        if roles[OWN_SCORES] and (roles["player"] or roles["score"]):
            return (
                "Either each player has a column of scores, or one column has the names. It cannot be both."
            )
        in_pairs = ("player", "score") if roles["player"] == roles["score"] else ()
        twice = [role for role in roles if roles[role] > 1 and role not in (SKIP, OWN_SCORES, *in_pairs)]
        return f"Two columns are read as {twice[0].title()}. Keep one." if twice else None


def layout_of(grid: Grid, start: int, chosen: Mapping[str, str]) -> Layout:
    """`start` is the index of the row of headings."""
    columns = _columns(grid.rows[start].cells, grid.rows[start + 1 :])
    usual = _roles_by_heading(columns)
    _add_roles_by_cells(columns, usual)
    roles = usual | {one.index: chosen[one.key] for one in columns if chosen.get(one.key) in ROLES}
    return Layout(
        grid.rows[start],
        [replace(one, role=roles.get(one.index, SKIP), usual=usual.get(one.index, SKIP)) for one in columns],
    )


def _columns(headings: list[str], body: list[GridRow]) -> list[Column]:
    samples = defaultdict[int, list[str]](list, {index: [] for index, cell in enumerate(headings) if cell})
    for row in body:
        if row.cells != headings and not is_total(row.cells[0]):
            for index, cell in enumerate(row.cells):
                if cell and len(samples[index]) < _SAMPLE:
                    samples[index].append(cell)
        if len(samples) > MOST_COLUMNS:
            break
    if len(samples) > MOST_COLUMNS:
        raise too_many(MOST_COLUMNS, "columns")
    columns, seen = [], Counter[str]()
    for index in sorted(samples):
        heading = " ".join("".join(headings[index : index + 1]).split())
        word = normalized(heading)[:40] or f"_{index}"
        seen[word] += 1
        columns.append(Column(index, f"{word}_{seen[word]}", heading, samples[index]))
    return columns


def _roles_by_heading(columns: list[Column]) -> dict[int, str]:
    players = [one for one in columns if _NUMBERED_PLAYER.fullmatch(one.word) and not one.mostly(is_score)]
    scores = [one for one in columns if _NUMBERED_SCORE.fullmatch(one.word)]
    roles = {}
    if len(players) == len(scores) > 1:
        roles = {one.index: "player" for one in players} | {one.index: "score" for one in scores}
    for headings in (OWN_HEADINGS, OTHER_HEADINGS):
        # Of two headings for one role, the one that is listed first wins.
        for word, role in headings.items():
            if role not in roles.values():
                roles |= {one.index: role for one in columns if one.word == word and _suits(one, role)}
    for one in columns:
        if roles.get(one.index) == "game" and one.mostly(_is_game_number):
            roles[one.index] = SKIP if "game number" in roles.values() else "game number"
        elif roles.get(one.index) == "team" and "player" not in roles.values() and "score" in roles.values():
            roles[one.index] = "player"
    return roles


def _suits(column: Column, role: str) -> bool:
    """A column headed Players may count them, and an empty Game column names no game."""
    if column.word == "players":
        return not column.mostly(is_score)
    return role != "game" or bool(column.sample)


def _is_game_number(cell: str) -> bool:
    return bool(_GAME_NUMBER.fullmatch(normalized(cell)))


def _add_roles_by_cells(columns: list[Column], roles: dict[int, str]) -> None:
    def unread() -> list[Column]:
        return [one for one in columns if one.index not in roles]

    for role, test in (("date", _is_date), ("game", game_titled)):
        if role not in roles.values() and (
            found := next((one for one in unread() if one.mostly(test)), None)
        ):
            roles[found.index] = role
    for one in unread():
        flags = one.sample and all(cell.casefold() in FLAGS for cell in one.sample)
        if one.word in ("result", "outcome") and flags and "won" not in roles.values():
            roles[one.index] = "won"
    own = [one for one in unread() if _holds_own_scores(one)]
    if "player" not in roles.values() and len(own) > 1:
        # Beside a column for each player, one headed Total or Score is nobody's.
        roles |= {index: SKIP for index, role in roles.items() if role == "score"}
        roles |= {one.index: OWN_SCORES for one in own}


def _is_date(cell: str) -> bool:
    try:
        return not is_score(cell) and bool(DateReader(date.today()).read(cell))
    except ValueError:
        return False


def _holds_own_scores(column: Column) -> bool:
    cells = [cell for cell in column.sample if not is_absent(cell)]
    counts_rows = len(cells) > 2 and cells == [str(number + 1) for number in range(len(cells))]
    if counts_rows or _NOT_A_NAME.search(column.heading.replace("_", " ")):
        return False
    return replace(column, sample=cells).mostly(_meant_as_score)


def _meant_as_score(cell: str) -> bool:
    """One such as "about 900" must be refused, and not take its player out of the game."""
    return is_score(cell) or bool(_FAULTY_SCORE.fullmatch(cell))
