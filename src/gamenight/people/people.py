"""The family's people. Seats, scorepads, events and results hold a person's id, and look the name up here.

A person is made the first time that their name is written anywhere, and is listed once they have a game.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from gamenight.engine.errors import NotFound
from gamenight.engine.names import spelling_of
from gamenight.storage.database import Database
from gamenight.storage.schema import people, placings, results, spellings
from gamenight.storage.settings import Setting

PEOPLE_TABLES = (people, spellings)
NAMES_FROM_HOME = Setting("names from home", list[str])  # of people who may have no game here yet

_IN_HISTORY = ~results.c.withdrawn & ~results.c.deleted
# A deleted game and a scorepad that is open again can both come back. What an import took back cannot.
_MAY_COME_BACK = ~results.c.withdrawn | results.c.code.is_not(None)


class Person(NamedTuple):
    id: int
    name: str
    badge: int
    merged_into: int | None
    removed: bool


class People:
    """Everyone, as of one reading of the database."""

    def __init__(self, connection: Connection) -> None:
        self.unmerged = {row.id: Person(*row) for row in connection.execute(select(people))}
        self._by_spelling = {row.spelling: row.person for row in connection.execute(select(spellings))}

    def __getitem__(self, key: int) -> Person:
        """Who this id means now, after any merges."""
        person = self.unmerged[key]
        while person.merged_into is not None:
            person = self.unmerged[person.merged_into]
        return person

    def find(self, name: str) -> Person | None:
        key = self._by_spelling.get(spelling_of(name))
        return None if key is None else self[key]

    def current_name(self, name: str) -> str:
        person = self.find(name)
        return person.name if person else name

    def merged_into(self, key: int) -> list[Person]:
        return [one for one in self.unmerged.values() if one.merged_into == key]

    def ids_of(self, key: int) -> list[int]:
        """This id, and all that have been merged into it."""
        return [key, *(other for one in self.merged_into(key) for other in self.ids_of(one.id))]


def people_in(database: Database) -> People:
    return database.cached(People, PEOPLE_TABLES)


def _has_game(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    return select(placings.c.seat).join(results).where(placings.c.person == people.c.id, condition).exists()


def _names(connection: Connection, condition: ColumnElement[bool]) -> dict[int, str]:
    everyone = People(connection)
    found: Iterable[Person] = {
        everyone[key] for key in connection.scalars(select(people.c.id).where(condition))
    }
    return {one.id: one.name for one in sorted(found, key=lambda one: one.name.casefold())}


def people_with_games(connection: Connection) -> dict[int, str]:
    """In alphabetical order."""
    return _names(connection, _has_game(_IN_HISTORY))


def names_to_offer(connection: Connection) -> list[str]:
    """For a new game, in alphabetical order."""
    from_home = map(People(connection).current_name, NAMES_FROM_HOME.read(connection) or [])
    return sorted({*people_with_games(connection).values(), *from_home}, key=str.casefold)


def listed_people(connection: Connection) -> dict[int, str]:
    """Those who have a page, in alphabetical order."""
    return _names(connection, _has_game(_IN_HISTORY) | (~people.c.removed & _has_game(_MAY_COME_BACK)))


def name_of(connection: Connection, person: int) -> str:
    name = listed_people(connection).get(person)
    if name is None:
        raise NotFound("That person is not here. They may have been removed, or merged with someone else.")
    return name


def give_name(connection: Connection, person: int, name: str) -> None:
    row = {"spelling": spelling_of(name), "person": person, "name": name}
    connection.execute(insert(spellings).prefix_with("OR REPLACE"), row)


def _has_both_cases(name: str) -> bool:
    return not (name.islower() or name.isupper())


def find_or_add_person(connection: Connection, name: str) -> int:
    """The id to store for this name. After a merge it is still that of whoever first had the name."""
    query = select(people.c.id, people.c.name, _has_game(_MAY_COME_BACK).label("has_game")).join(spellings)
    known = connection.execute(query.where(spellings.c.spelling == spelling_of(name))).first()
    if known is None:
        badge = select(func.coalesce(func.max(people.c.badge), -1) + 1).scalar_subquery()
        new = insert(people).values(name=name, badge=badge).returning(people.c.id)
        person: int = connection.execute(new).scalar_one()
        give_name(connection, person, name)
        return person
    # Someone with no games has no page on which to mend a name that was typed in a hurry.
    if not known.has_game and not _has_both_cases(known.name) and _has_both_cases(name):
        mend_capitals(connection, known.id, name)
    return int(known.id)


def mend_capitals(connection: Connection, person: int, name: str) -> None:
    """If this is the person's name, typed another way, it is shown this way from now on."""
    old = connection.execute(select(people.c.name).where(people.c.id == person)).scalar_one()
    if old != name and spelling_of(old) == spelling_of(name):
        connection.execute(update(people).where(people.c.id == person).values(name=name))
