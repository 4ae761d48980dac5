"""Farkle, Hand and Foot and Bid by the family's own rules. The names below are the public API."""

from gamenight.engine.errors import BadRecord
from gamenight.engine.record import Record, read_record, replay

__all__ = ["BadRecord", "Record", "read_record", "replay"]
