"""The cells of an Excel or OpenDocument workbook."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from threading import Lock
from xml.etree import ElementTree
from zipfile import ZipFile

from gamenight.edition import EDITION
from gamenight.engine.errors import Refused
from gamenight.engine.words import quoted
from gamenight.imports import limits
from gamenight.imports.grid import Grid, Place, Row
from gamenight.workers import OwnProcess, ProcessDied

if EDITION.workbooks:
    import python_calamine as calamine

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LONGEST_WAIT = 60  # seconds
_MOST_MEMORY = 700_000_000  # bytes, of which the idle process takes about 130 MB
_ODS_ERROR = b'office:string-value="" calcext:value-type="error"'
_SAVE_AS_CSV = "Save the sheet of results as CSV, and choose that."
_UNREADABLE = (
    "That file cannot be read as an Excel or OpenDocument workbook. "
    "In Numbers, choose Export To and Excel. Otherwise, save it as CSV."
)
_TOO_MANY_CELLS = (
    f"That workbook is too large: its sheets can span {limits.MOST_CELLS:,} cells at most. "
    "Delete any stray cells far below or beside the results."
)
_one_at_a_time = Lock()


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Grid]:
    """calamine fills in a sheet's whole rectangle, and aborts its process if memory runs out."""
    if not EDITION.workbooks:
        raise Refused(f"Only Game night on a computer can read a workbook. {_SAVE_AS_CSV}")
    limits.check_size(data, limits.LARGEST_FILE)
    try:
        with _one_at_a_time, closing(OwnProcess(low_priority=False)) as process:
            return process.run_and_wait(partial(_read_in_own_process, data), _LONGEST_WAIT)
    except TimeoutError:
        raise Refused(f"That workbook takes too long to read. {_SAVE_AS_CSV}") from None
    except (ProcessDied, MemoryError):
        raise Refused(_TOO_MANY_CELLS) from None


def _read_in_own_process(data: bytes) -> list[Grid]:
    # calamine prints its crashes, which do not belong on the host's terminal.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses this limit
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        return _grids(_with_gaps_as_text(data) if data.startswith(_ZIP) else data)
    except (Refused, MemoryError):
        raise
    except calamine.PasswordError:
        raise Refused("That workbook has a password. Save a copy without one, and choose that.") from None
    except BaseException as error:  # a panic in calamine is no Exception
        raise Refused(_TOO_MANY_CELLS if "limit exceeded" in str(error) else _UNREADABLE) from None


def _with_gaps_as_text(data: bytes) -> bytes:
    """calamine reads an .ods error, or a formula with no saved value, as if somebody did not play."""
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy := BytesIO(), "w") as changed:
        if sum(member.file_size for member in archive.infolist()) > (most := limits.LARGEST_UNPACKED):
            raise Refused(f"That workbook unpacks to more than {most // 10**6} MB. {_SAVE_AS_CSV}")
        for name in set(archive.namelist()):
            part = archive.read(name).replace(_ODS_ERROR, b'office:string-value="#ERROR!"')
            if name.startswith("xl/worksheets/") and name.endswith(".xml") and re.search(rb"[<:]f[ >]", part):
                part = _mark_unsaved_formulas(part)
            changed.writestr(name, part)
    return copy.getvalue()


def _mark_unsaved_formulas(sheet: bytes) -> bytes:
    root = ElementTree.fromstring(sheet)
    for cell in root.iterfind(".//{*}c[{*}f]"):
        value = cell.find("{*}v")
        if value is None or not (value.text or cell.get("t") == "str"):
            cell.set("t", "str")
            cell[:] = [ElementTree.Element("v")]
            cell[0].text = "#formula with no saved value"
    return ElementTree.tostring(root)


def _grids(data: bytes) -> list[Grid]:
    workbook, grids, area, letters = calamine.load_workbook(BytesIO(data)), [], 0, 0
    if len(sheets := workbook.sheets_metadata) > limits.MOST_SHEETS:
        raise limits.too_many(limits.MOST_SHEETS, "sheets")
    for number, about in enumerate(sheets):
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_index(number)
        area += sheet.height * sheet.width
        if area > limits.MOST_CELLS:
            raise Refused(_TOO_MANY_CELLS)
        unit = f"sheet {quoted(about.name)}, row" if sheets[1:] else "row"
        # Each blank row widens the gap between a row's line and its index.
        rows = [
            Row(Place(number, line + 1, unit), line - index, cells)
            for index, (line, cells) in enumerate(_filled_rows(sheet).items())
        ]
        letters += sum(len(cell) for row in rows for cell in row.cells)
        if letters > limits.LARGEST_FILE:
            raise Refused(f"That workbook has over {limits.LARGEST_FILE // 10**6} MB of text. {_SAVE_AS_CSV}")
        grids.append(Grid(rows, about.name, about.visible != calamine.SheetVisibleEnum.Visible))
    return grids


def _filled_rows(sheet: calamine.CalamineSheet) -> dict[int, list[str]]:
    (top, left), rows = sheet.start or (0, 0), {}
    table: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    for line, values in enumerate(table, top):
        if values.count("") < len(values) and any(cells := [*map(_text, values)]):
            rows[line] = cells
    # A date in a cell that is merged down several rows belongs to each of them.
    with suppress(calamine.MergedCellsNotSupported):
        for (first, column), (last, _) in sheet.merged_cell_ranges:
            if first in rows and 0 <= column - left < sheet.width:
                for line in rows.keys() & range(first, min(last + 1, top + sheet.height)):
                    rows[line][column - left] = rows[first][column - left]
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        # Six decimals hide a formula's rounding, and keep 10.125 from being read as ten thousand.
        return f"{value:.6f}".removesuffix(".000000")
    return value.value if isinstance(value, calamine.CellError) else str(value).strip()
