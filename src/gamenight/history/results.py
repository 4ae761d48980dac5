"""Finished games. Each keeps its final score sheet, so history never replays old moves."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cache, partial
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from gamenight import clock
from gamenight.engine.errors import Refused, Stale
from gamenight.engine.names import DIRECTION_OVERRIDES
from gamenight.engine.sheet import LARGEST_SCORE, Sheet
from gamenight.people.people import find_or_add_person
from gamenight.storage.schema import placings, results, reviews_due

# "csv" is any spreadsheet, and "pocket" any game that was sent home from the pocket edition.
Source = Literal["online", "pad", "record", "csv", "bgstats", "paper", "pocket"]
IMPORTED: tuple[Source, ...] = ("csv", "bgstats")
WITHOUT_TABLE: tuple[Source, ...] = (*IMPORTED, "paper")  # such a result can be fixed or replaced by itself
WITH_MOVES: tuple[Source, ...] = ("online", "record")
NO_LEVEL = "other"  # a game with bots that counts against none of their levels
FIRST_YEAR = 1900
LONGEST_NOTE = 140
MOST_PLAYERS = 24  # more than a table seats, because players come and go on a scorepad


@dataclass(frozen=True)
class Placing:
    name: str
    side: int
    score: int
    won: bool
    bot: bool = False
    stats: dict[str, int] = field(default_factory=dict)
    against: str | None = None  # the level of bot that this counts against
    person: int | None = None  # left out, it is whoever has the name now


@dataclass(frozen=True)
class Result:
    game: str
    rules_name: str
    played: datetime  # local time
    source: Source
    placings: tuple[Placing, ...]  # by seat
    with_bots: bool = False
    ended_early: bool = False
    lowest_wins: bool = False
    note: str = ""  # stored with a new result. After that, only `set_note` changes it.
    sheet: Sheet | None = None
    code: str | None = None  # of its table, if it has one
    fingerprint: str | None = None  # the same for the same game, so that importing it again adds nothing


def save_result(connection: Connection, result: Result) -> int:
    """Store a result. A corrected scorepad's replaces its earlier one, and keeps its date."""
    columns = (results.c[name] for name in ("id", "played", "ended_early", "withdrawn"))
    query = select(*columns).where(results.c.code == result.code)
    earlier = connection.execute(query).first() if result.code else None
    if earlier is None:
        # Two tables can, by chance, play the very same short game.
        if result.fingerprint and has_fingerprint(connection, result.fingerprint):
            result = replace(result, fingerprint=None)
        return add_results(connection, [result])[0]
    carried_on = earlier.ended_early and not result.ended_early
    played = result.played if carried_on else earlier.played
    # What was deleted was the game as it first ended, and not this one.
    if earlier.withdrawn or carried_on:
        set_deleted(connection, earlier.id, deleted=False)
    return _replace(connection, earlier.id, replace(result, played=played))


def save_paper_result(connection: Connection, result: Result) -> int:
    """Store a result that was typed in, unless one with its fingerprint is there already."""
    key = connection.scalar(select(results.c.id).where(results.c.fingerprint == result.fingerprint))
    return key or add_results(connection, [result])[0]


def fix_result(connection: Connection, key: int, result: Result) -> int:
    """The time of day stays, and with it the order of one day's games."""
    played = datetime.combine(result.played, _keep_version(connection, key).time())
    return _replace(connection, key, replace(result, played=played))


def put_version_back(connection: Connection, key: int, version: int) -> None:
    """Make a result say what it said before a fix. What it says now is kept in turn."""
    _keep_version(connection, key)
    earlier = connection.execute(select(results).where(results.c.id == version)).one()
    restored = {"played": earlier.played, "with_bots": earlier.with_bots}
    connection.execute(update(results).where(results.c.id == key).values(restored))
    connection.execute(delete(placings).where(placings.c.result == key))
    _copy_placings(connection, version, key)


def _keep_version(connection: Connection, key: int) -> datetime:
    """Copy a result that is about to change. Returns when it was played."""
    row = connection.execute(select(results).where(results.c.id == key)).one()
    if row.withdrawn:
        raise Refused("An import has replaced that game. Look for it in the history.")
    copy = row._asdict() | {"id": None, "fingerprint": None, "withdrawn": True, "version_of": key}
    _copy_placings(
        connection, key, connection.execute(insert(results).returning(results.c.id), copy).scalar_one()
    )
    played: datetime = row.played
    return played


def _copy_placings(connection: Connection, source: int, target: int) -> None:
    rows = connection.execute(select(placings).where(placings.c.result == source))
    connection.execute(insert(placings), [row._asdict() | {"result": target} for row in rows])


