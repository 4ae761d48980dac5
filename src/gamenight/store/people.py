"""The family's people, who outlast any one game."""

from sqlalchemy import Connection, insert, select

from gamenight.store.schema import people, spellings


def person_called(connection: Connection, name: str) -> int:
    """The person who goes by this name, added if they are new."""
    spelling = name.casefold()
    person = connection.scalar(select(spellings.c.person).where(spellings.c.spelling == spelling))
    if person is None:
        person = connection.scalar(insert(people).values(name=name).returning(people.c.id))
        connection.execute(insert(spellings).values(spelling=spelling, person=person))
    return int(person)


def current_name(connection: Connection, name: str) -> str:
    """What the person who once went by this name is called now."""
    query = select(people.c.name).join(spellings).where(spellings.c.spelling == name.casefold())
    return connection.scalar(query) or name


def everyone(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(people.c.name)), key=str.casefold)
