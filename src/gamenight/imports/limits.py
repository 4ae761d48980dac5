"""What a file must be, and the most that it may hold."""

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


def check_size(data: bytes, largest: int) -> None:
    if len(data) > largest:
        raise Refused(f"That file is too large. The limit is {largest // 1_000_000} MB.")


def decode_upload(data: bytes, largest: int, how_to_save: str) -> str:
    check_size(data, largest)
    not_text = Refused(f"That file is not UTF-8 text. {how_to_save}")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    if not text.strip():
        raise Refused("That file is empty.")
    return text
