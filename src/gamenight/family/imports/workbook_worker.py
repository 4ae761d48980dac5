"""A script that takes a workbook on standard input and prints its cells as JSON.

workbook.py runs it in a process of its own. It imports nothing of gamenight, so that it starts quickly.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

_MOST_MEMORY = 600_000_000  # bytes
# How Excel and LibreOffice mark a cell that shows an error, and the same cell as text.
_ERRORS_AS_TEXT = {
    b' t="e"': b' t="str"',
    b'office:string-value="" calcext:value-type="error"': b'office:string-value="#ERROR!"',
}


def _with_errors_as_text(data: bytes) -> bytes:
    """calamine gives #REF! as an empty cell, which would mean that somebody did not play."""
    if not data.startswith(b"PK"):
        return data
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy := BytesIO(), "w") as changed:
        for name in set(archive.namelist()):
            part = archive.read(name)
            for error, text in _ERRORS_AS_TEXT.items() if name.endswith(".xml") else ():
                part = part.replace(error, text)
            changed.writestr(name, part)
    return copy.getvalue()


def _text(value: object) -> str:
    if isinstance(value, float):
        # Six decimals hide a formula's rounding, and keep 10.125 from being read as ten thousand.
        return f"{value:.6f}".removesuffix(".000000")
    return str(value).strip()


def _rows(sheet: CalamineSheet) -> list[tuple[int, list[str]]]:
    """Those that are not blank, each with its number."""
    if sheet.start is None:
        return []
    (top, left), rows = sheet.start, {}
    for index, values in enumerate(sheet.to_python(), top):
        if values.count("") < len(values) and any(cells := [*map(_text, values)]):
            rows[index] = cells
    # A date in a cell that is merged down several rows belongs to each of them.
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if first in rows and 0 <= column - left < sheet.width:
            for index in rows.keys() & range(first, min(last + 1, top + sheet.height)):
                rows[index][column - left] = rows[first][column - left]
    for cells in rows.values():
        while cells and not cells[-1]:
            cells.pop()
    return [(index + 1, cells) for index, cells in rows.items() if cells]


def _read(data: bytes, most_sheets: int, most_cells: int, most_text: int) -> dict[str, object]:
    workbook, sheets = load_workbook(BytesIO(_with_errors_as_text(data))), []
    if len(workbook.sheets_metadata) > most_sheets:
        return {"refusal": "sheets"}
    for number, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_index(number)
        if (most_cells := most_cells - sheet.height * sheet.width) < 0:
            return {"refusal": "cells"}
        rows = _rows(sheet)
        if (most_text := most_text - sum(len(cell) for _, cells in rows for cell in cells)) < 0:
            return {"refusal": "text"}
        sheets.append({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible, "rows": rows})
    return {"sheets": sheets}


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses this limit
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer = _read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    except PasswordError:
        answer = {"refusal": "password"}
    except CalamineError as error:
        answer = {"refusal": "cells" if "limit exceeded" in str(error) else "unreadable"}
    print(json.dumps(answer))


if __name__ == "__main__":
    main()
