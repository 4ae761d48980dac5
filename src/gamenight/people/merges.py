"""Making two people one, and two again."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of
from gamenight.history.checkpoints import drop_checkpoints_from
from gamenight.people.people import (
    find_or_add_person,
    find_person,
    give_name,
    name_of,
    names_played_under,
    release,
)
from gamenight.storage.schema import merges, people, placings, results, spellings


class Merge(NamedTuple):
    gone: int
    gone_name: str
    kept: int
    kept_name: str
    spellings: list[str]
    seats: list[list[int]]


def merges_into(connection: Connection, person: int) -> list[Merge]:
    return [Merge(*row) for row in connection.execute(select(merges).where(merges.c.kept == person))]


def merged_into(connection: Connection, person: int) -> int:
    """Who this person is now, after any merges."""
    kept = dict(connection.execute(select(merges.c.gone, merges.c.kept)).all())
    while person in kept:
        person = kept[person]
    return person


def merge(connection: Connection, person: int, into: int) -> None:
    names = name_of(connection, person), name_of(connection, into)
    if person == into:
        raise Refused("Choose two different people to merge.")
    seats = connection.execute(select(placings.c.result, placings.c.seat).where(placings.c.person == person))
    known_as = connection.scalars(select(spellings.c.spelling).where(spellings.c.person == person))
    record = Merge(person, names[0], into, names[1], [*known_as], [*map(list, seats)])
    connection.execute(insert(merges), record._asdict())
    _drop_checkpoints_of(connection, person)
    connection.execute(update(placings).where(placings.c.person == person).values(person=into))
    connection.execute(update(spellings).where(spellings.c.person == person).values(person=into))
    connection.execute(delete(people).where(people.c.id == person))


def separate(connection: Connection, person: int, name: str) -> int:
    """The person who is parted from this one. If the name came with a merge, that whole merge is undone."""
    spelling, own, owner = spelling_of(name), name_of(connection, person), find_person(connection, name)
    if undone := next((one for one in merges_into(connection, person) if spelling in one.spellings), None):
        return _undo(connection, undone)
    if owner is not None and owner != person and spelling_of(name_of(connection, owner)) == spelling:
        return owner  # a second tap
    if spelling == spelling_of(own) or owner != person:
        raise Refused(f"That is not one of {own}’s other names.")
    release(connection, person, name)
    new = find_or_add_person(connection, name)
    _move_seats_named(connection, {spelling}, person, new)
    _drop_checkpoints_of(connection, new)
    return new


def _undo(connection: Connection, undone: Merge) -> int:
    gone, kept = undone.gone, undone.kept
    names = {gone: undone.gone_name}
    # Since the merge, the person who was kept may have taken one of the other's names.
    if spelling_of(name_of(connection, kept)) in undone.spellings:
        names[kept] = undone.kept_name
    for name in names.values():
        if find_person(connection, name) not in (None, kept):
            raise Refused(f"Someone else is called {name} now. Rename them first.")
    connection.execute(delete(merges).where(merges.c.gone == gone))
    connection.execute(insert(people).values(id=gone, name=undone.gone_name))
    theirs = spellings.c.person == kept, spellings.c.spelling.in_(undone.spellings)
    moved = connection.scalars(
        update(spellings).where(*theirs).values(person=gone).returning(spellings.c.spelling)
    ).all()
    for person, name in names.items():
        give_name(connection, person, name)
        connection.execute(update(people).where(people.c.id == person).values(name=name))
    _move_seats_named(connection, set(moved), kept, gone)
    if undone.seats:
        seat = placings.c.result == bindparam("of"), placings.c.seat == bindparam("at")
        connection.execute(
            update(placings).where(*seat, placings.c.person == kept).values(person=gone),
            [{"of": result, "at": at} for result, at in undone.seats],
        )
    _drop_checkpoints_of(connection, gone)
    return gone


def _move_seats_named(connection: Connection, known_as: set[str], person: int, to: int) -> None:
    written = [name for name in names_played_under(connection, person) if spelling_of(name) in known_as]
    theirs = placings.c.person == person, placings.c.name.in_(written)
    connection.execute(update(placings).where(*theirs).values(person=to))


def _drop_checkpoints_of(connection: Connection, person: int) -> None:
    firsts = select(results.c.game, func.min(results.c.played)).join(placings)
    for game, played in connection.execute(firsts.where(placings.c.person == person).group_by("game")).all():
        drop_checkpoints_from(connection, game, played)
