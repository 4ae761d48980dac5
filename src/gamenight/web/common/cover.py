"""The cover of the family's book, which is one setting for all its games."""

from collections.abc import Mapping

from sqlalchemy import Connection

from gamenight.rulebook.family_text import COVER
from gamenight.store.settings import read_setting, write_setting

_SETTING = "book cover"


def read_cover(connection: Connection) -> dict[str, str]:
    return dict.fromkeys(COVER, "") | (read_setting(connection, _SETTING) or {})


def write_cover(connection: Connection, cover: Mapping[str, str]) -> None:
    write_setting(connection, _SETTING, dict(cover))
