"""What each column of a sheet holds. Where its heading and cells leave a doubt, that is a question."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from gamenight.engine.words import quoted
from gamenight.history.results import MOST_PLAYERS
from gamenight.imports import cells
from gamenight.imports.dates import read_date
from gamenight.imports.grid import ROLE_OF_HEADING, GridRow
from gamenight.imports.limits import MOST_COLUMNS, too_many
from gamenight.imports.reading import Reading

OWN_SCORES = "own scores"  # of the player who is named in its heading
SKIP = "skip"
ROLES = {
    OWN_SCORES: "Player",
    SKIP: "Passed over",
    "date": "Date",
    "game": "Game",
    "player": "Names",
    "score": "Scores",
    "won": "Who won",
    "team": "Team",
    "game number": "Game number",
    "round": "Round",
    "rules": "Rules",
    "bot": "Is a bot",
    "with bots": "With bots",
    "ended early": "Ended early",
}
_GAME_NUMBER = re.compile(r"(game|match|no|number)*\d{1,6}(st|nd|rd|th)?")
# "Player 2" and "Score 2", where one row has a pair of columns for each player.
_NUMBERED_PLAYER = re.compile(r"(player|name|team|p)(\d\d?|[a-h])(name)?")
_NUMBERED_SCORE = re.compile(r"(score|points)(\d\d?|[a-h])|(player|team|p)(\d\d?|[a-h])(score|points)")
_SCORE_WORD = re.compile(
    r"^(score|points)[\s_:(-]+|(['’]s)?[\s_(-]+(scores?|points|pts|total)\)?$", re.IGNORECASE
)
_NOBODY = re.compile(r"number|notes?|comments?|remarks|location|venue|occasion|total|minutes|year")
_OTHER_PLAYER = re.compile(r"(partner|teammate|opponent|with|vs|versus|against)s?")
_WIN_MARKS = ("won", "win", "winner", "lost", "🏆", "✓", "✔", "★")
# Words that seldom name a person, though somebody is called Day or Best.
_SELDOM_A_NAME = re.compile(
    r"\b(no|nr|num|number|id|index|row|year|month|week|day|night|season|time|minutes|mins|hours|duration|length|"
    r"totals?|sum|combined|average|avg|mean|margin|diff|difference|spread|lead|high|highest|low|lowest|best|"
    r"winning|target|goal|wins?|rank|place|position|count|players|games?|match|table|side|rounds?|hands?|deal|"
    r"cards|tricks|turns|where|dealer|pot|scores?|points|final|both|gap)\b|\d|^\W*$",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Column:
    index: int
    field: str  # the same for the same heading on every sheet
    heading: str
    filled: dict[int, str]  # its cells that are not empty, by line
    role: str | None = None

    @cached_property
    def word(self) -> str:
        return cells.normalized(self.heading)

    @property
    def title(self) -> str:
        return self.heading[:40] or f"Column {self.index + 1}"

    @cached_property
    def player(self) -> str:
        """Ida, from "Ida" or "Ida's score"."""
        name = _SCORE_WORD.sub("", self.heading[:100])
        return name.removesuffix(")") if "(" not in name else name

    @cached_property
    def scores(self) -> dict[int, int]:
        return {
            line: score for line, cell in self.filled.items() if (score := cells.score_in(cell)) is not None
        }

    @cached_property
    def usual_size(self) -> float:
        return median(map(abs, self.scores.values()))

    @cached_property
    def is_regular(self) -> bool:
        steps = [later - earlier for earlier, later in pairwise(self.scores.values())]
        return len(steps) > 1 and set(steps) in ({0}, {1})

    @property
    def seldom_a_name(self) -> bool:
        return bool(_NOBODY.fullmatch(self.word) or _SELDOM_A_NAME.search(self.player.replace("_", " ")))

    @cached_property
    def has_numbers(self) -> bool:
        return any(map(cells.may_be_score, self.filled.values()))

    def mostly(self, test: Callable[[str], object]) -> bool:
        sample = list(self.filled.values())[:200]
        return bool(sample) and 2 * sum(map(bool, map(test, sample))) >= len(sample)


def columns_under(headings: GridRow, body: list[GridRow]) -> list[Column]:
    filled = defaultdict[int, dict[int, str]](
        dict, {at: {} for at, cell in enumerate(headings.cells) if cell}
    )
    for row in body:
        if row.cells != headings.cells and not any(map(cells.ends_in_total, row.cells[:2])):
            for index, cell in enumerate(row.cells):
                if cell:
                    filled[index][row.line] = cell
        if len(filled) > MOST_COLUMNS:
            raise too_many(MOST_COLUMNS, "columns")
    columns, seen = [], Counter[str]()
    for index in sorted(filled):
        heading = " ".join(headings.at(index).split())
        word = cells.normalized(heading)[:40] or f"_{index}"
        seen[word] += 1
        columns.append(Column(index, f"column_{word}_{seen[word]}", heading, filled[index]))
    return columns


class Roles:
    """Gives each column its role: by an answer, then by its heading, then by its cells."""

    def __init__(self, columns: list[Column], reading: Reading) -> None:
        self._columns, self._reading = columns, reading
        for column in columns:
            if reading.answer_to(column.field) in ROLES:
                self._set(column, SKIP)
        self._find_by_heading()
        for role, test in (("date", self._is_date), ("game", cells.game_titled)):
            if not self._having(role) and (found := [one for one in self._having(None) if one.mostly(test)]):
                self._set(max(found, key=lambda one: role in one.word), role)
        if not self._having("player") and not self._having(OWN_SCORES):
            self._ask_for_names()
        if self._having("player"):
            self._find_scores()
        else:
            self._find_players()
        for column in self._having(None):
            self._set(column, SKIP)

    def _having(self, role: str | None) -> list[Column]:
        return [column for column in self._columns if column.role == role]

    def _set(self, column: Column, role: str) -> None:
        column.role = self._reading.ask(column.field, column.title, ROLES, default=role)

    def _ask(self, column: Column, text: str, *likely: str) -> None:
        options = {role: ROLES[role] for role in (*likely, *ROLES)}
        # No answer would make a sheet without dates readable.
        default = None if self._having("date") else likely[0]
        column.role = self._reading.ask(column.field, text.format(quoted(column.title)), options, default)

    def _is_date(self, cell: str) -> bool:
        with suppress(ValueError):
            return cells.score_in(cell) is None and bool(read_date(cell, self._reading.today))
        return False

    def _find_by_heading(self) -> None:
        """Scores are left for later, since beside a column for each player, one headed Total is nobody's."""
        names = [one for one in self._columns if _NUMBERED_PLAYER.fullmatch(one.word) and not one.scores]
        scores = [one for one in self._columns if _NUMBERED_SCORE.fullmatch(one.word)]
        if len(names) == len(scores) > 1:
            for column in names + scores:
                self._set(column, "player" if column in names else "score")
        for word, role in ROLE_OF_HEADING.items():
            if role != "score" and not self._having(role):
                for column in self._having(None):
                    if column.word == word and (found := self._role_by_heading(column, role)):
                        self._set(column, found)

    def _role_by_heading(self, column: Column, role: str) -> str | None:
        if role == "game" and column.mostly(lambda cell: _GAME_NUMBER.fullmatch(cells.normalized(cell))):
            numbered = any(ROLE_OF_HEADING.get(one.word) == "game number" for one in self._columns)
            return SKIP if numbered else "game number"
        if role == "team" and not self._having("player") and self._headed_as_scores() and not column.scores:
            return "player"
        if column.word == "result" and not column.mostly(lambda cell: cell.casefold() in cells.FLAGS):
            return None
        # A column headed Players may count them, and one headed Win or Hand may be a person's.
        if column.word == "players" and column.scores:
            return None
        if column.word in ("win", "hand", "deal", "side") and max(column.scores.values(), default=0) > 20:
            return None
        return role if column.filled or role != "game" else None

    def _headed_as_scores(self) -> list[Column]:
        words = [word for word, role in ROLE_OF_HEADING.items() if role == "score"]
        return [column for word in words for column in self._having(None) if column.word == word]

    def _ask_for_names(self) -> None:
        """Words beside a Score column, or that differ within a date, may be the names."""
        unread = self._having(None)
        numbers = [one for one in unread if one.has_numbers]
        one_score = len(numbers) == 1 or any(one.word != "total" for one in self._headed_as_scores())
        for column in unread:
            words = {cells.normalized(cell) for cell in column.filled.values() if not cells.is_absent(cell)}
            if words and not (column.has_numbers or _NOBODY.fullmatch(column.word) or self._having("player")):
                names_players = words <= {one.word for one in numbers} or words <= set(_WIN_MARKS)
                if not names_players and (one_score or self._differs_within_dates(column)):
                    self._ask(column, "Are the players’ names in the column {}?", "player", SKIP)

    def _find_scores(self) -> None:
        headed = [] if self._having("score") else self._headed_as_scores()
        for column in headed:
            if column.word == headed[0].word:
                self._set(column, "score")
        numbers = [one for one in self._having(None) if one.scores]
        for column in sorted(numbers, key=lambda one: -max(one.scores.values())):
            if not self._having("score"):
                self._ask(column, "Are the scores in the column {}?", "score", SKIP)
            elif column in headed or (not column.seldom_a_name and self._is_sized_like_scores(column)):
                self._ask(column, "Does {} hold final scores too, or instead?", SKIP, "score")
        doubted = {one.index for one in numbers if not one.seldom_a_name and self._is_sized_like_scores(one)}
        for column in (one for one in self._having(None) if one.filled):
            if _OTHER_PLAYER.fullmatch(column.word) or (
                column.index + 1 in doubted and not column.has_numbers
            ):
                self._ask(column, "Does {} name more players of the game?", SKIP, "player")
            elif column.word == "time" and self._differs_within_dates(column):
                self._ask(column, "Does {} tell the games of one date apart?", "game number", SKIP)

    def _is_sized_like_scores(self, column: Column) -> bool:
        return any(one.scores and 3 * column.usual_size > one.usual_size for one in self._having("score"))

    def _differs_within_dates(self, column: Column) -> bool:
        days = next((one.filled for one in self._having("date")), {})
        per_day = Counter(day for day, _ in {(days.get(line), cell) for line, cell in column.filled.items()})
        return 2 * sum(times > 1 for times in per_day.values()) >= len(per_day)

    def _find_players(self) -> None:
        """A column of numbers is passed over only if both its heading and its cells speak against it."""
        numbers = [
            one
            for one in self._having(None)
            if not (_NOBODY.fullmatch(one.word) or one.mostly(self._is_date))
            and (one.has_numbers or any(cell.casefold() in _WIN_MARKS for cell in one.filled.values()))
        ]
        named = [one for one in self._columns if one in numbers or one.role == OWN_SCORES]
        named = [one for one in named if not one.seldom_a_name] or named
        headings = {one.heading for one in named}
        marked = [one for one in named if one.player not in headings]
        lines = defaultdict[int, dict[Column, int]](dict)
        for column in named:
            for line, score in column.scores.items():
                lines[line][column] = score
        for column in numbers:
            by_heading = column.seldom_a_name or (len(marked) > 1 and column not in marked)
            by_cells = _against_cells(column, [one for one in named if one is not column], lines)
            if column.seldom_a_name and by_cells:
                self._set(column, SKIP)
            elif by_cells:
                self._ask(column, f"Is {{}} a player? {by_cells}", SKIP, OWN_SCORES)
            elif by_heading or (column.heading.split()[1:] and headings & set(column.heading.split())):
                self._ask(column, "Is {} a player? The heading may not be a name.", OWN_SCORES, SKIP)
            else:
                self._set(column, OWN_SCORES)
        players = {cells.normalized(one.player) for one in self._having(OWN_SCORES)}
        for column in self._having(None):
            plain = not column.seldom_a_name and not self._having("won")
            if plain and column.mostly(lambda cell: cells.normalized(cell) in players):
                self._ask(column, "Does the column {} say who won?", SKIP, "won")


