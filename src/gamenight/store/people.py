"""The family's people, and every name that each has played under."""

from collections import Counter

from sqlalchemy import Connection, delete, func, insert, select, update

from gamenight.games.errors import NotFound, Refused
from gamenight.games.names import spelling_of
from gamenight.store.checkpoints import drop_checkpoints_from
from gamenight.store.schema import people, placings, results, spellings


def find_or_add_person(connection: Connection, name: str) -> int:
    """The person who goes by this name, added if they are new."""
    person = find_person(connection, name)
    if person is None:
        person = connection.execute(insert(people).values(name=name).returning(people.c.id)).scalar_one()
        connection.execute(insert(spellings).values(spelling=spelling_of(name), person=person))
    return person


def find_person(connection: Connection, name: str) -> int | None:
    person = connection.scalar(select(spellings.c.person).where(spellings.c.spelling == spelling_of(name)))
    return None if person is None else int(person)


def current_name(connection: Connection, name: str) -> str:
    """What the person who once went by this name is called now."""
    query = select(people.c.name).join(spellings).where(spellings.c.spelling == spelling_of(name))
    return connection.scalar(query) or name


def all_names(connection: Connection) -> list[str]:
    return list(names_by_person(connection).values())


def names_by_person(connection: Connection) -> dict[int, str]:
    """In alphabetical order."""
    return dict(sorted(connection.execute(select(people)), key=lambda row: row.name.casefold()))


def people_by_spelling(connection: Connection) -> dict[str, int]:
    return {row.spelling: row.person for row in connection.execute(select(spellings))}


def name_of(connection: Connection, person: int) -> str:
    name = names_by_person(connection).get(person)
    if name is None:
        raise NotFound("That person is not here. They may have been merged with someone else.")
    return name


def names_played_under(connection: Connection, person: int) -> Counter[str]:
    """How many seats the person has taken under each name, whatever its capitals."""
    query = select(placings.c.name, func.count()).where(placings.c.person == person).group_by(placings.c.name)
    written: dict[str, str] = {}
    seats: Counter[str] = Counter()
    for name, number in connection.execute(query):
        seats[written.setdefault(spelling_of(name), name)] += number
    return seats


def rename(connection: Connection, person: int, name: str) -> None:
    """The old name goes on meaning this person, on open scorepads and in old files."""
    name_of(connection, person)
    owner = find_person(connection, name)
    if owner is None:
        connection.execute(insert(spellings).values(spelling=spelling_of(name), person=person))
    elif owner != person:
        other = name_of(connection, owner)
        clash = "There is already someone" if spelling_of(other) == spelling_of(name) else f"{other} was once"
        raise Refused(f"{clash} called {name}. Add an initial or, if they are one person, merge the two.")
    connection.execute(update(people).where(people.c.id == person).values(name=name))


def merge(connection: Connection, person: int, into: int) -> None:
    """Seats keep the names that they were played under, so `separate` can undo this."""
    if name_of(connection, person) == name_of(connection, into):
        raise Refused("Choose two different people to merge.")
    _drop_checkpoints_of(connection, person)
    connection.execute(update(placings).where(placings.c.person == person).values(person=into))
    connection.execute(update(spellings).where(spellings.c.person == person).values(person=into))
    connection.execute(delete(people).where(people.c.id == person))


def separate(connection: Connection, person: int, name: str) -> int:
    """Make a new person of one of this person's other names, with the games played under it."""
    spelling, own = spelling_of(name), name_of(connection, person)
    if spelling == spelling_of(own) or find_person(connection, name) != person:
        raise Refused(f"That is not one of {own}’s other names.")
    connection.execute(delete(spellings).where(spellings.c.spelling == spelling))
    new, theirs = find_or_add_person(connection, name), placings.c.person == person
    used = connection.scalars(select(placings.c.name).where(theirs).distinct())
    written = [one for one in used if spelling_of(one) == spelling]
    connection.execute(update(placings).where(theirs, placings.c.name.in_(written)).values(person=new))
    _drop_checkpoints_of(connection, new)
    return new


def _drop_checkpoints_of(connection: Connection, person: int) -> None:
    firsts = select(results.c.game, func.min(results.c.played)).join(placings)
    for game, played in connection.execute(firsts.where(placings.c.person == person).group_by("game")).all():
        drop_checkpoints_from(connection, game, played)
