"""Single cells of a spreadsheet. A ValueError's text finishes a sentence about the cell."""

import re

from gamenight.family.csv_escaping import unescape_cell
from gamenight.games import GAMES
from gamenight.games.words import listing

LARGEST_SCORE = 999_999_999

_SCORE = re.compile(
    r"(?P<sign>[-+(]?) ?"
    r"(?P<digits>\d+|[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?P<zeros>[.,]0{1,2})?(?P<end>[-)]?)"
)
_DASHES = str.maketrans("−–", "--")
_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "x", "won", "win", "w"), True) | dict.fromkeys(
    ("", "no", "n", "false", "0", "lost", "loss", "l"), False
)


def normalized(text: str) -> str:
    """A heading or a title without its capitals, spaces and punctuation."""
    return "".join(filter(str.isalnum, text.casefold().replace("&", "and").replace("#", "number")))


def read_game(cell: str) -> str:
    for game in GAMES.values():
        if normalized(cell) in (normalized(game.key), normalized(game.title)):
            return game.key
    raise ValueError(f"is not {listing((game.title for game in GAMES.values()), 'or')}")


def read_score(cell: str, comma_separated: bool) -> int:
    match = _SCORE.fullmatch(" ".join(unescape_cell(cell)[:40].translate(_DASHES).split()))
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
    if cell.casefold() not in _FLAGS:
        raise ValueError("should be yes or no")
    return _FLAGS[cell.casefold()]
