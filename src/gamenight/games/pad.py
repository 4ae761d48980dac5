"""A scorepad for real dice and cards: named slots, and the game worked out afresh from what they hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from gamenight.games.errors import IllegalMove, first_fault
from gamenight.games.sheet import Sheet
from gamenight.games.state import View

Slots = Mapping[str, Mapping[str, Any]]


class PadEntry(BaseModel):
    """What is written in one slot."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    @classmethod
    def read(cls, value: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            raise IllegalMove(first_fault(error)) from None


@dataclass(frozen=True)
class EntryText:
    """A slot that counts, as it reads in the list of entries."""

    slot: str
    text: str  # with `{0}` for the name of seat 0, and so on


@dataclass(frozen=True)
class InvalidEntry:
    """The first slot that breaks the rules. It and all after it are kept, but count only once it is fixed."""

    slot: str
    refusal: IllegalMove


@dataclass(frozen=True)
class PadState:
    names: tuple[str, ...]
    scores: tuple[int, ...]
    leaders: tuple[int, ...]
    finished: bool
    sheet: Sheet
    lines: tuple[EntryText, ...]
    invalid: InvalidEntry | None
    view: object  # what this game's page needs in order to ask for the next entry


# Each takes the options, the names, the first seat and the slots. A position also takes a question.
PadScorer = Callable[[Any, Sequence[str], int, Slots], PadState]
PadPosition = Callable[[Any, Sequence[str], int, Slots, Mapping[str, Any]], View]
