"""Stored tallies of whole months and years, so that a long period is added up from a few of them."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import Connection, insert, select

from gamenight.storage.schema import tallies

Days = tuple[date, date]  # the first and the last


def read_tallies(connection: Connection, game: str, method: int, within: Days) -> dict[Days, str]:
    query = select(tallies.c.first, tallies.c.last, tallies.c.body).where(
        tallies.c.game == game, tallies.c.method == method, tallies.c.first.between(*within)
    )
    return {(first, last): body for first, last, body in connection.execute(query)}


def save_tallies(connection: Connection, game: str, method: int, bodies: Mapping[Days, str]) -> None:
    rows = [
        {"game": game, "first": first, "last": last, "method": method, "body": body}
        for (first, last), body in bodies.items()
    ]
    connection.execute(insert(tallies).prefix_with("OR REPLACE"), rows)
