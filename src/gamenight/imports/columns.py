"""What each column of a sheet holds. Where its heading and cells leave a doubt, that is a question."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice, pairwise
from statistics import median_low

from gamenight.history.csv_export import HEADINGS
from gamenight.history.results import MOST_PLAYERS
from gamenight.imports import cells
from gamenight.imports.dates import read_date

OWN_SCORES = "own scores"  # of the player who is named in its heading
SKIP = "skip"
# Each role's name in the preview, and the headings that mean it. Of two, the one that is listed first wins.
_ROLES = {
    OWN_SCORES: ("Player", ""),
    SKIP: ("Passed over", ""),
    "date": ("Date", "date played dateplayed playedon gamedate playdate dateofgame when"),
    "game number": ("Game number", "gamenumber gameno gamenum gamenr gameid match matchnumber playid table"),
    "game": ("Game", "game gamename gametype gameplayed gametitle"),
    "player": ("Names", "player name playername person who players names"),
    "score": ("Scores", "score points total finalscore totalscore totalpoints pts scores final"),
    "won": ("Who won", "won winner winners win wonby iswinner winningteam whowon winnername result"),
    "team": ("Team", "team teamname teamnumber side partners partnership"),
    "round": ("Round", "round roundnumber roundno hand handnumber deal"),
    "rules": ("Rules", "rules"),
    "bot": ("Is a bot", "bot"),
    "with bots": ("With bots", "withbots"),
    "ended early": ("Ended early", "endedearly"),
    "lowest wins": ("Lowest wins", "lowestwins"),
    "note": ("Note", ""),
}
ROLES = {role: name for role, (name, _) in _ROLES.items()}
ROLE_OF_HEADING = {word: role for role, (_, words) in _ROLES.items() for word in words.split()}
_EXPORTED = set(map(cells.normalized, HEADINGS))
_ANOTHER_SIZE = "Its numbers are of another size than the others."
_GAME_NUMBER = re.compile(r"(?i)(game|match|no|number|[ .#])*\d{1,6}([.,]0*|st|nd|rd|th)?")
# "Player 2" and "Score 2", where one row has a pair of columns for each player.
_NUMBERED_PLAYER = re.compile(r"(player|name|team|p)(\d\d?|[a-h])(name)?")
_NUMBERED_SCORE = re.compile(r"(score|points)(\d\d?|[a-h])|(player|team|p)(\d\d?|[a-h])(score|points)")
_SCORE_WORD = re.compile(r"(?i)^(score|points)[\s_:(-]+|(['’]s)?[\s_(-]+(scores?|points|pts|total)\)?$")
_NOBODY = re.compile(r"number|notes?|comments?|remarks|location|venue|occasion|total|minutes|year")
_OTHER_PLAYER = re.compile(r"(partner|teammate|opponent|with|vs|versus|against)s?|(player|name)\d")
_WIN_MARKS = ("won", "win", "winner", "lost", "🏆", "✓", "✔", "★")
# Words that seldom name a person, though somebody is called Day or Best.
_SELDOM_A_NAME = re.compile(
    r"(?i)\b(no|nr|num|number|id|index|row|year|month|week|day|night|season|time|minutes|mins|hours|duration|"
    r"length|totals?|sum|combined|average|avg|mean|margin|diff|difference|spread|lead|high|highest|low|lowest|"
    r"best|winning|target|goal|wins?|rank|place|position|count|players|games?|match|table|side|rounds?|hands?|"
    r"deal|cards|tricks|turns|where|dealer|pot|scores?|points|final|both|gap|result|team)\b|\d|^\W*$"
)


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    word: str  # the heading, normalized
    field: str  # the same for the same heading on every sheet
    filled: dict[int, str]  # its cells that are not empty, by line
    role: str | None = None
    doubt: str = ""  # a question, with {} for the column, to which a yes gives it its role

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
        return {at: score for at, cell in self.filled.items() if (score := cells.score_in(cell)) is not None}

    @cached_property
    def size(self) -> float:
        return median_low([*map(abs, self.scores.values())] or [0])

    @cached_property
    def seldom_a_name(self) -> bool:
        return bool(_NOBODY.fullmatch(self.word) or _SELDOM_A_NAME.search(self.player.replace("_", " ")))

    @cached_property
    def may_hold_scores(self) -> bool:
        """Some people write "won" in place of the winner's score."""
        return any(cells.may_be_score(cell) or cell.casefold() in _WIN_MARKS for cell in self.filled.values())

    @cached_property
    def names_a_game(self) -> bool:
        return any(map(cells.game_titled, self.filled.values()))

    def mostly(self, test: Callable[[str], object]) -> bool:
        sample = list(islice(self.filled.values(), 200))
        return bool(sample) and 2 * sum(map(bool, map(test, sample))) >= len(sample)


