"""The cells of a CSV."""

import csv
from collections.abc import Iterator
from functools import partial
from io import StringIO
from itertools import islice

from gamenight.imports.faults import Place, bad_row
from gamenight.imports.grid import Grid, GridRow
from gamenight.imports.headings import ROWS_ABOVE_HEADINGS, likeness_to_headings
from gamenight.imports.limits import MOST_ROWS, too_many


def read_csv(text: str) -> Grid:
    if max(text.count("\n"), text.count("\r")) > 3 * MOST_ROWS:  # with empty ones
        raise too_many(MOST_ROWS, "rows")
    delimiter = max(",;\t|", key=partial(_best_headings, text[:100_000]))
    rows = islice(_rows(text, delimiter, check_quotes=True), MOST_ROWS + ROWS_ABOVE_HEADINGS + 1)
    return Grid(list(rows), comma_separated=delimiter == ",")


def _best_headings(top: str, delimiter: str) -> tuple[int, ...]:
    """The headings tell which separator the file uses."""
    rows = islice(_rows(top, delimiter), ROWS_ABOVE_HEADINGS)
    return max((likeness_to_headings(row.cells) for row in rows), default=())


def _rows(text: str, delimiter: str, check_quotes: bool = False) -> Iterator[GridRow]:
    lines, line, block = StringIO(text, newline="").readlines(), 1, 0
    rows_of = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = rows_of(lines)
    try:
        for written in reader:
            # An unclosed quotation mark joins the next lines to this row, so such rows are parsed strictly.
            if check_quotes and reader.line_num > line:
                next(rows_of(lines[line - 1 : reader.line_num], strict=True))
            if any(cells := [cell.strip() for cell in written]):
                yield GridRow(line, block, cells)
            else:
                block += 1
            line = reader.line_num + 1
    except csv.Error:
        raise bad_row(
            Place(0, line, "line"), "A cell runs on and on. Look for a quotation mark left open."
        ) from None
