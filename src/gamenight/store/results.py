"""Finished games. Each keeps its final score sheet, so history never replays old moves."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, delete, insert, select, update

from gamenight.games.sheet import Sheet
from gamenight.store.people import person_called
from gamenight.store.schema import placings, results

Source = Literal["online", "pad", "record", "csv"]


@dataclass(frozen=True)
class Placing:
    name: str
    side: int
    score: int
    won: bool
    bot: bool = False
    feats: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Result:
    game: str
    rules_name: str
    played: datetime  # local time
    source: Source
    placings: tuple[Placing, ...]  # by seat
    with_bots: bool = False
    ended_early: bool = False
    sheet: Sheet | None = None
    code: str | None = None  # of its table, if it has one
    fingerprint: str | None = None  # the same for the same game, so that importing it again adds nothing


def save_result(connection: Connection, result: Result) -> int:
    """Store a result. A corrected scorepad's replaces its earlier one, and keeps its date."""
    columns = {
        "with_bots": result.with_bots,
        "ended_early": result.ended_early,
        "sheet": result.sheet and asdict(result.sheet),
    }
    key = result.code and connection.scalar(select(results.c.id).where(results.c.code == result.code))
    if key:
        connection.execute(update(results).where(results.c.id == key).values(columns))
        connection.execute(delete(placings).where(placings.c.result == key))
    else:
        # Two tables can, by chance, play the very same short game.
        taken = result.fingerprint and has_fingerprint(connection, result.fingerprint)
        new = insert(results).values(
            code=result.code,
            fingerprint=None if taken else result.fingerprint,
            game=result.game,
            rules_name=result.rules_name,
            played=result.played,
            source=result.source,
            deleted=False,
            **columns,
        )
        key = connection.execute(new.returning(results.c.id)).scalar_one()
    rows = [
        {
            "result": key,
            "seat": seat,
            "side": placing.side,
            "person": None if placing.bot else person_called(connection, placing.name),
            "name": placing.name,
            "score": placing.score,
            "won": placing.won,
            "feats": placing.feats,
        }
        for seat, placing in enumerate(result.placings)
    ]
    connection.execute(insert(placings), rows)
    return int(key)


def withdraw_result(connection: Connection, code: str) -> None:
    """A scorepad's game is no longer over."""
    key = connection.scalar(select(results.c.id).where(results.c.code == code))
    connection.execute(delete(placings).where(placings.c.result == key))
    connection.execute(delete(results).where(results.c.id == key))


def has_fingerprint(connection: Connection, fingerprint: str) -> bool:
    return connection.scalar(select(results.c.id).where(results.c.fingerprint == fingerprint)) is not None
