"""What bots are given and what they answer. Each game's `bots` has a `BOTS`, which mypy checks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, Protocol, Self, TypeVar, get_args

from gamenight.engine.cards import Picture
from gamenight.engine.message import Message
from gamenight.engine.options import Options
from gamenight.engine.state import Move, Step, View

Level = Literal["easy", "medium", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


@dataclass(frozen=True)
class Advice:
    move: Move
    reason: str  # in a player's words, with any figures
    plain: str = ""  # what to do, in a sentence or two with no figures
    then: Move | None = None  # the move that is meant to follow at once


@dataclass(frozen=True)
class Cache:
    """The folder for solved games."""

    folder: Path
    wait: bool = True  # whether to solve what is missing; a live table uses an estimate instead


@dataclass(frozen=True)
class Moment:
    """A decision that the expert would have made differently, judged by what the player could see."""

    index: int  # of the move in the record
    seat: int
    played: str  # these three in a player's words
    better: str
    reason: str
    cost: float
    seen: tuple[Picture, ...]  # one with no cards or dice only states a fact


@dataclass(frozen=True)
class Review:
    unit: Literal["chance", "points"]  # of `cost`, `luck` and `choices`; a chance runs from 0 to 1
    moments: tuple[Moment, ...]  # costliest first
    chances: tuple[tuple[int, tuple[float, ...]], ...]  # moves made so far, and each seat's chance to win
    luck: tuple[float, ...] = ()  # for each seat, where a game can tell luck from choices
    choices: tuple[float, ...] = ()
    note: str = ""  # how exact these figures are, in a player's words
    decisions: tuple[int, ...] = ()  # the index of each move at which its player had a choice
    mistakes: tuple[int, ...] = ()  # those of them that cost enough to be a moment, however many


OptionsT = TypeVar("OptionsT", bound=Options, covariant=True)
ViewT = TypeVar("ViewT", bound=View, covariant=True)


class _TypedState(Protocol[OptionsT, ViewT]):
    @property
    def options(self) -> OptionsT: ...

    def view(self, seat: int | None) -> ViewT: ...


@dataclass(frozen=True, kw_only=True)
class Bots(Generic[OptionsT, ViewT]):
    """Every function is defined at module level, so that it can be pickled for a worker process.

    Importing a game's bots, or playing easy or medium, never loads numba.
    """

    # The game's state class, which fixes the options and view types that the functions must accept.
    state: type[_TypedState[OptionsT, ViewT]]
    # (view, level, seed, cache): the move for the seat on turn. The same view, level and seed repeat it.
    advise: Callable[[ViewT, str, int, Cache], Advice]
    # (options, players, cache): do ahead of time whatever would make the expert's first move slow.
    prepare: Callable[[OptionsT, int, Cache], None]
    # The steps come once, in order, since a long game's states would not all fit in memory.
    review: Callable[[Iterable[Step], Cache], Review]
    # What the game's `strategy.html` template shows, if it has one.
    strategy_card: Callable[[OptionsT, Cache], object] | None = None
    # What to tell someone whose options are valid but make a poor game, in a player's words.
    rule_warnings: Callable[[OptionsT], list[str]] | None = None
    # Further levels, for the arena only: fixed strategies to measure against.
    baselines: tuple[str, ...] = ()


class Hint(Message):
    move: str
    reason: str  # in full, with any figures
    plain: str  # what to do, in a few words
    then: str | None  # the move that is meant to follow at once
    level: Level | None  # of the bot that gave it
    caveat: str  # says so, if that is not the level that was asked for

    @classmethod
    def of(cls, advice: Advice, level: Level | None, caveat: str = "") -> Self:
        return cls(
            move=str(advice.move),
            reason=f"{advice.reason} {caveat}".strip(),
            plain=advice.plain or advice.reason,
            then=advice.then and str(advice.then),
            level=level,
            caveat=caveat,
        )
