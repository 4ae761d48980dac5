"""Groups a CSV's rows into games, and raises an exception where the file is ambiguous."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal, TypeVar

from gamenight.family.imports.csv_rows import BadRows, CsvRow, RowFault
from gamenight.family.imports.dates import DateOrder, check_past
from gamenight.games import GAMES
from gamenight.games.names import spelling_of
from gamenight.games.sheet import Sides
from gamenight.games.words import quoted
from gamenight.store.results import Placing, Result

K = TypeVar("K", bound=Hashable)
# What it means when a name comes twice on one date: another game, or another round to add on.
RepeatsAre = Literal["games", "rounds"]

MOST_PLAYERS = 24  # more than a table seats, because players come and go on a scorepad


@dataclass(frozen=True)
class ImportChoices:
    """How to read a file that is ambiguous, as chosen by the person who imports it."""

    order: DateOrder | None = None
    repeats: RepeatsAre | None = None


@dataclass(frozen=True)
class RepeatedName:
    day: date
    game: str
    row: CsvRow  # the first that repeats a name


class AmbiguousDates(Exception):
    def __init__(self, row: CsvRow) -> None:
        self.row = row


class AmbiguousRepeats(Exception):
    def __init__(self, repeats: list[RepeatedName]) -> None:
        self.repeats = repeats


def _bad(row: CsvRow, reason: str) -> BadRows:
    return BadRows([RowFault(row.line, reason)])


def _grouped(rows: Iterable[CsvRow], key: Callable[[CsvRow], K]) -> dict[K, list[CsvRow]]:
    groups: dict[K, list[CsvRow]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def group_into_games(rows: list[CsvRow], choices: ImportChoices, today: date) -> list[Result]:
    """Oldest first, and within a day in the file's order."""
    order = _date_order(rows, choices.order)
    days = _grouped(rows, lambda row: (row.dates[order].date(), row.game, row.number))
    results, faults, repeated = [], [], []
    for (day, game, number), same_day in days.items():
        for same_time in [same_day] if number else _by_time(same_day, order):
            repeat = _first_repeat(same_time)
            try:
                _check_day(same_time[0], day, today)
                if repeat is None:
                    games = [same_time]
                elif choices.repeats is None:
                    repeated.append(RepeatedName(day, game, repeat))
                    continue
                else:
                    games = (
                        _split_into_games(same_time)
                        if choices.repeats == "games"
                        else [_sum_rounds(same_time)]
                    )
                results += [_result(one, one[0].dates[order]) for one in games]
            except BadRows as bad:
                faults += bad.faults
    if faults:
        raise BadRows(faults)
    if repeated:
        raise AmbiguousRepeats(repeated)
    return sorted(results, key=lambda result: result.played)


def _date_order(rows: list[CsvRow], chosen: DateOrder | None) -> DateOrder:
    """One date like 25/03/2024 settles it for the whole file."""
    unambiguous = {next(iter(row.dates)): row for row in reversed(rows) if len(row.dates) == 1}
    if len(unambiguous) == 2:
        (order, first), (other, row) = sorted(unambiguous.items(), key=lambda entry: entry[1].line)
        raise _bad(
            row,
            f"The date {quoted(row.date_text)} has the {other} first, but {quoted(first.date_text)} on line "
            f"{first.line} has the {order} first. Write them all one way.",
        )
    if unambiguous:
        return next(iter(unambiguous))
    unclear = next((row for row in rows if row.dates["day"] != row.dates["month"]), None)
    if unclear and chosen is None:
        raise AmbiguousDates(unclear)
    return chosen or "day"


def _check_day(row: CsvRow, day: date, today: date) -> None:
    try:
        check_past(day, today, row.exported)
    except ValueError as error:
        raise _bad(row, f"The date {quoted(row.date_text)} {error}.") from None


def _by_time(rows: list[CsvRow], order: DateOrder) -> list[list[CsvRow]]:
    """Splits a day's rows by time, unless a time has a single row: then they are just timestamps."""
    groups = list(_grouped(rows, lambda row: row.dates[order]).values())
    return groups if min(map(len, groups)) > 1 else [rows]


def _first_repeat(rows: list[CsvRow]) -> CsvRow | None:
    firsts: dict[str, CsvRow] = {}
    return next((row for row in rows if firsts.setdefault(spelling_of(row.player), row) is not row), None)


def _by_player(rows: list[CsvRow]) -> list[list[CsvRow]]:
    return list(_grouped(rows, lambda row: spelling_of(row.player)).values())


def _split_into_games(rows: list[CsvRow]) -> list[list[CsvRow]]:
    """A game starts where a name comes again. In a file sorted by name, second rows are the second game."""
    games: list[dict[str, CsvRow]] = [{}]
    for row in rows:
        if spelling_of(row.player) in games[-1]:
            games.append({})
        games[-1][spelling_of(row.player)] = row
    players = _by_player(rows)
    if min(map(len, games)) == 1 and len(set(map(len, players))) == 1:
        return [list(game) for game in zip(*players, strict=True)]
    return [list(game.values()) for game in games]


def _sum_rounds(rows: list[CsvRow]) -> list[CsvRow]:
    totals = []
    for own in _by_player(rows):
        scores = [row.score for row in own if row.score is not None]
        totals.append(replace(own[0], score=sum(scores) if scores else None, won=False))
    return totals


def _result(rows: list[CsvRow], played: datetime) -> Result:
    first, game = rows[0], GAMES[rows[0].game]
    options = next(iter(game.presets.values()))
    if len(rows) > (MOST_PLAYERS if first.number else options.pad_sizes[-1]):
        raise _bad(
            first,
            f"{len(rows)} players are too many for one game of {game.title}. "
            "If that date holds several games, tell them apart in a column headed Game number.",
        )
    has_teams = any(len(options.sides(size)) < size for size in options.table_sizes)
    sides = _teams(rows, options.sides(len(rows))) if has_teams else [[row] for row in rows]
    scores = [*map(_score_of, sides)]
    if len(sides) < 2:
        raise _bad(
            first,
            f"{first.player} has no opponent. The rows of one game need the same date, game and game number.",
        )
    marked = [any(row.won for row in side) for side in sides]
    won = marked if any(marked) else [score == max(scores) for score in scores]
    placings = {
        row.line: Placing(row.player, index, scores[index], won[index], row.bot)
        for index, side in enumerate(sides)
        for row in side
    }
    return Result(
        game=game.key,
        rules_name=first.rules,
        played=played,
        source="csv",
        placings=tuple(placings[row.line] for row in rows),
        with_bots=any(row.bot or row.with_bots for row in rows),
        ended_early=any(row.ended_early for row in rows),
    )


def _teams(rows: list[CsvRow], usual: Sides) -> list[list[CsvRow]]:
    if any(row.team for row in rows):
        return list(_grouped(rows, lambda row: row.team or row.line).values())
    # Partners share a score, so equal scores that fall into the usual teams are those teams.
    by_score = list(_grouped(rows, lambda row: row.score).values())
    return by_score if sorted(map(len, by_score)) == sorted(map(len, usual)) else [[row] for row in rows]


def _score_of(side: list[CsvRow]) -> int:
    scored = [(row, row.score) for row in side if row.score is not None]
    if not scored:
        raise _bad(side[0], "The score is missing.")
    first, score = scored[0]
    for row, own in scored:
        if own != score:
            raise _bad(
                row,
                f"{row.player} has {own:,} but their partner {first.player} has {score:,}. "
                "Give each partner the team’s total.",
            )
    return score
