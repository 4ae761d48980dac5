"""A game at a glance: whose turn it is, and the scores. It lets tables be listed without replaying them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection, func, select
from sqlalchemy.dialects.sqlite import insert

from gamenight.engine.sheet import Sides
from gamenight.play.broadcast import AnyTable
from gamenight.play.pads.scorepad import Scorepad
from gamenight.play.services import Services
from gamenight.storage.schema import entries, glances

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


class Glance(BaseModel):
    """Only what follows from the log, since seats change hands without an entry."""

    turn: int | None
    sides: Sides
    scores: tuple[int, ...]  # by seat
    pad_names: tuple[str, ...] = ()  # a scorepad's players can change in its log


def glance_at(table: AnyTable) -> Glance:
    if isinstance(table, Scorepad):
        turn, sides = table.state.turn, table.state.sheet.sides
        return Glance(turn=turn, sides=sides, scores=table.scores, pad_names=tuple(table.names))
    return Glance(turn=table.turn, sides=table.rules.options.sides(len(table.names)), scores=table.scores)


def keep_glances(services: Services, tables: Iterable[AnyTable]) -> None:
    """For tables that are leaving memory. Storing them only then costs a move nothing."""
    in_play = [table for table in tables if table.status in ("playing", "aside")]
    if rows := [(table.code, table.number, glance_at(table).model_dump_json()) for table in in_play]:
        services.write_later(partial(save_glances, rows=rows))


def kept_glances(connection: Connection, codes: Sequence[str]) -> dict[str, Glance]:
    """Any that is out of date or unreadable is left out."""
    found = {}
    for code, body in current_glances(connection, codes).items():
        with suppress(ValidationError):
            found[code] = Glance.model_validate_json(body)
    return found
