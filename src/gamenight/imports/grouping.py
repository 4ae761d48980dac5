"""Puts a file's scores together as games, and asks where that can be done in more than one way."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from gamenight.engine.names import spelling_of
from gamenight.engine.registry import GAMES
from gamenight.imports.dates import Readings
from gamenight.imports.reading import Place, Reading

K = TypeVar("K", bound=Hashable)


@dataclass(slots=True)
class ScoreRow:
    """One score in one game, which is what every kind of file is read into."""

    place: Place
    date_text: str
    dates: Readings
    game: str
    player: str  # as written
    names: tuple[str, ...]  # two for "Ann & Ben"
    score: int | None  # a partner's may be left empty
    block: int = 0  # the same for rows with no blank row between them
    whole_line: bool = False  # its line holds everyone's score
    is_round: bool = False  # its file has a column for the round
    number: str = ""
    team: str = ""
    winner: str = ""  # yes or no, or the name of a player or a team
    rules: str = ""
    bot: bool = False
    with_bots: bool = False
    ended_early: bool = False
    exported: bool = False  # its file has every column that the export writes
    doubt: str = ""


Rows = list[ScoreRow]


@cache
def has_partners(game: str) -> bool:
    options = GAMES[game].rules().options
    return any(len(options.sides(size)) < size for size in options.table_sizes)


def grouped(rows: Iterable[ScoreRow], key: Callable[[ScoreRow], K]) -> list[Rows]:
    groups: dict[K, Rows] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return list(groups.values())


def group_into_games(rows: Rows, order: str, reading: Reading) -> list[Rows]:
    games: list[Rows] = []
    for day in grouped(rows, lambda row: (row.place.sheet, row.dates[order].date(), row.game, row.number)):
        for same_time in [day] if day[0].number else _by_time(day, order):
            blocks = _blocks(same_time)
            if same_time[0].whole_line:
                separate = grouped(same_time, lambda row: row.place.line)
            else:
                separate = [game for block in blocks for game in _split_where_names_repeat(block)]
            if len(separate) > 1 and _ask_repeats(separate[1][0], reading) == "rounds":
                games += map(_sum_rounds, blocks if all(map(_has_whole_rounds, blocks)) else [same_time])
            else:
                games += separate
    return games


def _ask_repeats(second: ScoreRow, reading: Reading) -> str:
    # A line with everyone's score is a game, unless the file numbers it as part of one.
    plainly_games = second.whole_line and not second.is_round and not second.number
    text = f"{second.place.capitalized} has more scores for the same date. What are they?"
    options = {"games": "Separate games", "rounds": "One game, added up"}
    return reading.ask("repeats", text, options, "games" if plainly_games else None)


def _by_time(rows: Rows, order: str) -> list[Rows]:
    """Splits a day's rows by time, unless a time has a single row: then they are just timestamps."""
    groups = grouped(rows, lambda row: row.dates[order])
    return groups if min(map(len, groups)) > 1 else [rows]


def _blocks(rows: Rows) -> list[Rows]:
    """Splits a day's rows at blank rows, but only if every part could be a game, or several."""
    blocks = grouped(rows, lambda row: row.block)
    if len(blocks) == 1 or (rows[0].number and not _first_repeat(rows)):
        return [rows]
    games = (game for block in blocks for game in _split_where_names_repeat(block))
    return blocks if all(map(_has_opponents, games)) else [rows]


def _has_opponents(rows: Rows) -> bool:
    if not has_partners(rows[0].game):
        return len(rows) > 1
    if any(row.team for row in rows):
        return len({row.team for row in rows}) > 1
    return len({row.score for row in rows} - {None}) > 1


def _spellings(row: ScoreRow) -> frozenset[str]:
    return frozenset(map(spelling_of, row.names))


def _first_repeat(rows: Rows) -> ScoreRow | None:
    seen: set[str] = set()
    for row in rows:
        if not seen.isdisjoint(names := _spellings(row)):
            return row
        seen |= names
    return None


def _split_where_names_repeat(rows: Rows) -> list[Rows]:
    """In a file sorted by name, everyone's second row is the second game."""
    games: list[Rows] = [[]]
    seen: set[str] = set()
    for row in rows:
        if not seen.isdisjoint(names := _spellings(row)):
            games.append([])
            seen.clear()
        games[-1].append(row)
        seen |= names
    if len(games) > 1 and min(map(len, games)) == 1:
        players = grouped(rows, _spellings)
        if len(set(map(len, players))) == 1 and not _first_repeat([own[0] for own in players]):
            return [list(game) for game in zip(*players, strict=True)]
    return games


def _has_whole_rounds(rows: Rows) -> bool:
    counts = set(Counter(map(_spellings, rows)).values())
    return len(counts) == 1 and counts != {1}


def _sum_rounds(rows: Rows) -> Rows:
    players, totals = grouped(rows, _spellings), []
    uneven = "Not everyone has the same number of rounds." * (len(set(map(len, players))) > 1)
    # With several rounds, a mark of the winner may be for one round only.
    several = len(players) < len(rows)
    for own in players:
        scores = [row.score for row in own if row.score is not None]
        total = sum(scores) if scores else None
        totals.append(
            replace(
                own[0], score=total, winner="" if several else own[0].winner, doubt=own[0].doubt or uneven
            )
        )
    return totals
