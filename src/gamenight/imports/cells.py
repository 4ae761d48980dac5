"""Single cells of a spreadsheet. A ValueError's text finishes a sentence about the cell."""

import re
import unicodedata
from decimal import Decimal

from gamenight.engine.names import tidy_name
from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.history.csv_export import unescape_cell

_SCORE = re.compile(
    r"(?P<sign>[-+(]?) ?"
    r"(?P<digits>\d+|[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?P<zeros>[.,]0{1,2})?(?P<end>[-)]?)"
)
_EXPONENT = re.compile(r"-?\d(\.\d{1,15})?e\+?0?\d", re.IGNORECASE)
_DASHES = str.maketrans("−–—", "---")
_YES = ("yes", "y", "true", "1", "1.0", "x", "*", "✓", "✔", "✅", "★", "🏆", "won", "win", "winner", "w")
_NO = ("", "no", "n", "false", "0", "0.0", "-", "–", "lost", "lose", "loss", "loser", "l")
FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_ABSENT = ("", "x", "na", "dnp", "absent", "away", "out", "didnotplay")
_TOTAL = re.compile(r"\b(sub)?totals?\b|^\W*(sum|average|avg|mean|wins|games won)\W*$", re.IGNORECASE)
_AND = re.compile(r"[&+/]| and ", re.IGNORECASE)


def normalized(text: str) -> str:
    """A heading or a title without its capitals, spaces and punctuation."""
    plain = unicodedata.normalize("NFKC", text[:200]).casefold()
    return "".join(filter(str.isalnum, plain.replace("&", "and").replace("#", "number")))


def is_absent(cell: str) -> bool:
    """What people write in the column of someone who did not play."""
    return not cell.startswith(("#", "?")) and normalized(cell) in _ABSENT


def is_total(cell: str) -> bool:
    return bool(_TOTAL.search(cell[:60]))


def is_score(cell: str) -> bool:
    try:
        read_score(cell, comma_separated=False)
    except ValueError:
        return False
    return True


def read_name(cell: str) -> str:
    try:
        return tidy_name(unescape_cell(cell))
    except ValueError as error:
        raise ValueError(f"will not do: {error}") from None


def read_names(cell: str) -> tuple[str, ...]:
    """Two for "Ann & Ben", and three for "Ann, Ben and Cy". Otherwise the one name."""
    if _AND.search(cell):
        parts = [part for piece in _AND.split(cell) for part in piece.split(",") if part.strip()]
        if len(parts) > 1 and all(any(map(str.isalpha, part)) for part in parts):
            return tuple(map(read_name, parts))
    return (read_name(cell),)


def read_label(cell: str) -> str:
    """A game's number or a team's name, the same for 2 and 2.00, or for Red and "red."."""
    label = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    label = label.strip(" .,;:!?*'\"’#") or label
    return re.sub(r"^0*(\d+?)([.,]0+)?$", r"\1", label) if len(label) < 20 else label


def read_score(cell: str, comma_separated: bool) -> int:
    text = " ".join(unescape_cell(cell)[:40].translate(_DASHES).split())
    if _EXPONENT.fullmatch(text) and (number := Decimal(text)) == int(number):
        text = str(int(number))
    match = _SCORE.fullmatch(text)
    if match is None or (match["sign"], match["end"]) not in (
        ("", ""),
        ("+", ""),
        ("-", ""),
        ("", "-"),
        ("(", ")"),
    ):
        raise ValueError("is not a whole number")
    digits = match["digits"]
    # Files from countries that write ten thousand as 10.000 are separated by something else.
    if comma_separated and re.fullmatch(r"\d+\.000", digits) and not match["zeros"]:
        raise ValueError(f"could be {digits[:-4]} or {digits[:-4]}000. Write it without the dot")
    score = int(digits.replace(match["mark"] or " ", ""))
    if score > LARGEST_SCORE:
        raise ValueError("is too large to be a score")
    return -score if match["sign"] == "-" or match["end"] else score


def read_flag(cell: str) -> bool:
    if cell.casefold() not in FLAGS:
        raise ValueError("should be yes or no")
    return FLAGS[cell.casefold()]
