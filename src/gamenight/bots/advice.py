"""What every game's bots offer to tables, the coach and the arena."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol, get_args

from gamenight.games.record import Step
from gamenight.games.state import Move

Level = Literal["easy", "medium", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


@dataclass(frozen=True)
class Advice:
    move: Move
    reason: str  # in a player's words


@dataclass(frozen=True)
class Cache:
    """The folder for solved games."""

    folder: Path
    wait: bool = True  # solve what is missing; a live table makes do with an estimate


@dataclass(frozen=True)
class Moment:
    """A decision that the coach would have made differently, judged by what the player could see."""

    index: int  # of the move in the record
    seat: int
    played: str  # these three in a player's words
    better: str
    reason: str
    cost: float


@dataclass(frozen=True)
class Review:
    unit: Literal["chance", "points"]  # of `cost`, `luck` and `choices`; a chance runs from 0 to 1
    moments: tuple[Moment, ...]  # costliest first
    chances: tuple[tuple[int, tuple[float, ...]], ...]  # moves made so far, and each seat's chance to win
    luck: tuple[float, ...] = ()  # for each seat, where a game can tell luck from choices
    choices: tuple[float, ...] = ()
    note: str = ""  # how exact all this is


class Bots(Protocol):
    """A game's folder under `bots`. Importing it, and playing easy or medium, never loads numba."""

    RIVALS: tuple[str, ...]  # more levels for the arena: fixed yardsticks to measure against

    def advise(self, view: Any, level: str, seed: int, cache: Cache) -> Advice:
        """The move for the seat on turn. The same view, level and seed give the same move."""

    def prepare(self, options: Any, players: int, cache: Cache) -> None:
        """Do ahead of time whatever would make the expert's first move slow."""

    def review(self, steps: Sequence[Step], cache: Cache) -> Review:
        """Go over a finished game."""
