"""Reading a workbook's cells with calamine. This limits its process, so it must have one to itself."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from gamenight.engine.errors import Refused
from gamenight.imports import limits

_MOST_MEMORY = 700_000_000  # bytes, of which the idle process takes about 130 MB
# calamine reads both of these as empty, which would mean that somebody did not play.
_ODS_ERROR = b'office:string-value="" calcext:value-type="error"'
_NO_VALUE = "#formula with no saved value"
SAVE_AS_CSV = "Save the sheet of results as CSV, and choose that."
UNREADABLE = (
    "That file cannot be read as an Excel or OpenDocument workbook. "
    "In Numbers, choose Export To and Excel. Otherwise, save it as CSV."
)
TOO_MANY_CELLS = (
    f"That workbook is too large: its sheets can span {limits.MOST_CELLS:,} cells at most. "
    "Delete any stray cells far below or beside the results."
)


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[tuple[int, list[str]]]


def _with_gaps_as_text(data: bytes) -> bytes:
    if not data.startswith(b"PK"):
        return data
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy := BytesIO(), "w") as changed:
        for name in set(archive.namelist()):
            part = archive.read(name).replace(_ODS_ERROR, b'office:string-value="#ERROR!"')
            if name.startswith("xl/worksheets/") and name.endswith(".xml") and re.search(rb"[<:]f[ >]", part):
                part = _mark_unsaved_formulas(part)
            changed.writestr(name, part)
    return copy.getvalue()


def _mark_unsaved_formulas(sheet: bytes) -> bytes:
    """Programs that write formulas often leave their values for a spreadsheet to work out."""
    root = ElementTree.fromstring(sheet)
    for cell in root.iterfind(".//{*}c[{*}f]"):
        value = cell.find("{*}v")
        if value is None or not (value.text or cell.get("t") == "str"):
            cell.set("t", "str")
            cell[:] = [ElementTree.Element("v")]
            cell[0].text = _NO_VALUE
    return ElementTree.tostring(root)


def _text(value: object) -> str:
    if isinstance(value, float):
        # Six decimals hide a formula's rounding, and keep 10.125 from being read as ten thousand.
        return f"{value:.6f}".removesuffix(".000000")
    return value.value if isinstance(value, CellError) else str(value).strip()


def _merged_ranges(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return []


def _rows(sheet: CalamineSheet) -> list[tuple[int, list[str]]]:
    """Those that are not blank, each with its number."""
    if sheet.start is None:
        return []
    (top, left), rows = sheet.start, {}
    table: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    for index, values in enumerate(table, top):
        if values.count("") < len(values) and any(cells := [*map(_text, values)]):
            rows[index] = cells
    # A date in a cell that is merged down several rows belongs to each of them.
    for (first, column), (last, _) in _merged_ranges(sheet):
        if first in rows and 0 <= column - left < sheet.width:
            for index in rows.keys() & range(first, min(last + 1, top + sheet.height)):
                rows[index][column - left] = rows[first][column - left]
    for cells in rows.values():
        while cells and not cells[-1]:
            cells.pop()
    return [(index + 1, cells) for index, cells in rows.items() if cells]


def _sheets(data: bytes) -> list[Sheet]:
    workbook = load_workbook(BytesIO(_with_gaps_as_text(data)))
    if len(workbook.sheets_metadata) > limits.MOST_SHEETS:
        raise limits.too_many(limits.MOST_SHEETS, "sheets")
    sheets, area, letters = [], 0, 0
    for number, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_index(number)
        area += sheet.height * sheet.width
        if area > limits.MOST_CELLS:
            raise Refused(TOO_MANY_CELLS)
        rows = _rows(sheet)
        letters += sum(len(cell) for _, cells in rows for cell in cells)
        if letters > limits.LARGEST_FILE:
            raise Refused(f"That workbook has over {limits.LARGEST_FILE // 10**6} MB of text. {SAVE_AS_CSV}")
        sheets.append(Sheet(about.name, about.visible != SheetVisibleEnum.Visible, rows))
    return sheets


def read_cells(data: bytes) -> list[Sheet]:
    # calamine prints its crashes, which do not belong on the host's terminal.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses this limit
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        return _sheets(data)
    except (Refused, MemoryError):
        raise
    except PasswordError:
        raise Refused("That workbook has a password. Save a copy without one, and choose that.") from None
    except BaseException as error:  # a panic in calamine is no Exception
        raise Refused(TOO_MANY_CELLS if "limit exceeded" in str(error) else UNREADABLE) from None
