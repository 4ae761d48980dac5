"""Puts a file's scores together as games, and asks where that can be done in more than one way."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from gamenight.engine.names import spelling_of
from gamenight.engine.registry import GAMES
from gamenight.imports.dates import Dated
from gamenight.imports.grid import Place
from gamenight.imports.reading import Reading


@dataclass(slots=True)
class ScoreRow:
    """One score in one game, which is what every kind of file is read into."""

    place: Place
    date: Dated
    game: str
    player: str  # as written
    names: tuple[str, ...]  # two for "Ann & Ben"
    score: int | None  # a partner's may be left empty
    whole_line: bool  # its line holds everyone's score
    number: str
    team: str
    winner: str  # yes or no, or the name of a player or a team
    block: int = 0  # the same for rows with no blank row between them
    rules: str = ""
    note: str = ""
    lowest_wins: bool = False
    flags: Collection[str] = ()  # "round", "bot", "with bots", "ended early"
    exported: bool = False  # its file has every column that the first release's export wrote


Rows = list[ScoreRow]


@cache
def has_partners(game: str) -> bool:
    options = GAMES[game].rules().options
    return any(len(options.sides(size)) < size for size in options.table_sizes)


def grouped(rows: Iterable[ScoreRow], key: Callable[[ScoreRow], Hashable]) -> list[Rows]:
    groups: dict[Hashable, Rows] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return list(groups.values())


def group_into_games(rows: Rows, order: str, reading: Reading) -> list[Rows]:
    games: list[Rows] = []
    for day in grouped(
        rows, lambda row: (row.place.sheet, row.date.read[order].date(), row.game, row.number)
    ):
        by_time = grouped(day, lambda row: row.date.read[order])
        # If a time has a single row, the times only say when the rows were typed.
        for together in by_time if min(map(len, by_time)) > 1 and not day[0].number else [day]:
            games += _games_at_one_time(together, reading)
    return games


def _games_at_one_time(rows: Rows, reading: Reading) -> list[Rows]:
    blocks = grouped(rows, lambda row: row.block)
    separate = [game for block in blocks for game in _split(block)]
    # Blank rows count only if every part could be a game.
    if blocks[1:] and not all(map(_has_opponents, separate)):
        blocks, separate = [rows], _split(rows)
    if len(separate) == 1:
        return separate
    second = separate[1][0]
    # A line with everyone's score is a game, unless the file numbers it as part of one.
    plainly_games = second.whole_line and "round" not in second.flags and not second.number
    text = f"{second.place.capitalized} has more scores for the same date. What are they?"
    options = {"games": "Separate games", "rounds": "One game, added up"}
    if reading.ask("repeats", text, options, "games" if plainly_games else None) == "games":
        return separate
    return [*map(_sum_rounds, blocks if all(map(_has_whole_rounds, blocks)) else [rows])]


def _has_opponents(rows: Rows) -> bool:
    if has_partners(rows[0].game):
        return len({row.team or row.score for row in rows} - {None}) > 1
    return len(rows) > 1


def _spellings(row: ScoreRow) -> frozenset[str]:
    return frozenset(map(spelling_of, row.names))


def _split(rows: Rows) -> list[Rows]:
    """A game ends with its line, or where a name comes again."""
    if rows[0].whole_line:
        return grouped(rows, lambda row: row.place.line)
    games: list[Rows] = [[]]
    seen: set[str] = set()
    for row in rows:
        if not seen.isdisjoint(names := _spellings(row)):
            games.append([])
            seen.clear()
        games[-1].append(row)
        seen |= names
    # In a file sorted by name, everyone's second row is the second game.
    if min(map(len, games)) == 1 and _has_whole_rounds(rows):
        return [list(game) for game in zip(*grouped(rows, _spellings), strict=True)]
    return games


def _has_whole_rounds(rows: Rows) -> bool:
    counts = set(Counter(map(_spellings, rows)).values())
    return len(counts) == 1 and counts != {1}


def _sum_rounds(rows: Rows) -> Rows:
    totals = []
    for own in grouped(rows, _spellings):
        scores = [row.score for row in own if row.score is not None]
        # With several rounds, a mark of the winner may be for one round only.
        winner = "" if own[1:] else own[0].winner
        totals.append(replace(own[0], score=sum(scores) if scores else None, winner=winner))
    return totals
