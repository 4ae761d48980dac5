"""An online table's log, and the game that it amounts to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from gamenight.games.game import Rules
from gamenight.games.state import AnyState, Event, Move
from gamenight.tables.online.undone_chance import UndoneChance, UndoneFirst


class Moved(BaseModel):
    """What one tap did, with any deal or shuffle that it led to."""

    kind: Literal["moved"] = "moved"
    seat: int | None  # None for the first deal
    bot: bool = False
    moves: list[str]


class Undone(BaseModel):
    kind: Literal["undone"] = "undone"
    back_to: int  # this entry and all after it are taken back


_ENTRY: TypeAdapter[Moved | Undone] = TypeAdapter(Annotated[Moved | Undone, Field(discriminator="kind")])


@dataclass(frozen=True, slots=True)
class LoggedMove:
    """An entry that has not been undone."""

    number: int
    seat: int | None
    bot: bool
    moves: tuple[str, ...]
    events: tuple[Event, ...]


@dataclass
class Outcome:
    """Where some moves lead. Nothing changes until the log accepts it."""

    state: AnyState
    undone: UndoneChance
    moves: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    def make(self, move: Move) -> None:
        self.state = self.state.after(move)
        self.undone = self.undone.after(move)
        self.moves += (str(move),)
        self.events += self.state.events


class Log:
    def __init__(
        self, rules: Rules, players: int, first: int, entries: Iterable[tuple[int, str]] = ()
    ) -> None:
        self._parse = rules.game.parse
        self._opening = self.state = rules.start(players, first)
        self._undone = UndoneChance()
        self.entries: list[LoggedMove] = []
        self.length = 0  # in moves
        for number, body in entries:
            entry = _ENTRY.validate_json(body)
            if isinstance(entry, Undone):
                self.undo(entry.back_to)
                continue
            outcome = Outcome(self.state, self._undone)
            for move in entry.moves:
                outcome.make(self._parse(move))
            self.accept(number, entry, outcome)

    def moves(self) -> list[str]:
        return [move for logged in self.entries for move in logged.moves]

    def attempt(self, moves: Sequence[str], random: Random) -> Outcome:
        """Play one seat's moves, rolling and dealing as they require. Any after its turn ends are dropped."""
        outcome = Outcome(self.state, self._undone)
        for text in moves:
            if outcome.state.turn == self.state.turn:
                outcome.make(outcome.state.resolve(self._parse(text), UndoneFirst(random, outcome.undone)))
        while not outcome.state.finished and (
            due := outcome.state.chance_move(UndoneFirst(random, outcome.undone))
        ):
            outcome.make(due)
        return outcome

    def accept(self, number: int, entry: Moved, outcome: Outcome) -> None:
        self.state, self._undone = outcome.state, outcome.undone
        self.entries.append(LoggedMove(number, entry.seat, entry.bot, outcome.moves, outcome.events))
        self.length += len(outcome.moves)

    def last_move_by(self, seats: Sequence[int]) -> LoggedMove | None:
        """The latest move that a person made in one of these seats."""
        # The last few hundred entries hold everyone's last turn, and the search must not grow with the game.
        return next(
            (logged for logged in self.entries[:-300:-1] if logged.seat in seats and not logged.bot), None
        )

    def is_harmless_to_undo(self, logged: LoggedMove) -> bool:
        return logged is self.entries[-1] and not any(event.reveals for event in logged.events)

    def undo(self, back_to: int) -> None:
        moves = [
            self._parse(move) for logged in self.entries if logged.number >= back_to for move in logged.moves
        ]
        self.entries = [logged for logged in self.entries if logged.number < back_to]
        self._undone = self._undone.with_undone(moves)
        self.length -= len(moves)
        self.state = self._opening
        for move in self.moves():
            self.state = self.state.after(self._parse(move))
