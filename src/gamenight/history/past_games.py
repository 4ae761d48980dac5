"""Reading stored results."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, FromClause, Select, false, func, select, tuple_

from gamenight.engine.errors import NotFound
from gamenight.engine.registry import GAMES
from gamenight.engine.sheet import Sheet
from gamenight.history.checkpoints import Checkpoint
from gamenight.history.results import Source
from gamenight.storage.schema import LARGEST_ID, people, placings, results

_NOT_WITHDRAWN = results.c.withdrawn == false()
_IN_HISTORY = _NOT_WITHDRAWN & (results.c.deleted == false())


class Player(NamedTuple):
    person: int | None  # None for a bot
    name: str  # their current name
    played_as: str
    side: int
    score: int
    won: bool
    feats: dict[str, int]


@dataclass(frozen=True)
class PastGame:
    id: int
    code: str | None
    game: str
    rules_name: str
    played: datetime
    source: Source
    with_bots: bool
    ended_early: bool
    deleted: bool
    players: tuple[Player, ...]  # by seat

    def sides(self) -> list[list[Player]]:
        """In the order of the score sheet's columns."""
        numbers = sorted({player.side for player in self.players})
        return [[player for player in self.players if player.side == side] for side in numbers]

    def finishing_order(self) -> list[list[Player]]:
        return sorted(self.sides(), key=lambda side: finish(side[0]))


def finish(player: Player) -> tuple[bool, int]:
    """The sort key for finishing order. Wins outrank scores: there are tie-breaks, and players leave."""
    return not player.won, -player.score


@dataclass(frozen=True)
class Filter:
    game: str | None = None
    person: int | None = None
    deleted: bool = False
    first: date = date.min
    last: date = date.max

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        yield _NOT_WITHDRAWN
        yield results.c.deleted == self.deleted
        yield results.c.game.in_([self.game] if self.game else list(GAMES))
        yield played_on(self.first, self.last)
        if self.person is not None:
            yield _played_in(self.person)


def played_on(first: date, last: date) -> ColumnElement[bool]:
    return results.c.played.between(datetime.combine(first, time.min), datetime.combine(last, time.max))


def _played_in(person: int) -> ColumnElement[bool]:
    seats = placings.alias()
    return select(seats.c.result).where(seats.c.person == person, seats.c.result == results.c.id).exists()


