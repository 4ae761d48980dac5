"""Reading stored results."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, false, func, select

from gamenight.engine.errors import NotFound
from gamenight.engine.game import TITLE_MARK
from gamenight.engine.registry import GAMES, is_game
from gamenight.engine.sheet import Sheet
from gamenight.history.results import Source
from gamenight.people.people import People
from gamenight.storage.schema import LARGEST_ID, placings, results

_NOT_WITHDRAWN = results.c.withdrawn == false()
_SHEET = TypeAdapter(Sheet)


class Player(NamedTuple):
    person: int | None  # after any merges. None for a bot.
    name: str  # their current name
    played_as: str
    seat: int
    side: int
    score: int
    won: bool
    stats: dict[str, int]
    against: str | None  # the level of bot that this game counts against
    badge: int = 0
    lowest_wins: bool = False  # in this game


def finish(player: Player) -> tuple[bool, int]:
    """The sort key for finishing order. Wins outrank scores: there are tie-breaks, and players leave."""
    return not player.won, player.score if player.lowest_wins else -player.score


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
    lowest_wins: bool
    note: str
    players: tuple[Player, ...]  # by seat

    def sides(self) -> list[list[Player]]:
        """In the order of the score sheet's columns."""
        numbers = sorted({player.side for player in self.players})
        return [[player for player in self.players if player.side == side] for side in numbers]

    def finishing_order(self) -> list[list[Player]]:
        return sorted(self.sides(), key=lambda side: finish(side[0]))

    @cached_property
    def best_seats(self) -> dict[int, Player]:
        """By person, in finishing order. After a merge one can hold two seats, and only the better counts."""
        seats: dict[int, Player] = {}
        for player in sorted(self.players, key=finish):
            if player.person is not None:
                seats.setdefault(player.person, player)
        return seats


_GAME_COLUMNS = [results.c[name] for name in PastGame.__annotations__ if name != "players"]
_SEAT_COLUMNS = [placings.c[name] for name in ("result", "person", "name", *Player._fields[3:-2])]


def _read(connection: Connection, *conditions: ColumnElement[bool]) -> list[PastGame]:
    """Oldest first."""
    people, players = People(connection), defaultdict[int, list[Player]](list)
    seats = select(*_SEAT_COLUMNS, results.c.lowest_wins).join_from(placings, results).where(*conditions)
    for key, person, written, *rest, lowest_wins in connection.execute(
        seats.order_by(placings.c.result, placings.c.seat)
    ):
        person, name, badge = (None, written, 0) if person is None else people[person][:3]
        players[key].append(Player._make((person, name, written, *rest, badge, lowest_wins)))
    games = select(*_GAME_COLUMNS).where(*conditions).order_by(results.c.played, results.c.id)
    return [PastGame(**game._asdict(), players=tuple(players[game.id])) for game in connection.execute(games)]


def every_game(connection: Connection) -> list[PastGame]:
    """Includes deleted games."""
    return _read(connection, _NOT_WITHDRAWN, results.c.game.in_(GAMES) | results.c.game.contains(TITLE_MARK))


def first_versions(connection: Connection) -> dict[int, PastGame]:
    """What each result that has been fixed said at first, by its id."""
    query = select(func.min(results.c.id), results.c.version_of).where(results.c.version_of.is_not(None))
    fixed = dict(connection.execute(query.group_by(results.c.version_of)).all())
    return {fixed[past.id]: past for past in _read(connection, results.c.id.in_(fixed))}


def games_at_tables(
    connection: Connection, codes: Collection[str], ids: Collection[int] = ()
) -> list[PastGame]:
    """And those with these ids. Includes deleted games."""
    return _read(connection, results.c.code.in_(codes) | results.c.id.in_(ids), _NOT_WITHDRAWN)


def past_game(connection: Connection, key: int) -> PastGame:
    found = _read(connection, results.c.id == key, _NOT_WITHDRAWN) if 0 < key <= LARGEST_ID else []
    if not found or not is_game(found[0].game):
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


def sheet_of(connection: Connection, key: int) -> Sheet | None:
    sheet = connection.scalar(select(results.c.sheet).where(results.c.id == key))
    return None if sheet is None else _SHEET.validate_python(sheet)
