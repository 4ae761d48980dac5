"""Small values that need no table of their own. Each is declared, with its type, where it is used."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, insert, select

from gamenight.storage.schema import settings

T = TypeVar("T")


class Setting(Generic[T]):
    """There is a value for each `which`, such as a game's key."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self._name, self._type = name, TypeAdapter(kind)

    def _key(self, which: str) -> str:
        return f"{self._name} {which}".rstrip()

    def read(self, connection: Connection, which: str = "") -> T | None:
        stored = connection.scalar(select(settings.c.value).where(settings.c.name == self._key(which)))
        return None if stored is None else self._type.validate_python(stored)

    def read_all(self, connection: Connection) -> list[T]:
        query = select(settings.c.value).where(settings.c.name.startswith(f"{self._name} "))
        return [self._type.validate_python(stored) for stored in connection.scalars(query)]

    def write(self, connection: Connection, value: T, which: str = "") -> None:
        row = {"name": self._key(which), "value": self._type.dump_python(value, mode="json")}
        connection.execute(insert(settings).prefix_with("OR REPLACE"), row)

    def delete(self, connection: Connection, which: str = "") -> None:
        connection.execute(delete(settings).where(settings.c.name == self._key(which)))
