"""The cells of an Excel or OpenDocument workbook."""

from contextlib import closing
from functools import partial
from io import BytesIO
from threading import Lock
from zipfile import BadZipFile, ZipFile

from gamenight.engine.errors import Refused
from gamenight.engine.words import quoted
from gamenight.imports import limits
from gamenight.imports.grid import Grid, GridRow
from gamenight.imports.workbook_cells import Sheet, Unusable, read_cells
from gamenight.workers import OwnProcess, ProcessDied

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LONGEST_WAIT = 60  # seconds
_one_at_a_time = Lock()
_SAVE_AS_CSV = "Save the sheet of results as CSV, and choose that."
_REFUSALS = {
    "unreadable": "That file cannot be read as an Excel or OpenDocument workbook. "
    "In Numbers, choose Export To and Excel. Otherwise, save it as CSV.",
    "password": "That workbook has a password. Save a copy without one, and choose that.",
    "sheets": f"A workbook can have {limits.MOST_SHEETS} sheets at most. Import it in parts.",
    "cells": f"That workbook is too large: its sheets can span {limits.MOST_CELLS:,} cells at most. "
    "Delete any stray cells far below or beside the results.",
    "text": f"That workbook holds more than {limits.LARGEST_FILE // 1_000_000} MB of text. {_SAVE_AS_CSV}",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Grid]:
    limits.check_size(data, limits.LARGEST_FILE)
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    sheets = _read_in_own_process(data)
    several = sum(bool(sheet.rows) for sheet in sheets) > 1
    return [
        Grid(
            # Each blank row widens the gap between a row's line and its index.
            [GridRow(line, line - index, cells) for index, (line, cells) in enumerate(sheet.rows)],
            number,
            sheet.name,
            f"sheet {quoted(sheet.name)}, row" if several else "row",
            sheet.hidden,
        )
        for number, sheet in enumerate(sheets)
    ]


def _check_unpacked_size(data: bytes) -> None:
    try:
        with ZipFile(BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (BadZipFile, ValueError, NotImplementedError):
        raise Refused(_REFUSALS["unreadable"]) from None
    if size > limits.LARGEST_UNPACKED:
        raise Refused(
            f"That workbook unpacks to more than {limits.LARGEST_UNPACKED // 1_000_000} MB. {_SAVE_AS_CSV}"
        )


def _read_in_own_process(data: bytes) -> list[Sheet]:
    """calamine fills in a sheet's whole rectangle, and aborts its process if memory runs out."""
    try:
        with _one_at_a_time, closing(OwnProcess(low_priority=False)) as process:
            return process.run_and_wait(partial(read_cells, data), _LONGEST_WAIT)
    except TimeoutError:
        raise Refused(f"That workbook takes too long to read. {_SAVE_AS_CSV}") from None
    except (ProcessDied, MemoryError):
        raise Refused(_REFUSALS["cells"]) from None
    except Unusable as fault:
        raise Refused(_REFUSALS[str(fault)]) from None
