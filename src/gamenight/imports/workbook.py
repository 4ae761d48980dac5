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
from gamenight.imports.workbook_cells import SAVE_AS_CSV, TOO_MANY_CELLS, UNREADABLE, Sheet, read_cells
from gamenight.workers import OwnProcess, ProcessDied

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LONGEST_WAIT = 60  # seconds
_one_at_a_time = Lock()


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
        raise Refused(UNREADABLE) from None
    if size > limits.LARGEST_UNPACKED:
        raise Refused(
            f"That workbook unpacks to more than {limits.LARGEST_UNPACKED // 1_000_000} MB. {SAVE_AS_CSV}"
        )


def _read_in_own_process(data: bytes) -> list[Sheet]:
    """calamine fills in a sheet's whole rectangle, and aborts its process if memory runs out."""
    try:
        with _one_at_a_time, closing(OwnProcess(low_priority=False)) as process:
            return process.run_and_wait(partial(read_cells, data), _LONGEST_WAIT)
    except TimeoutError:
        raise Refused(f"That workbook takes too long to read. {SAVE_AS_CSV}") from None
    except (ProcessDied, MemoryError):
        raise Refused(TOO_MANY_CELLS) from None
