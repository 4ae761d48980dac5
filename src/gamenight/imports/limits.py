"""The most that one file of past results may hold."""

from gamenight.engine.errors import Refused

LARGEST_FILE = 8_000_000  # bytes
LARGEST_UNPACKED = 80_000_000  # bytes, of a workbook
MOST_SHEETS = 100
MOST_CELLS = 5_000_000  # in the rectangles that a workbook's sheets fill
MOST_COLUMNS = 600  # each is a field of the preview, and the form parser takes 1,000
MOST_ROWS = 100_000
MOST_NEW_PEOPLE = 500
MOST_FAULTS = 20  # shown at once


def too_many(most: int, what: str) -> Refused:
    return Refused(f"A file can have {most:,} {what} at most. Import it in parts.")
