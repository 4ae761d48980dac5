"""Gathering a CSV's rows into games, asking where the file can be read in two ways."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal, TypeVar

from gamenight.family.csv_rows import BadRows, Fault, Row
from gamenight.family.dates import Order, check_past
from gamenight.games import GAMES
from gamenight.games.names import spelling_of
from gamenight.games.sheet import Sides
from gamenight.games.words import quoted
from gamenight.store.results import Placing, Result

K = TypeVar("K", bound=Hashable)
# What it means when a name comes twice on one date: another game, or another round to add on.
Repeats = Literal["games", "rounds"]

MOST_PLAYERS = 24  # more than a table seats, because players come and go on a scorepad


@dataclass(frozen=True)
class Answers:
    order: Order | None = None
    repeats: Repeats | None = None


@dataclass(frozen=True)
class CrowdedDate:
    day: date
    game: str
    repeat: Row  # the first to bring a name again


class OrderNeeded(Exception):
    def __init__(self, row: Row) -> None:
        self.row = row


class RepeatsNeeded(Exception):
    def __init__(self, dates: list[CrowdedDate]) -> None:
        self.dates = dates


def _bad(row: Row, reason: str) -> BadRows:
    return BadRows([Fault(row.line, reason)])


def _grouped(rows: Iterable[Row], key: Callable[[Row], K]) -> dict[K, list[Row]]:
    groups: dict[K, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def gather(rows: list[Row], answers: Answers, today: date) -> list[Result]:
    """Oldest first, and within a day in the file's order."""
    order = _date_order(rows, answers.order)
    days = _grouped(rows, lambda row: (row.readings[order].date(), row.game, row.number))
    results, faults, crowded = [], [], []
    for (day, game, number), same_day in days.items():
        for sitting in [same_day] if number else _by_time(same_day, order):
            repeat = _first_repeat(sitting)
            try:
                _check_day(sitting[0], day, today)
                if repeat is None:
                    games = [sitting]
                elif answers.repeats is None:
                    crowded.append(CrowdedDate(day, game, repeat))
                    continue
                else:
                    games = _apart(sitting) if answers.repeats == "games" else [_added_up(sitting)]
                results += [_result(one, one[0].readings[order]) for one in games]
            except BadRows as bad:
                faults += bad.faults
    if faults:
        raise BadRows(faults)
    if crowded:
        raise RepeatsNeeded(crowded)
    return sorted(results, key=lambda result: result.played)


def _date_order(rows: list[Row], answer: Order | None) -> Order:
    """One date like 25/03/2024 settles it for the whole file."""
    telling = {next(iter(row.readings)): row for row in reversed(rows) if len(row.readings) == 1}
    if len(telling) == 2:
        (order, first), (other, row) = sorted(telling.items(), key=lambda entry: entry[1].line)
        raise _bad(
            row,
            f"The date {quoted(row.date)} has the {other} first, but {quoted(first.date)} on line "
            f"{first.line} has the {order} first. Write them all one way.",
        )
    if telling:
        return next(iter(telling))
    unclear = next((row for row in rows if row.readings["day"] != row.readings["month"]), None)
    if unclear and answer is None:
        raise OrderNeeded(unclear)
    return answer or "day"


def _check_day(row: Row, day: date, today: date) -> None:
    try:
        check_past(day, today)
    except ValueError as error:
        raise _bad(row, f"The date {quoted(row.date)} {error}.") from None


def _by_time(rows: list[Row], order: Order) -> list[list[Row]]:
    """Times tell games apart, unless they only say when each row was typed."""
    sittings = list(_grouped(rows, lambda row: row.readings[order]).values())
    return sittings if min(map(len, sittings)) > 1 else [rows]


def _first_repeat(rows: list[Row]) -> Row | None:
    firsts: dict[str, Row] = {}
    return next((row for row in rows if firsts.setdefault(spelling_of(row.player), row) is not row), None)


def _by_player(rows: list[Row]) -> list[list[Row]]:
    return list(_grouped(rows, lambda row: spelling_of(row.player)).values())


def _apart(rows: list[Row]) -> list[list[Row]]:
    """A game starts where a name comes again. In a file sorted by name, second rows are the second game."""
    games: list[dict[str, Row]] = [{}]
    for row in rows:
        if spelling_of(row.player) in games[-1]:
            games.append({})
        games[-1][spelling_of(row.player)] = row
    players = _by_player(rows)
    if min(map(len, games)) == 1 and len(set(map(len, players))) == 1:
        return [list(game) for game in zip(*players, strict=True)]
    return [list(game.values()) for game in games]


def _added_up(rows: list[Row]) -> list[Row]:
    totals = []
    for own in _by_player(rows):
        scores = [row.score for row in own if row.score is not None]
        totals.append(replace(own[0], score=sum(scores) if scores else None, won=False))
    return totals


def _result(rows: list[Row], played: datetime) -> Result:
    first, game = rows[0], GAMES[rows[0].game]
    options = next(iter(game.presets.values()))
    if len(rows) > (MOST_PLAYERS if first.number else options.table_sizes[-1]):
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


def _teams(rows: list[Row], usual: Sides) -> list[list[Row]]:
    if any(row.team for row in rows):
        return list(_grouped(rows, lambda row: row.team or row.line).values())
    # Partners share a score, so equal scores that fall into the usual teams are those teams.
    level = list(_grouped(rows, lambda row: row.score).values())
    return level if sorted(map(len, level)) == sorted(map(len, usual)) else [[row] for row in rows]


def _score_of(side: list[Row]) -> int:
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
