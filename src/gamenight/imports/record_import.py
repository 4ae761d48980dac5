"""Taking in a finished game from a record, so that it can be stepped through and counts in the history."""

from dataclasses import replace
from datetime import datetime, time

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.bots import Level
from gamenight.engine.errors import BadRecord, first_fault
from gamenight.engine.names import Name, check_names
from gamenight.engine.record import Record, steps
from gamenight.engine.state import AnyState
from gamenight.history.results import has_fingerprint, save_result
from gamenight.play.online.log import Moved
from gamenight.play.online.table import result_of
from gamenight.play.setup import Seat, Setup, key_of, new_token
from gamenight.play.stored import add_table_row, append_entries, update_table
from gamenight.storage.database import Database
from gamenight.workers import in_thread


class _Details(BaseModel):
    """What a table needs of a record beyond its moves."""

    players: list[Name]
    played: datetime = Field(default_factory=clock.local_now)
    rules_name: Name | None = None
    bots: list[Level | None] = []
    stand_ins: list[int] = []
    practice: object = None  # other programs may have a field of this name


def _play_through(record: Record) -> tuple[list[tuple[int | None, str]], AnyState]:
    """Each move's seat and its text as the server writes it, and the last position."""
    played, state = [], record.opening()
    for step in steps(record):
        played.append((step.before.turn, str(step.move)))
        state = step.after
    return played, state


async def import_record(database: Database, record: Record) -> str | None:
    """The code of the game's new table, or None if the family already has this game."""
    try:
        details = _Details.model_validate(record.model_dump(exclude={"moves"}))
    except ValidationError as error:
        raise BadRecord(first_fault(error)) from None
    check_names(details.players)
    if details.practice is True:
        raise BadRecord("This is the record of a lesson or a practice game, and those do not count.")
    played, final = await in_thread(_play_through, record)
    if not final.finished:
        raise BadRecord("This game is not over. Only finished games can be imported.")
    rules, when = record.resolved_rules(), details.played.replace(tzinfo=None)
    # A date with no time of day reads as midnight.
    counts_as = when if when.time() == time.min else clock.as_played(when)
    rules_name = details.rules_name or rules.name
    bots = (details.bots + [None] * len(details.players))[: len(details.players)]
    seats = [Seat(name=name, bot=bot) for name, bot in zip(details.players, bots, strict=True)]
    for index, seat in enumerate(seats):
        if index in details.stand_ins and not seat.bot:
            # A stand-in is a bot in somebody's seat. Nobody here holds this key.
            seat.bot, seat.key = "medium", key_of(new_token())
    setup = Setup(seats=seats, first=record.first)
    tidy = {"game": rules.game.key, "players": details.players, "moves": [move for _, move in played]}

    def store(connection: Connection) -> str | None:
        result = result_of(record.model_copy(update=tidy), seats, final, rules_name, "record", counts_as)
        if result.fingerprint and has_fingerprint(connection, result.fingerprint):
            return None
        code = add_table_row(connection, "online", "finished", rules, rules_name, setup).code
        update_table(connection, code, updated=when)
        append_entries(
            connection,
            code,
            0,
            [Moved(seat=seat, moves=[move]).model_dump_json() for seat, move in played],
        )
        save_result(connection, replace(result, code=code))
        return code

    return await database.write(store)
