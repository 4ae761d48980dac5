"""A game at a glance: whose turn it is, and the scores. It lets tables be listed without replaying them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from gamenight.games.sheet import Sides
from gamenight.store.glances import current_glances, save_glances
from gamenight.tables.broadcast import AnyTable
from gamenight.tables.pads.scorepad import Scorepad
from gamenight.tables.services import Services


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
