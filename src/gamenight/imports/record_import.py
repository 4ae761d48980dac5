"""Taking in a finished game from a record, so that it can be stepped through and counts in the history."""

from dataclasses import replace
from datetime import datetime, time

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.bots import Level
from gamenight.engine.errors import BadRecord, first_fault
from gamenight.engine.names import Name, check_names
from gamenight.engine.record import LARGEST_RECORD, Record, read_record, steps
from gamenight.engine.state import AnyState
from gamenight.history.results import has_fingerprint, save_result
from gamenight.imports.dates import check_past
from gamenight.imports.limits import decode_upload
from gamenight.play.online.log import Moved
from gamenight.play.online.table import result_of
from gamenight.play.setup import Seat, Setup, key_of, new_token
from gamenight.play.stored import add_table_row, append_entries, update_table
from gamenight.storage.database import Database
from gamenight.workers import in_thread

_EXPORTED_FIELDS = {"played", "rules_name", "bots", "stand_ins"}  # a downloaded record has them all
_ADVICE = "Choose the .json file of a game’s record. If you have edited it, save it as UTF-8."


class _Details(BaseModel):
    """What the history needs of a record beyond its moves."""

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


def _read(data: bytes) -> tuple[Record, _Details]:
    record = read_record(decode_upload(data, LARGEST_RECORD, _ADVICE))
    try:
        details = _Details.model_validate(record.model_dump(exclude={"moves"}))
        check_past(
            details.played.date(), clock.local_now().date(), details.model_fields_set >= _EXPORTED_FIELDS
        )
    except ValidationError as error:
        raise BadRecord(first_fault(error)) from None
    except ValueError as error:
        raise BadRecord(f"played: {details.played.date()} {error}.") from None
    check_names(details.players)
    seats = len(details.players)
    if details.bots and len(details.bots) != seats:
        raise BadRecord(f"bots: it needs a level or null for each of the {seats} players.")
    if not all(0 <= seat < seats for seat in details.stand_ins):
        raise BadRecord(f"stand_ins: seats go from 0 to {seats - 1}.")
    if details.practice is True:
        raise BadRecord("This is the record of a lesson or a practice game, and those do not count.")
    return record, details


async def import_record(database: Database, data: bytes) -> str | None:
    """The code of the game's new table, or None if the family already has this game."""
    record, details = await in_thread(_read, data)
    played, final = await in_thread(_play_through, record)
    if not final.finished:
        raise BadRecord("This game is not over. Only finished games can be imported.")
    rules, when = record.resolved_rules(), details.played.replace(tzinfo=None)
    # A date with no time of day reads as midnight.
    counts_as = when if when.time() == time.min else clock.as_played(when)
    rules_name = details.rules_name or rules.name
    bots = details.bots or [None] * len(details.players)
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
        entries = [Moved(seat=seat, moves=[move]).model_dump_json() for seat, move in played]
        append_entries(connection, code, 0, entries)
        save_result(connection, replace(result, code=code))
        return code

    return await database.write(store)
