"""What a family writes in its book: notes under headings, and the cover."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.names import DIRECTION_OVERRIDES
from gamenight.engine.words import listing, quoted
from gamenight.storage.settings import Setting

LONGEST_LINE = 80  # characters, in the family's name or the book's title
LONGEST_NOTE = 2_000  # characters, in a note or an introduction
LONGEST_NOTES = 20_000  # characters, in all the notes of a rule set
INTRODUCTION = "introduction"  # the note that goes above a game's first heading
UNTITLED = "Our Game Night Rules"


@dataclass(frozen=True)
class TextField:
    label: str
    longest: int
    has_lines: bool = False

    def tidy(self, typed: str) -> str:
        lines = [" ".join(line.split()) for line in typed.translate(DIRECTION_OVERRIDES).splitlines()]
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
        text = text if self.has_lines else " ".join(text.split())
        if len(text) > self.longest:
            raise Refused(
                f"{self.label} can be {self.longest:,} characters long at most, and this has {len(text):,}."
            )
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in text.replace("\n", "")):
            raise Refused(f"{self.label} cannot hold control characters.")
        return text


NOTE = TextField("A note", LONGEST_NOTE, has_lines=True)
COVER = {
    "family": TextField("The family’s name", LONGEST_LINE),
    "title": TextField("The book’s title", LONGEST_LINE),
    "introduction": TextField("The introduction", LONGEST_NOTE, has_lines=True),
}


def tidy_cover(typed: Mapping[str, str]) -> dict[str, str]:
    """Every field of a cover, with those left out as empty."""
    if unknown := [name for name in typed if name not in COVER]:
        raise Refused(f"A cover has no {quoted(unknown[0])}. It has {listing(map(quoted, COVER))}.")
    return {name: field.tidy(typed.get(name, "")) for name, field in COVER.items()}


def tidy_notes(typed: Mapping[str, str]) -> dict[str, str]:
    """A rule set's notes by heading, without the empty ones."""
    notes = {heading: note for heading, text in typed.items() if (note := NOTE.tidy(text))}
    if (length := sum(map(len, notes.values()))) > LONGEST_NOTES:
        raise Refused(
            f"A rule set’s notes can be {LONGEST_NOTES:,} characters long in all, "
            f"and these come to {length:,}."
        )
    return notes


_COVER = Setting("book cover", dict[str, str])


def read_cover(connection: Connection) -> dict[str, str]:
    return dict.fromkeys(COVER, "") | (_COVER.read(connection) or {})


def write_cover(connection: Connection, cover: Mapping[str, str]) -> None:
    _COVER.write(connection, dict(cover))