class Columns(list[Column]):
    def having(self, role: str | None) -> list[Column]:
        return [column for column in self if column.role == role]

    def are_an_export(self) -> bool:
        return {column.word for column in self} >= _EXPORTED

    def find_roles(self) -> None:
        """Of those that no answer has given one: by the heading, and then by the cells."""
        for column in self.having(None) if self.are_an_export() else ():
            if column.word in _EXPORTED:
                column.role = ROLE_OF_HEADING.get(column.word, "note")
        self._read_headings()
        for role, test in (("date", _is_date), ("game", cells.game_titled)):
            if not self.having(role) and (found := [one for one in self.having(None) if one.mostly(test)]):
                max(found, key=lambda one: role in one.word).role = role
        # Most of its rows may be of other games.
        for column in self.having(None):
            if not self.having("game") and not column.scores and column.names_a_game:
                column.role, column.doubt = "game", "Does the column {} say which game was played?"
        if not self.having("player") and not self.having(OWN_SCORES):
            self._find_names()
        if self.having("player"):
            self._find_scores()
        else:
            self._find_players()
        for column in self.having(None):
            column.role = SKIP

    def _read_headings(self) -> None:
        names = [one for one in self if _NUMBERED_PLAYER.fullmatch(one.word) and not one.scores]
        scores = [one for one in self if _NUMBERED_SCORE.fullmatch(one.word)]
        for column in names + scores if len(names) == len(scores) > 1 else ():
            column.role = column.role or ("player" if column in names else "score")
        for word, role in ROLE_OF_HEADING.items():
            # Without a column of names, Total is nobody's score, and Team may be the names.
            if self.having(role) or (role in ("score", "team") and not self.having("player")):
                continue
            for column in (one for one in self.having(None) if one.word == word and _fits(one, role)):
                if role == "game" and column.mostly(_GAME_NUMBER.fullmatch) and not column.names_a_game:
                    column.role = SKIP if self.having("game number") else "game number"
                else:
                    column.role = role

    def _find_names(self) -> None:
        """Words beside a Score column, or that differ within a date, may be the names."""
        numbers, headings = [one for one in self.having(None) if one.scores], {one.word for one in self}
        headed = any(ROLE_OF_HEADING.get(one.word) == "score" and one.word != "total" for one in numbers)
        for column in self.having(None):
            words = {cells.normalized(cell) for cell in column.filled.values() if not cells.is_absent(cell)}
            if column.may_hold_scores or _NOBODY.fullmatch(column.word) or words <= headings:
                continue
            if headed or len(numbers) == 1 or self._differs_within_dates(column):
                column.role, column.doubt = "player", "Are the players’ names in the column {}?"
                self._read_headings()
                break

    def _find_scores(self) -> None:
        """Beside a column of names, others are passed over unless they could change who won."""
        numbers = sorted((one for one in self.having(None) if one.scores), key=lambda one: -one.size)
        if numbers and not self.having("score"):
            numbers[0].role, numbers[0].doubt = "score", "Are the scores in the column {}?"
        usual = max((one.size for one in self.having("score")), default=0)
        for column in (one for one in self.having(None) if one.filled):
            as_large = 3 * column.size > usual and not column.seldom_a_name
            if column.scores and (as_large or ROLE_OF_HEADING.get(column.word) == "score"):
                column.role, column.doubt = "score", "Does {} hold final scores too, or instead?"
            elif _OTHER_PLAYER.fullmatch(column.word):
                column.role, column.doubt = "player", "Does {} name more players of the game?"
            elif column.word == "time" and self._differs_within_dates(column):
                column.role, column.doubt = "game number", "Does {} tell the games of one date apart?"

    def _differs_within_dates(self, column: Column) -> bool:
        days = next((one.filled for one in self.having("date")), {})
        per_day = Counter(day for day, _ in {(days.get(line), cell) for line, cell in column.filled.items()})
        return 2 * sum(times > 1 for times in per_day.values()) >= len(per_day)

    def _find_players(self) -> None:
        """A column of numbers is passed over only if both its heading and its cells speak against it."""
        unread = [one for one in self.having(None) if not _NOBODY.fullmatch(one.word)]
        numbers = [one for one in unread if one.may_hold_scores and not one.mostly(_is_date)]
        likely = [one for one in numbers if not one.seldom_a_name] + self.having(OWN_SCORES) or numbers
        for column in numbers:
            others = [one for one in likely if one is not column]
            against = _against_cells(column, rivals := [one for one in others if one.scores][:MOST_PLAYERS])
            is_plain = against and column.seldom_a_name
            column.role = (
                SKIP
                if is_plain and not (against == _ANOTHER_SIZE and _wins_some(column, rivals))
                else OWN_SCORES
            )
            if column.seldom_a_name or any(one.player in column.heading.split() for one in others):
                against = against or "The heading may not be a name."
            if against and column.role == OWN_SCORES:
                column.doubt = f"Is {{}} a player? {against}"
        players = {cells.normalized(one.player) for one in self.having(OWN_SCORES)}
        for column in (one for one in self.having(None) if not one.seldom_a_name):
            if not self.having("won") and column.mostly(lambda cell: cells.normalized(cell) in players):
                column.role, column.doubt = "won", "Does the column {} say who won?"


