"""A game record sent as a file, checked for what the history needs of it."""

from datetime import datetime

from pydantic import BaseModel, ValidationError

from gamenight.engine.errors import BadRecord, first_fault
from gamenight.engine.record import LARGEST_RECORD, Record, read_record
from gamenight.imports.dates import check_past
from gamenight.imports.limits import decode_upload

_EXPORTED_FIELDS = {"played", "rules_name", "bots", "stand_ins"}  # a downloaded record has them all


class _HistoryFields(BaseModel):
    """These decide where the game falls in the ratings, and whether it counts at all."""

    played: datetime | None = None
    bots: list[str | None] = []
    stand_ins: list[int] = []


def read_record_file(data: bytes, now: datetime) -> Record:
    advice = "Choose the .json file of a game’s record. If you have edited it, save it as UTF-8."
    record = read_record(decode_upload(data, LARGEST_RECORD, advice))
    seats = len(record.players)
    try:
        fields = _HistoryFields.model_validate(record.model_extra)
    except ValidationError as error:
        raise BadRecord(first_fault(error)) from None
    if fields.bots and len(fields.bots) != seats:
        raise BadRecord(f"bots: it needs a level or null for each of the {seats} players.")
    if not all(0 <= seat < seats for seat in fields.stand_ins):
        raise BadRecord(f"stand_ins: seats go from 0 to {seats - 1}.")
    if fields.played:
        exported = set(record.model_extra or ()) >= _EXPORTED_FIELDS
        try:
            check_past(fields.played.date(), now.date(), exported)
        except ValueError as error:
            raise BadRecord(f"played: {fields.played.date()} {error}.") from None
    return record
