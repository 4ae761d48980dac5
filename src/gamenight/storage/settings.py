"""Key-value settings of this installation."""

from typing import Any

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.sqlite import insert

from gamenight.storage.schema import settings


def read_setting(connection: Connection, name: str) -> Any:
    return connection.scalar(select(settings.c.value).where(settings.c.name == name))


def write_setting(connection: Connection, name: str, value: Any) -> None:
    connection.execute(insert(settings).prefix_with("OR REPLACE").values(name=name, value=value))


def read_settings(connection: Connection, prefix: str) -> list[Any]:
    return list(connection.scalars(select(settings.c.value).where(settings.c.name.startswith(prefix))))


def delete_setting(connection: Connection, name: str) -> None:
    connection.execute(delete(settings).where(settings.c.name == name))
