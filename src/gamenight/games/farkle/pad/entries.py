"""What can be written on a Farkle scorepad."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from gamenight.engine.names import Name
from gamenight.engine.pad import PadEntry, Seating
from gamenight.games.farkle.rules.scoring import DICE

Points = Annotated[int, Field(ge=0, le=1_000_000)]
DiceLeft = Annotated[int, Field(ge=1, le=DICE)]


class TurnTaken(PadEntry):
    seat: int
    points: Points  # without the stakes; 0 for a farkle
    stakes: bool = False
    stakes_points: Annotated[int, Field(ge=1)] | None = None  # left out, the stakes are the bank before
    dice_left: DiceLeft | None = None
    after_end: bool = False  # it counts although the game was over by the rules
    sure: bool = False


class TurnSkipped(PadEntry):
    seat: int
    skip: Literal[True]
    sure: bool = False


class Joining(PadEntry):
    join: Name
    before: int
    sure: bool = False


class Leaving(PadEntry):
    leave: int


class ComingBack(PadEntry):
    back: int
    before: int


class CoachQuestion(PadEntry):
    points: Points = 0  # so far this turn, without the stakes
    stakes: bool = False
    dice_left: DiceLeft | None = None
    roll: list[Annotated[int, Field(ge=1, le=6)]] = Field(default_factory=list, max_length=DICE)


FarkleEntry = TurnTaken | TurnSkipped | Joining | Leaving | ComingBack | Seating
_BY_FIELD: dict[str, type[FarkleEntry]] = {
    "join": Joining,
    "leave": Leaving,
    "back": ComingBack,
    "order": Seating,
    "skip": TurnSkipped,
}


def read_entry(value: Mapping[str, Any]) -> FarkleEntry:
    return next((kind for field, kind in _BY_FIELD.items() if field in value), TurnTaken).read(value)
