"""A scorepad for real dice and cards: named slots, and the game worked out afresh from what they hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from gamenight.games.errors import IllegalMove, first_fault
from gamenight.games.sheet import Sheet
from gamenight.games.state import View

Slots = Mapping[str, Mapping[str, Any]]


class Jotting(BaseModel):
    """What is written in one slot."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    @classmethod
    def read(cls, value: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            raise IllegalMove(first_fault(error)) from None


@dataclass(frozen=True)
class Line:
    """A slot that counts, as it reads in the list of entries."""

    slot: str
    text: str  # with `{0}` for the name of seat 0, and so on


@dataclass(frozen=True)
class Snag:
    """The first slot that cannot be. It and all after it are kept, but do not count until it is mended."""

    slot: str
    refusal: IllegalMove


@dataclass(frozen=True)
class Reckoning:
    names: tuple[str, ...]
    scores: tuple[int, ...]
    leaders: tuple[int, ...]
    finished: bool
    sheet: Sheet
    lines: tuple[Line, ...]
    snag: Snag | None
    view: object  # what this game's page needs in order to ask for the next entry


# Each takes the options, the names, the first seat and the slots. A position also takes a question.
Reckoner = Callable[[Any, Sequence[str], int, Slots], Reckoning]
PadPosition = Callable[[Any, Sequence[str], int, Slots, Mapping[str, Any]], View]