def _against_cells(column: Column, players: list[Column], lines: dict[int, dict[Column, int]]) -> str:
    """Why these do not look like a player's scores, beside those of the likely players."""
    own, sizes = [*map(abs, column.scores.values())], [one.usual_size for one in players if one.scores]
    if not own:
        return "It has no plain scores."
    if column.is_regular and sum(not one.is_regular for one in players) > 1:
        return "Its numbers only count up, or never change."
    # In a game or two, anyone can score far below or above the rest.
    far = 10 if own[2:] else 200
    if sizes[1:] and (0 < far * max(own) < median(sizes) or 0 < far * max(sizes) < min(own)):
        return "Its numbers are of another size than the others."
    made = Counter[str]()
    for line, score in list(column.scores.items())[:200]:
        others = [other for one, other in lines[line].items() if one is not column]
        # Partners share the highest score or the lowest.
        if 1 < len(others) < MOST_PLAYERS and min(Counter([score, *others]).values()) == 1:
            top, low = max(others), min(others)
            made_by = {
                "sum": sum(others),
                "highest": top,
                "lowest": low,
                "average": round(sum(others) / len(others)),
            }
            made.update(way for way, value in made_by.items() if value == score)
            to_the_left = [other for one, other in lines[line].items() if one.index < column.index]
            made["sum"] += 1 < len(to_the_left) < len(others) and sum(to_the_left) == score and own[1:] != []
    # A sum may have slips. Any winner has the highest score in some rows, and a single row can tie by chance.
    rows = min(len(own), 200)
    ways = [way for way, times in made.items() if (2 * times > rows if way == "sum" else times == rows > 1)]
    return f"It is the {ways[0]} of the other scores." if ways else ""
