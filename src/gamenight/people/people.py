"""The family's people, and every name that each answers to.

Someone who is removed answers to no name. Their row stays, since deleted games still show them.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, false, func, insert, select, update

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.names import spelling_of
from gamenight.storage.schema import merges, people, placings, results, spellings

_NOT_REMOVED = people.c.id.in_(select(spellings.c.person))
_IS_SHOWN = (results.c.withdrawn == false()) & (results.c.deleted == false())
_HAS_GAMES = select(placings.c.seat).join(results).where(placings.c.person == people.c.id, _IS_SHOWN).exists()


class OtherName(NamedTuple):
    name: str
    games: int  # played under it


def find_or_add_person(connection: Connection, name: str) -> int:
    """The person who goes by this name, added if they are new."""
    person = find_person(connection, name)
    if person is None:
        person = connection.execute(insert(people).values(name=name).returning(people.c.id)).scalar_one()
        give_name(connection, person, name)
    return person


def give_name(connection: Connection, person: int, name: str) -> None:
    row = {"spelling": spelling_of(name), "person": person, "name": name}
    connection.execute(insert(spellings).prefix_with("OR REPLACE"), row)


def find_person(connection: Connection, name: str) -> int | None:
    person = connection.scalar(select(spellings.c.person).where(spellings.c.spelling == spelling_of(name)))
    return None if person is None else int(person)


def current_name(connection: Connection, name: str) -> str:
    """What the person who once went by this name is called now."""
    query = select(people.c.name).join(spellings).where(spellings.c.spelling == spelling_of(name))
    return connection.scalar(query) or name


def all_names(connection: Connection) -> list[str]:
    """The names to offer for a new game: everyone with a game in the history."""
    return sorted(connection.scalars(select(people.c.name).where(_HAS_GAMES)), key=str.casefold)


def names_by_person(connection: Connection) -> dict[int, str]:
    """In alphabetical order."""
    rows = connection.execute(select(people).where(_NOT_REMOVED))
    return dict(sorted(rows, key=lambda row: row.name.casefold()))


def people_by_spelling(connection: Connection) -> dict[str, int]:
    return {row.spelling: row.person for row in connection.execute(select(spellings))}


def name_of(connection: Connection, person: int) -> str:
    name = names_by_person(connection).get(person)
    if name is None:
        raise NotFound("That person is not here. They may have been removed, or merged with someone else.")
    return name


def names_played_under(connection: Connection, person: int) -> Counter[str]:
    """The person's seats, by the name as it was written at the time."""
    query = select(placings.c.name, func.count()).where(placings.c.person == person).group_by(placings.c.name)
    return Counter(dict(connection.execute(query).all()))


def other_names(connection: Connection, person: int) -> list[OtherName]:
    """Every name that means this person, besides their own."""
    own = spelling_of(name_of(connection, person))
    written: dict[str, str] = {}
    games: Counter[str] = Counter()
    for name, seats in names_played_under(connection, person).items():
        written[spelling_of(name)] = name
        games[spelling_of(name)] += seats
    others = spellings.c.person == person, spellings.c.spelling != own
    # Older databases kept only the folded spelling.
    return [
        OtherName(row.name or written.get(row.spelling) or row.spelling.title(), games[row.spelling])
        for row in connection.execute(select(spellings).where(*others).order_by(spellings.c.spelling))
    ]


def rename(connection: Connection, person: int, name: str) -> None:
    """The old name goes on meaning this person, unless this takes back a rename that no game has used."""
    old, owner = name_of(connection, person), find_person(connection, name)
    if owner not in (None, person):
        other = name_of(connection, owner)
        if spelling_of(other) == spelling_of(name):
            raise Refused(
                f"There is already someone called {name}. "
                "Add an initial or, if they are one person, merge the two."
            )
        raise Refused(
            f"{other} was once called {name}, and still answers to it. "
            f"Release that name on {other}’s page first."
        )
    give_name(connection, person, name)
    connection.execute(update(people).where(people.c.id == person).values(name=name))
    used = {spelling_of(one) for one in (name, *names_played_under(connection, person))}
    if owner == person and spelling_of(old) not in used:
        release(connection, person, old)


def release(connection: Connection, person: int, name: str) -> None:
    """From now on the name is free for someone else. Games played under it stay this person's."""
    if spelling_of(name) == spelling_of(own := name_of(connection, person)):
        raise Refused(f"That is {own}’s own name. Rename them first.")
    theirs = spellings.c.person == person, spellings.c.spelling == spelling_of(name)
    connection.execute(delete(spellings).where(*theirs))


def has_games(connection: Connection, person: int) -> bool:
    return bool(connection.scalar(select(_HAS_GAMES).where(people.c.id == person)))


def remove_unused_people(connection: Connection, persons: Collection[int]) -> None:
    """Those of them who have no game in the history."""
    unused = select(people.c.id).where(people.c.id.in_(persons), ~_HAS_GAMES)
    connection.execute(delete(spellings).where(spellings.c.person.in_(unused)))
    connection.execute(delete(merges).where(merges.c.kept.in_(unused)))


def bring_back_people(connection: Connection, which: ColumnElement[bool]) -> None:
    """Give the seats of removed people in these results to whoever has their name now, or a new person."""
    seats = placings.c.result.in_(select(results.c.id).where(which, _IS_SHOWN))
    removed = select(people).where(~_NOT_REMOVED, people.c.id.in_(select(placings.c.person).where(seats)))
    for old, name in connection.execute(removed).all():
        person = find_or_add_person(connection, name)
        connection.execute(update(placings).where(placings.c.person == old).values(person=person))