def is_in_games(seat: FromClause, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """Adding 0 makes SQLite list the games once from their index, and not look up each one's long row."""
    return (seat.c.result + 0).in_(select(results.c.id).where(*conditions))


def is_best_seat(seat: FromClause) -> ColumnElement[bool]:
    """After a merge one person can hold two seats in a game, and only the better one counts."""
    second = placings.alias()
    same_person = (
        second.c.result == seat.c.result,
        second.c.person == seat.c.person,
        second.c.seat != seat.c.seat,
    )
    better = tuple_(second.c.won, second.c.score, seat.c.seat) > tuple_(
        seat.c.won, seat.c.score, second.c.seat
    )
    return ~select(second.c.seat).where(*same_person, better).exists()


_GAME_COLUMNS = [results.c[name] for name in PastGame.__annotations__ if name != "players"]
_PLAYER_COLUMNS = [
    placings.c.person,
    func.coalesce(people.c.name, placings.c.name),
    *(placings.c[name] for name in ("name", "side", "score", "won", "feats")),
]


def _read(connection: Connection, *conditions: ColumnElement[bool]) -> list[PastGame]:
    """Oldest first."""
    games = select(*_GAME_COLUMNS).where(*conditions).order_by(results.c.played, results.c.id)
    seats: Select[Any] = (
        select(placings.c.result, *_PLAYER_COLUMNS)
        .outerjoin_from(placings, people)
        .where(placings.c.result.in_(select(results.c.id).where(*conditions)))
        .order_by(placings.c.result, placings.c.seat)
    )
    players = {
        key: tuple(Player._make(row[1:]) for row in rows)
        for key, rows in groupby(connection.execute(seats), itemgetter(0))
    }
    return [PastGame(**game._asdict(), players=players[game.id]) for game in connection.execute(games)]


def count_games(connection: Connection, which: Filter) -> int:
    return connection.scalar(select(func.count()).select_from(results).where(*which.conditions())) or 0


def latest_games(connection: Connection, which: Filter, skip: int, limit: int) -> list[PastGame]:
    query = select(results.c.id).where(*which.conditions())
    latest = query.order_by(results.c.played.desc(), results.c.id.desc()).offset(skip).limit(limit)
    return _read(connection, results.c.id.in_(connection.scalars(latest).all()))[::-1]


def every_game(connection: Connection) -> list[PastGame]:
    return _read(connection, *Filter().conditions())


def games_between(connection: Connection, first: datetime, last: datetime) -> list[PastGame]:
    """Includes deleted games."""
    return _read(connection, _NOT_WITHDRAWN, results.c.played.between(first, last))


def counts_in_standings(game: str) -> ColumnElement[bool]:
    return _IN_HISTORY & (results.c.game == game) & (results.c.with_bots == false())


def family_games(connection: Connection, game: str, after: Checkpoint | None) -> list[PastGame]:
    conditions = [counts_in_standings(game)]
    if after:
        conditions.append(tuple_(results.c.played, results.c.id) > (after.played, after.result))
    return _read(connection, *conditions)


def family_games_on(connection: Connection, game: str, first: date, last: date) -> list[PastGame]:
    return _read(connection, counts_in_standings(game), played_on(first, last))


def days_played(connection: Connection, game: str, first: date, last: date) -> tuple[date, date] | None:
    """The first and last of these days on which a game counts in the standings."""
    query = select(results.c.played).where(counts_in_standings(game), played_on(first, last)).limit(1)
    ends = [connection.scalar(query.order_by(order)) for order in (results.c.played, results.c.played.desc())]
    return (ends[0].date(), ends[1].date()) if ends[0] and ends[1] else None


def games_at_tables(connection: Connection, codes: Collection[str]) -> list[PastGame]:
    """Includes deleted games."""
    return _read(connection, results.c.code.in_(codes), _NOT_WITHDRAWN)


def past_game(connection: Connection, key: int) -> PastGame:
    found = _read(connection, results.c.id == key, _NOT_WITHDRAWN) if 0 < key <= LARGEST_ID else []
    if not found or found[0].game not in GAMES:
        raise NotFound("That game is not in the history. Its scorepad may have been opened again.")
    return found[0]


def earlier_versions(connection: Connection, past: PastGame) -> list[PastGame]:
    """What it said before each fix, the latest first. Each is there once, and what it says now is not."""
    versions = sorted(_read(connection, results.c.version_of == past.id), key=lambda one: -one.id)
    distinct: dict[object, PastGame] = {}
    for one in (past, *versions):
        seats = tuple((player.name, player.side, player.score, player.won) for player in one.players)
        distinct.setdefault((one.played, seats), one)
    return list(distinct.values())[1:]


def result_id_of_table(connection: Connection, code: str) -> int:
    key = connection.scalar(select(results.c.id).where(results.c.code == code, _NOT_WITHDRAWN))
    if key is None:
        raise NotFound("No finished game was played at that table.")
    return int(key)


_SHEET = TypeAdapter(Sheet)


def sheet_of(connection: Connection, key: int) -> Sheet | None:
    sheet = connection.scalar(select(results.c.sheet).where(results.c.id == key))
    if sheet is None:
        return None
    return _SHEET.validate_python(sheet)


def games_by_person(connection: Connection) -> Counter[int]:
    # Few games are hidden, so it is quicker to leave those out than to look up each of the others.
    hidden = select(results.c.id).where(~_IN_HISTORY)
    query = select(placings.c.person, func.count(placings.c.result.distinct()))
    query = query.where(placings.c.result.not_in(hidden)).group_by(placings.c.person)
    return Counter({person: games for person, games in connection.execute(query) if person})


def games_together(connection: Connection, persons: Collection[int]) -> int:
    query = select(func.count()).select_from(results).where(_IN_HISTORY, *map(_played_in, persons))
    return connection.scalar(query) or 0


def most_played(connection: Connection, person: int) -> str:
    """The game that the person has played most, with or without bots."""
    own = (results.c.id + 0).in_(select(placings.c.result).where(placings.c.person == person))
    query = select(*(func.count().filter(results.c.game == game) for game in GAMES)).where(_IN_HISTORY, own)
    games = dict(zip(GAMES, connection.execute(query).one(), strict=True))
    return max(GAMES, key=games.__getitem__)
