"""The shape that every game's state, moves, views and chance share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import Field

from gamenight.engine.cards import Card, Cards
from gamenight.engine.errors import IllegalMove, Refused
from gamenight.engine.options import Options
from gamenight.engine.sheet import Sheet, highest
from gamenight.engine.words import named, number_text


class Chance:
    def __init__(self, source: Random) -> None:
        self._source = source

    def roll(self, dice: int) -> tuple[int, ...]:
        return tuple(self._source.randint(1, 6) for _ in range(dice))

    def shuffle(self, cards: Sequence[Card], purpose: str) -> Cards:
        """`purpose` is the first word of the move that the shuffle is for."""
        return tuple(self._source.sample(cards, len(cards)))

    def lot(self, players: int) -> int:
        return self._source.randrange(players)


class Move:
    """One line of a record. `str(move)` writes it."""

    def rolled(self) -> tuple[int, ...]:
        """The dice that chance gave in this move."""
        return ()

    def shuffled(self) -> Cards:
        """The order of cards that chance gave in this move."""
        return ()


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the whole table saw happen. It never holds a hidden card."""

    kind: str
    seat: int | None
    text: str  # with `{0}` for the name of seat 0, and so on
    cards: Cards = ()
    dice: tuple[int, ...] = ()
    reveals: bool = False  # someone learned a card or a roll, so taking it back needs consent
    to_you: tuple[tuple[int, str], ...] = ()  # the text as it is said to each seat that it names

    def told(self, names: Sequence[str]) -> str:
        return self.text.format(*names)


@dataclass(frozen=True)
class View(ABC):
    """What one seat, or a spectator, may know. Pages get every field that is not marked `ForBots`."""

    seat: int | None
    turn: int | None
    scores: tuple[int, ...]

    @abstractmethod
    def safe_move(self) -> Move:
        """A legal move for the seat on turn that takes no thought."""

    def preview(self, move: Move) -> str:
        """What this seat's move would lead to, in the game's own word. Raises if it would be refused."""
        raise Refused("This game has no previews.")


OptionsT = TypeVar("OptionsT", bound=Options)
MoveT = TypeVar("MoveT", bound=Move)
T = TypeVar("T")
ForBots = Annotated[T, Field(exclude=True)]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


class State(ABC, Generic[OptionsT, MoveT]):
    """A position. `after` plays on a shallow copy, so every attribute holds an immutable value."""

    def __init__(self, options: OptionsT, players: int, first: int) -> None:
        self.options = options
        self.players = players
        self.first = first
        self.seat = first
        self.finished = False
        self.events: tuple[Event, ...] = ()  # what the last move caused

    @property
    def turn(self) -> int | None:
        return None if self.finished else self.seat

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]:
        return highest(self.scores) if self.finished else ()

    def after(self, move: MoveT) -> Self:
        if self.finished:
            raise IllegalMove("The game is over.")
        state = copy(self)
        state.events = ()
        state._play(move)
        return state

    def chance_move(self, chance: Chance) -> MoveT | None:
        """The deal or shuffle that must come before anyone can act, if one is due."""
        return None

    def resolve(self, move: MoveT, chance: Chance) -> MoveT:
        """A player's move as it goes into the record. Players never bring their own chance."""
        if move.rolled() or move.shuffled():
            raise IllegalMove("The table rolls and deals, not the players.")
        return move

    def as_seen(self) -> Self:
        """This position with a blank for every unseen card that a move could bring to the seat on turn."""
        return self

    @abstractmethod
    def view(self, seat: int | None) -> View: ...

    @abstractmethod
    def sheet(self) -> Sheet: ...

    def hidden_cards(self) -> tuple[dict[str, Cards], ...]:
        """Each seat's face-down cards by where they lie, for stepping through a finished game."""
        return ()

    @abstractmethod
    def _play(self, move: MoveT) -> None: ...

    def _tell(self, kind: str, text: str, you: str = "", **details: Any) -> None:
        """Narrate something about the seat on turn: `text` has `@` for its name, and `you` is said to it."""
        details.setdefault("to_you", ((self.seat, you),) if you else ())
        self.events += (Event(kind, self.seat, text.replace("@", named(self.seat)), **details),)

    def _finish(self) -> None:
        self.finished = True
        winners, total = self.winners, self.scores[self.winners[0]]
        self._tell_of_tie(highest(self.scores))
        text = f"{named(*winners)} {'wins' if len(winners) == 1 else 'win'} with {number_text(total)}."
        to_you = tuple(
            (seat, f"{named(*winners, you=seat)} won with {number_text(total)}.") for seat in winners
        )
        self.events += (Event("win", None, text, to_you=to_you),)

    def _tell_of_tie(self, level: tuple[int, ...]) -> None:
        if sum(side[0] in level for side in self.options.sides(self.players)) > 1:
            self.events += (
                Event("tie", None, f"A tie at {number_text(self.scores[level[0]])}: {self._tie_rule()}."),
            )

    def _tie_rule(self) -> str:
        return "the win is shared"


AnyState = State[Any, Any]


@dataclass(frozen=True)
class Step:
    """One move of a replayed game."""

    before: AnyState
    move: Move
    after: AnyState