def _is_date(cell: str) -> bool:
    with suppress(ValueError):
        return cells.score_in(cell) is None and bool(read_date(cell, date.max))
    return False


def _fits(column: Column, role: str) -> bool:
    """A column headed Players may count them, and one headed Win or Hand may be a person's."""
    if column.word == "players":
        return not column.scores
    if column.word in ("win", "result", "hand", "deal", "side"):
        return max(column.scores.values(), default=0) <= 20
    return bool(column.filled) or role != "game"


def _wins_some(column: Column, players: list[Column]) -> bool:
    """But not all, as a player does."""
    tops = {all(score > one.scores.get(at, 0) for one in players) for at, score in column.scores.items()}
    return len(tops) == 2


def _against_cells(column: Column, players: list[Column]) -> str:
    """Why these do not look like a player's scores, beside those of the likely players."""
    own, sizes = dict(islice(column.scores.items(), 200)), [one.size for one in players]
    if not own:
        return "It has no plain scores."
    steps = {later - earlier for earlier, later in pairwise(own.values())}
    if players[1:] and len(own) > 2 and steps in ({0}, {1}):
        return "Its numbers only count up, or never change."
    # In a game or two, anyone can score far below or above the rest.
    far = 10 if len(own) > 2 else 200
    if players[1:] and (0 < far * column.size < median_low(sizes) or 0 < far * max(sizes) < column.size):
        return _ANOTHER_SIZE
    sums = repeats = 0
    for line, score in own.items():
        others = [one.scores[line] for one in players if line in one.scores]
        to_the_left = [one.scores[line] for one in players if line in one.scores and one.index < column.index]
        # Partners share the highest score or the lowest.
        if others[1:] and min(Counter([score, *others]).values()) == 1:
            sums += score == sum(others) or (len(to_the_left) > 1 and score == sum(to_the_left))
            repeats += score in (max(others), min(others), round(sum(others) / len(others)))
    # A sum may have slips, and a single row can tie by chance.
    if 2 * sums > len(own):
        return "It is the sum of other scores."
    return "It is the highest, lowest or average of the other scores." if repeats == len(own) > 1 else ""
