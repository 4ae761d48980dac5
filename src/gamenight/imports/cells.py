"""Single cells of a spreadsheet. A ValueError's text finishes a sentence about the cell."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of, tidy_name
from gamenight.engine.registry import GAMES
from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.engine.words import quoted
from gamenight.history.csv_export import unescape_cell
from gamenight.history.results import tidy_note

T = TypeVar("T")
_cached = lru_cache(4096)  # most cells repeat the same few values

_SCORE = re.compile(
    r"(?P<sign>[-+(]?) ?"
    r"(?P<digits>\d+|[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?P<zeros>[.,]0{1,2})?(?P<end>[-)]?)"
)
_SCIENTIFIC = re.compile(r"[-+]?\d([.,]\d+)?[eE]\+?\d\d?")
_DASHES = str.maketrans("−–—", "---")
_YES = ("yes", "y", "true", "1", "1.0", "x", "*", "✓", "✔", "✅", "★", "🏆", "won", "win", "winner", "w")
_NO = ("", "no", "n", "false", "0", "0.0", "-", "–", "lost", "lose", "loss", "loser", "l")
FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_ABSENT = ("x", "na", "dnp", "absent", "away", "out", "off", "didnotplay")
_TOTAL = re.compile(r"\b(sub)?totals?\b|^\W*(sum|average|avg|mean|wins|games won)\W*$", re.IGNORECASE)
_AND = re.compile(r"[&+/]| and ", re.IGNORECASE)


def checked(what: str, cell: str | None, read: Callable[[str], T], heading: str = "") -> T:
    """The cell as read, or a ValueError with a whole sentence."""
    if not cell:
        raise ValueError(f"The {what} is missing")
    try:
        return read(cell)
    except ValueError as error:
        under = f" under {quoted(heading)}" if heading else ""
        raise ValueError(f"The {what} {quoted(cell)}{under} {error}") from None


@_cached
def normalized(text: str) -> str:
    """A heading or a title without its capitals, spaces and punctuation."""
    plain = unicodedata.normalize("NFKC", text[:200]).casefold()
    return "".join(filter(str.isalnum, plain.replace("&", "and").replace("#", "number")))


@_cached
def is_absent(cell: str) -> bool:
    """What people write in the column of someone who did not play."""
    word = normalized(cell)
    return word in _ABSENT if word else not cell.translate(_DASHES).strip("-_./ ")


@_cached
def is_total(cell: str) -> bool:
    return bool(_TOTAL.search(cell[:60]))


def ends_in_total(cell: str) -> bool:
    """As a label does, and a note like "total upset" does not."""
    return is_total(cell.rpartition(" ")[2])


def may_be_score(cell: str) -> bool:
    """One such as "about 900" or #REF! must be refused, and not take its player out of the game."""
    return cell.startswith(("#", "?")) or any(map(str.isdigit, cell))


@_cached
def score_in(cell: str) -> int | None:
    try:
        return read_score(cell, comma_separated=False)
    except ValueError:
        return None


@_cached
def read_name(cell: str) -> str:
    try:
        return tidy_name(unescape_cell(cell))
    except ValueError as error:
        raise ValueError(f"will not do: {error}") from None


@_cached
def split_names(cell: str) -> list[str]:
    """Two for "Ann & Ben", and three for "Ann, Ben and Cy". Otherwise the one name."""
    parts = [part.strip() for piece in _AND.split(cell) for part in piece.split(",") if part.strip()]
    are_names = len(parts) > 1 and all(any(map(str.isalpha, part)) for part in parts)
    return parts if are_names and _AND.search(cell) else [cell]


def read_names(cell: str, split: bool = True) -> tuple[str, ...]:
    return tuple(map(read_name, split_names(cell) if split else [cell]))


@_cached
def read_label(cell: str) -> str:
    """A game's number or a team's name, the same for 2 and 2.00, or for Red and "red."."""
    label = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    label = label.strip(" .,;:!?*'\"’#") or label
    return re.sub(r"^0*(\d+?)([.,]0+)?$", r"\1", label) if len(label) < 20 else label


@_cached
def read_score(cell: str, comma_separated: bool) -> int:
    text = " ".join(unescape_cell(cell)[:40].translate(_DASHES).split())
    if _SCIENTIFIC.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number and int(number.as_tuple().exponent) > 0:
            raise ValueError(
                "was shortened by a spreadsheet, and may have lost digits. Choose the workbook itself, "
                "or widen the column, format it as a number and save it again"
            )
        text = str(int(number)) if number == int(number) else text
    match = _SCORE.fullmatch(text)
    if match is None or f"{match['sign']}1{match['end']}" not in ("1", "+1", "-1", "1-", "(1)"):
        raise ValueError("is not a whole number")
    digits = match["digits"]
    # Files from countries that write ten thousand as 10.000 are separated by something else.
    if comma_separated and re.fullmatch(r"\d+\.000", digits) and not match["zeros"]:
        raise ValueError(f"could be {digits[:-4]} or {digits[:-4]}000. Write it without the dot")
    score = int(digits.replace(match["mark"] or " ", ""))
    if score > LARGEST_SCORE:
        raise ValueError("is too large to be a score")
    return -score if match["sign"] == "-" or match["end"] else score


def read_note(cell: str) -> str:
    try:
        return tidy_note(unescape_cell(cell))
    except Refused as error:
        raise ValueError(f"will not do. {error.reason.removesuffix('.')}") from None


def read_flag(cell: str) -> bool:
    if cell.casefold() not in FLAGS:
        raise ValueError("should be yes or no")
    return FLAGS[cell.casefold()]


SPELLED = {spelling_of(name): one.key for one in GAMES.values() for name in (one.title, *one.other_titles)}
_TITLES = {normalized(name): key for name, key in SPELLED.items()}


def game_titled(text: str) -> str | None:
    return _TITLES.get(normalized(text))


def game_like(text: str) -> str | None:
    """Misspelled, or with something after it, as in "Farkle 2". Bid Whist is another game."""
    if game := game_titled(re.split(r"[\d(\[#:,\n\t]| [-–] ", text)[0]):
        return game
    close = get_close_matches(normalized(text)[:40], _TITLES, n=1, cutoff=0.82 if text[4:] else 0.65)
    return _TITLES[close[0]] if close else None


def game_mentioned(text: str) -> str | None:
    """The one game in a title such as "Farkle scores 2024"."""
    words = re.findall(r"[^\W\d_]+|&", text[:200])
    phrases = ("".join(words[start : start + size]) for start in range(len(words)) for size in range(1, 6))
    games = set(filter(None, map(game_titled, phrases)))
    return games.pop() if len(games) == 1 else None
