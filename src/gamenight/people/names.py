"""Renaming people, releasing their other names, merging two into one, and separating them again."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, literal_column, select, update

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of
from gamenight.people.people import (
    People,
    Person,
    find_or_add_person,
    give_name,
    listed_people,
    name_of,
    people_with_games,
)
from gamenight.storage.schema import people, placings, results, spellings


class OtherName(NamedTuple):
    name: str
    games: int  # played under it
    can_separate: bool  # into a new person. A name that came by a merge goes with its own.


class Merge(NamedTuple):
    name: str
    games: int


def _set(connection: Connection, person: int, **columns: object) -> None:
    connection.execute(update(people).where(people.c.id == person).values(columns))


def _names_of(connection: Connection, ids: list[int]) -> dict[str, str]:
    """By spelling, the oldest first."""
    query = select(spellings).where(spellings.c.person.in_(ids)).order_by(literal_column("rowid"))
    return {row.spelling: row.name for row in connection.execute(query)}


def _games_by_spelling(connection: Connection, ids: list[int]) -> Counter[str]:
    query = select(placings.c.name, func.count()).join(results).group_by(placings.c.name)
    games = Counter[str]()
    for name, seats in connection.execute(query.where(placings.c.person.in_(ids), ~results.c.withdrawn)):
        games[spelling_of(name)] += seats
    return games


def other_names(connection: Connection, person: int) -> list[OtherName]:
    """Every name that means this person, besides their own."""
    everyone = People(connection)
    ids, own = everyone.ids_of(person), spelling_of(everyone[person].name)
    games, never_merged = _games_by_spelling(connection, ids), _names_of(connection, [person])
    return [
        # A name that all their games were played under is simply their old one.
        OtherName(name, games[spelling], spelling in never_merged and 0 < games[spelling] < games.total())
        for spelling, name in sorted(_names_of(connection, ids).items())
        if spelling != own
    ]


def merges_into(connection: Connection, person: int) -> list[Merge]:
    everyone, merges = People(connection), []
    for one in everyone.merged_into(person):
        ids = everyone.ids_of(one.id)
        games = _games_by_spelling(connection, ids).total()
        if games or _names_of(connection, ids):
            merges.append(Merge(one.name, games))
    return merges


def _name_is_taken(name: str, owner: Person) -> Refused:
    if spelling_of(owner.name) == spelling_of(name):
        return Refused(
            f"There is already someone called {name}. "
            "Add an initial or, if they are one person, merge the two."
        )
    return Refused(
        f"{owner.name} was once called {name}, and still answers to it. "
        f"Release that name on {owner.name}’s page first."
    )


def rename(connection: Connection, person: int, name: str) -> None:
    """The old name goes on meaning this person, unless this takes back a rename that no game has used."""
    old, everyone = name_of(connection, person), People(connection)
    owner = everyone.find(name)
    _set(connection, person, name=name)
    if owner and owner.id == person:
        used = {spelling_of(name), *_games_by_spelling(connection, everyone.ids_of(person))}
        if spelling_of(old) not in used:
            release(connection, person, old)
        return
    if owner and owner.id in listed_people(connection):
        raise _name_is_taken(name, owner)
    # Someone who has only been seated under the new name is this same person.
    if owner and spelling_of(owner.name) == spelling_of(name):
        _set(connection, owner.id, merged_into=person)
    give_name(connection, person, name)


def release(connection: Connection, person: int, name: str) -> None:
    """From now on the name is free for someone else. Games played under it stay this person's."""
    if spelling_of(name) == spelling_of(own := name_of(connection, person)):
        raise Refused(f"That is {own}’s own name. Rename them first.")
    theirs = spellings.c.person.in_(People(connection).ids_of(person))
    connection.execute(delete(spellings).where(theirs, spellings.c.spelling == spelling_of(name)))


def remove(connection: Connection, person: int) -> None:
    """Take someone with no games off the list, and free their other names."""
    if name := people_with_games(connection).get(person):
        raise Refused(f"{name} has games in the history. Delete those first, or merge them instead.")
    if person in listed_people(connection):
        for other in other_names(connection, person):
            release(connection, person, other.name)
        ids = People(connection).ids_of(person)
        connection.execute(update(people).where(people.c.id.in_(ids)).values(removed=True))


def merge(connection: Connection, person: int, into: int) -> int:
    """Returns who they both are now. They may be one already, by a second tap or another phone."""
    everyone = People(connection)
    if person == into:
        raise Refused("Choose two different people to merge.")
    if {person, into} <= everyone.unmerged.keys() and everyone[person] == everyone[into]:
        return everyone[into].id
    for one in (person, into):
        name_of(connection, one)
    _set(connection, person, merged_into=into)
    return into


def separate(connection: Connection, person: int, name: str) -> int:
    """Returns who is parted from this person. If the name came with a merge, that whole merge is undone."""
    own, everyone, spelling = name_of(connection, person), People(connection), spelling_of(name)
    for merged in everyone.merged_into(person):
        if spelling in (spelling_of(merged.name), *_names_of(connection, everyone.ids_of(merged.id))):
            return _undo_merge(connection, everyone, merged)
    owner = everyone.find(name)
    if owner and owner.id != person and spelling_of(owner.name) == spelling:
        return owner.id  # a second tap
    if owner is None or owner.id != person or spelling == spelling_of(own):
        raise Refused(f"That is not one of {own}’s other names.")
    release(connection, person, name)
    new, theirs = find_or_add_person(connection, name), placings.c.person == person
    written = connection.scalars(select(placings.c.name).where(theirs).distinct())
    under_name = placings.c.name.in_([one for one in written if spelling_of(one) == spelling])
    connection.execute(update(placings).where(theirs, under_name).values(person=new))
    return new


def _undo_merge(connection: Connection, everyone: People, merged: Person) -> int:
    kept = everyone[merged.id]
    if everyone.find(merged.name) not in (None, kept):
        raise Refused(f"Someone else is called {merged.name} now. Rename them first.")
    _set(connection, merged.id, merged_into=None)
    give_name(connection, merged.id, merged.name)
    # Since the merge, the person who was kept may have taken one of the other's names.
    if spelling_of(kept.name) in _names_of(connection, everyone.ids_of(merged.id)):
        own_names = list(_names_of(connection, [kept.id]).values())
        if not own_names:
            raise Refused(f"Both would be called {kept.name}. Rename this one first.")
        _set(connection, kept.id, name=own_names[-1])
    return merged.id
