"""What a game's bots must provide. Each game's folder has a `BOTS`, which mypy checks against this."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from gamenight.bots.advice import Advice, Cache, Review
from gamenight.games.options import Options
from gamenight.games.record import Step
from gamenight.games.state import View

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
