"""Saving a form when someone else has saved the same thing since it was opened."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from gamenight.engine.errors import Refused

Fields = Mapping[str, str]
_FIELDS = TypeAdapter(dict[str, str])


@dataclass(frozen=True)
class Merge:
    fields: dict[str, str]  # with both people's changes, and this person's wherever they clash
    saved: Fields  # as the other person left them
    theirs: list[str]  # changed only by the other person
    clashes: list[str]  # changed by both, differently


def merge(opened: Fields, mine: Fields, saved: Fields) -> Merge:
    """A field that is missing from `opened` counts as untouched by anyone else."""
    moved = [name for name in mine if opened.get(name, saved[name]) != saved[name] != mine[name]]
    theirs = [name for name in moved if mine[name] == opened[name]]
    fields = {name: saved[name] if name in theirs else mine[name] for name in mine}
    return Merge(fields, saved, theirs, [name for name in moved if name not in theirs])


def both_texts(opened: str, mine: str, saved: str) -> str:
    """The other person's text, and then the lines that this person added or rewrote."""
    known = {*opened.splitlines(), *saved.splitlines()}
    return "\n".join([saved, *(line for line in mine.splitlines() if line and line not in known)]).strip()


def read_opened(hidden: str) -> dict[str, str]:
    """What a form held when it was opened, from its hidden field."""
    try:
        return _FIELDS.validate_json(hidden or "{}")
    except ValidationError:
        raise Refused("This form is damaged. Open the page again.") from None