def _replace(connection: Connection, key: int, result: Result) -> int:
    connection.execute(update(results).where(results.c.id == key).values(_columns(result)))
    old = delete(placings).where(placings.c.result == key).returning(placings.c.name, placings.c.person)
    # A seat whose name is unchanged stays its person's, even if it has been separated from its table's.
    _add_placings(connection, {key: result}, dict(connection.execute(old).all()))
    return key


def check_date_played(day: date) -> None:
    # Tomorrow is allowed, for a phone in another time zone.
    if day > clock.local_now().date() + timedelta(days=1):
        raise Refused("That date is in the future.")
    if day.year < FIRST_YEAR:
        raise Refused(f"That date is before {FIRST_YEAR}.")


def date_of_result(connection: Connection, code: str) -> date | None:
    played = connection.scalar(select(results.c.played).where(results.c.code == code))
    return played.date() if played else None


def set_date(connection: Connection, code: str, day: date) -> None:
    """The time of day stays, and with it the order of one day's games."""
    of_table = results.c.code == code
    before = connection.execute(select(results.c.played).where(of_table)).scalar_one()
    connection.execute(update(results).where(of_table).values(played=datetime.combine(day, before.time())))


def add_results(connection: Connection, new: Sequence[Result]) -> list[int]:
    """Store many results in a few statements, so that a large import does not hold up the tables."""
    if not new:
        return []
    keyed = dict(enumerate(new, (connection.scalar(select(func.max(results.c.id))) or 0) + 1))
    rows = [
        _columns(result) | {"id": key, "deleted": False, "note": result.note} for key, result in keyed.items()
    ]
    connection.execute(insert(results), rows)
    _add_placings(connection, keyed)
    if due := [{"result": key, "failures": 0} for key, result in keyed.items() if _needs_review(result)]:
        connection.execute(insert(reviews_due), due)
    return list(keyed)


def _needs_review(result: Result) -> bool:
    return result.source in WITH_MOVES and not all(one.bot for one in result.placings)


def _columns(result: Result) -> dict[str, object]:
    for placing in result.placings:
        if max(map(abs, (placing.score, *placing.stats.values()))) > LARGEST_SCORE:
            raise Refused(f"{placing.name}’s score is too large. It can be {LARGEST_SCORE:,} at most.")
    return {
        "code": result.code,
        "fingerprint": result.fingerprint,
        "game": result.game,
        "rules_name": result.rules_name,
        "played": result.played,
        "source": result.source,
        "with_bots": result.with_bots,
        "ended_early": result.ended_early,
        "lowest_wins": result.lowest_wins,
        "withdrawn": False,
        "sheet": result.sheet and asdict(result.sheet),
    }


def _add_placings(
    connection: Connection, keyed: Mapping[int, Result], seated: Mapping[str, int] | None = None
) -> None:
    person_called = cache(partial(find_or_add_person, connection))

    def person(placing: Placing) -> int:
        return (seated or {}).get(placing.name) or placing.person or person_called(placing.name)

    rows = [
        {
            "result": key,
            "seat": seat,
            "side": placing.side,
            "person": None if placing.bot else person(placing),
            "name": placing.name,
            "score": placing.score,
            "won": placing.won,
            "stats": placing.stats,
            "against": (placing.against or NO_LEVEL) if result.with_bots else None,
        }
        for key, result in keyed.items()
        for seat, placing in enumerate(result.placings)
    ]
    connection.execute(insert(placings), rows)


def withdraw_result(connection: Connection, code: str) -> None:
    """A scorepad's game is no longer over. Its row stays, so that it comes back under the same date."""
    connection.execute(update(results).where(results.c.code == code).values(withdrawn=True))


def set_deleted(connection: Connection, key: int, deleted: bool) -> None:
    connection.execute(update(results).where(results.c.id == key).values(deleted=deleted))


def tidy_note(text: str) -> str:
    note = " ".join(text.translate(DIRECTION_OVERRIDES).split())
    if len(note) > LONGEST_NOTE:
        raise Refused(f"A note can be {LONGEST_NOTE} characters long at most.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in note):
        raise Refused("A note cannot hold control characters.")
    return note


def set_note(connection: Connection, key: int, text: str, seen: str) -> None:
    """`seen` is the note that the writer had before them."""
    note, now = tidy_note(text), connection.scalar(select(results.c.note).where(results.c.id == key))
    if now not in (note, seen):
        raise Stale(f"Someone else has just written “{now}”. Save again to put yours in its place.")
    connection.execute(update(results).where(results.c.id == key).values(note=note))


def fingerprint_of(connection: Connection, key: int) -> str | None:
    fingerprint: str | None = connection.scalar(select(results.c.fingerprint).where(results.c.id == key))
    return fingerprint


def has_fingerprint(connection: Connection, fingerprint: str) -> bool:
    return connection.scalar(select(results.c.id).where(results.c.fingerprint == fingerprint)) is not None
