"""What a person's name may be."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from gamenight.engine.errors import BadName, Refused

LONGEST_NAME = 40
# These would turn the text around a name back to front.
DIRECTION_OVERRIDES = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def tidy_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).translate(DIRECTION_OVERRIDES).split())
    kinds = {unicodedata.category(char) for char in name}
    if kinds <= {"Cf", "Zs"}:
        raise BadName("a name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise BadName(f"a name can be {LONGEST_NAME} characters long at most")
    if kinds & {"Cc", "Cs"}:
        raise BadName("a name cannot hold control characters")
    return name


@lru_cache(1024)
def spelling_of(name: str) -> str:
    """The same for names that differ only as keyboards do: a phone curls the apostrophe of O'Neil."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_STRAIGHT_QUOTES)


def isolated(name: str) -> str:
    """A name for use in a sentence: one written right to left must not pull the words beside it along."""
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if right_to_left else name


Name = Annotated[str, AfterValidator(tidy_name)]


def check_names(names: Iterable[str]) -> None:
    seen = set()
    for name in filter(None, names):
        if spelling_of(name) in seen:
            raise Refused(f"There is already someone called {name} here. Add an initial to tell them apart.")
        seen.add(spelling_of(name))
