"""A cache of each table's turn and scores. One counts only while its table's log has not grown."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects.sqlite import insert

from gamenight.store.schema import entries, glances

_CODES_A_QUERY = 500


def save_glances(connection: Connection, rows: Sequence[tuple[str, int, str]]) -> None:
    """Each row is a code, the length of its log, and a body. Those already stored change nothing on disk."""
    new = insert(glances)
    upsert = new.on_conflict_do_update(
        index_elements=[glances.c.code],
        set_={"number": new.excluded.number, "body": new.excluded.body},
        where=(glances.c.number != new.excluded.number) | (glances.c.body != new.excluded.body),
    )
    connection.execute(
        upsert, [{"code": code, "number": number, "body": body} for code, number, body in rows]
    )


def current_glances(connection: Connection, codes: Sequence[str]) -> dict[str, str]:
    length = select(func.coalesce(func.max(entries.c.number), 0)).where(entries.c.code == glances.c.code)
    query = select(glances.c.code, glances.c.body).where(glances.c.number == length.scalar_subquery())
    found: dict[str, str] = {}
    for start in range(0, len(codes), _CODES_A_QUERY):
        some = query.where(glances.c.code.in_(codes[start : start + _CODES_A_QUERY]))
        found |= {row.code: row.body for row in connection.execute(some)}
    return found
