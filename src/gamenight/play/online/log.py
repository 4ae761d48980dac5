"""An online table's log, and the game that it amounts to."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile
from math import inf
from operator import attrgetter
from random import Random
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter

from gamenight.engine.cards import Card, Cards
from gamenight.engine.errors import IllegalMove
from gamenight.engine.game import Rules
from gamenight.engine.state import AnyState, Chance, Event, Move


class _BlankDice(Chance):
    def roll(self, dice: int) -> tuple[int, ...]:
        return (1,) * dice


def check_second_move(state: AnyState, first: Move, second: Move) -> None:
    """Refuse the pair unless the seat on turn can already see that both are legal."""
    seen, blank = state.as_seen(), _BlankDice(Random(0))
    first = seen.resolve(first, blank)
    if first.rolled():
        raise IllegalMove("Nothing can be sent with a roll, because what comes next depends on the dice.")
    seen = seen.after(first)
    if seen.turn != state.turn:
        raise IllegalMove("That move ends your turn, so nothing can be sent with it.")
    seen.after(seen.resolve(second, blank))


def _purpose(move: Move) -> str:
    return str(move).partition(" ")[0]


@dataclass(frozen=True)
class UndoneChance:
    dice: Mapping[int | None, tuple[int, ...]] = field(default_factory=dict)  # by the seat that rolled them
    shuffles: tuple[tuple[str, Cards], ...] = ()  # each with its purpose

    def with_undone(self, seat: int | None, moves: Sequence[Move]) -> Self:
        """With these moves' chance in front, so the latest entry must be undone first."""
        dice = tuple(die for move in moves for die in move.rolled())
        shuffles = tuple((_purpose(move), move.shuffled()) for move in moves if move.shuffled())
        return type(self)({**self.dice, seat: dice + self.dice.get(seat, ())}, shuffles + self.shuffles)

    def after(self, seat: int | None, move: Move) -> Self:
        shuffles = list(self.shuffles)
        if shuffles and move.shuffled() and (order := self.order_for(_purpose(move))):
            shuffles.remove((_purpose(move), order))
        dice = self.dice.get(seat, ())[len(move.rolled()) :]
        return type(self)({**self.dice, seat: dice}, tuple(shuffles))

    def order_for(self, purpose: str) -> Cards:
        return next((order for meant, order in self.shuffles if meant == purpose), ())


class UndoneFirst(Chance):
    def __init__(self, source: Random, undone: UndoneChance, seat: int | None) -> None:
        super().__init__(source)
        self._undone, self._seat = undone, seat

    def roll(self, dice: int) -> tuple[int, ...]:
        again = self._undone.dice.get(self._seat, ())[:dice]
        return again + super().roll(dice - len(again))

    def shuffle(self, cards: Sequence[Card], purpose: str) -> Cards:
        # A reshuffled pile may differ from the undone one. The cards that they share keep their order.
        left, again = Counter(cards), []
        for card in self._undone.order_for(purpose):
            if left[card]:
                left[card] -= 1
                again.append(card)
        return (*again, *super().shuffle(list(left.elements()), purpose))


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


def bots_share(entries: Iterable[LoggedMove | Moved], seat: int) -> float:
    """The share of a seat's turns in which a bot moved."""
    turns = groupby(entries, attrgetter("seat"))
    by_bot = [any(entry.bot for entry in turn) for mover, turn in turns if mover == seat]
    return sum(by_bot) / max(1, len(by_bot))


@dataclass
class Outcome:
    """Where one seat's moves lead. Nothing changes until the log accepts it."""

    seat: int | None
    state: AnyState
    undone: UndoneChance
    moves: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    def make(self, move: Move) -> None:
        self.state = self.state.after(move)
        self.undone = self.undone.after(self.seat, move)
        self.moves += (str(move),)
        self.events += self.state.events

    def play(self, move: Move | None, random: Random) -> None:
        """Make a player's move, and then any deal or shuffle that falls due."""
        if move:
            self.make(self.state.resolve(move, UndoneFirst(random, self.undone, self.seat)))
        while not self.state.finished and (
            due := self.state.chance_move(UndoneFirst(random, self.undone, self.seat))
        ):
            self.make(due)


class Log:
    def __init__(
        self, rules: Rules, players: int, first: int, entries: Iterable[tuple[int, str]] = ()
    ) -> None:
        self._parse = rules.game.parse
        self.state = rules.start(players, first)
        self._undone = UndoneChance()
        self.entries: list[LoggedMove] = []
        self.length = 0  # in moves
        # For each seat, the entry that began its latest turn. An undo never moves this back.
        self._turn_began: dict[int, int] = {}
        self._states_before: dict[int, AnyState] = {}  # for the entries that can still be undone
        for number, body in entries:
            self._read(number, _ENTRY.validate_json(body))
        self._replay()

    def _read(self, number: int, entry: Moved | Undone) -> None:
        if isinstance(entry, Undone):
            self._drop_from(entry.back_to)
            return
        if any(self._undone.dice.values()) or self._undone.shuffles:
            for move in entry.moves:
                self._undone = self._undone.after(entry.seat, self._parse(move))
        self._append(LoggedMove(number, entry.seat, entry.bot, tuple(entry.moves), ()))

    def _replay(self) -> None:
        """Play the entries that were never undone, once each."""
        for index, logged in enumerate(self.entries):
            self._remember_state(logged.number)
            events: tuple[Event, ...] = ()
            for move in logged.moves:
                self.state = self.state.after(self._parse(move))
                events += self.state.events
            self.entries[index] = replace(logged, events=events)

    def _append(self, logged: LoggedMove) -> None:
        if logged.seat is not None and not (self.entries and self.entries[-1].seat == logged.seat):
            self._turn_began[logged.seat] = logged.number
        self.entries.append(logged)
        self.length += len(logged.moves)

    def _remember_state(self, number: int) -> None:
        self._states_before[number] = self.state
        oldest = min(self._turn_began.values(), default=number)
        for old in list(takewhile(lambda kept: kept < oldest, self._states_before)):
            del self._states_before[old]

    def _drop_from(self, number: int) -> None:
        while self.entries and self.entries[-1].number >= number:
            logged = self.entries.pop()
            self._undone = self._undone.with_undone(logged.seat, [*map(self._parse, logged.moves)])
            self._states_before.pop(logged.number, None)
            self.length -= len(logged.moves)

    def moves(self) -> list[str]:
        return [move for logged in self.entries for move in logged.moves]

    def moves_by_bots(self) -> set[int]:
        """Their indexes in `moves`."""
        by_bot = (logged.bot for logged in self.entries for _ in logged.moves)
        return {index for index, bot in enumerate(by_bot) if bot}

    def has_persons_move(self) -> bool:
        return any(logged.seat is not None and not logged.bot for logged in reversed(self.entries))

    def deal(self, random: Random) -> Outcome:
        outcome = Outcome(None, self.state, self._undone)
        outcome.play(None, random)
        return outcome

    def attempt(self, move: str, then: str | None, random: Random) -> Outcome:
        """Play the seat on turn's move, and any second one, rolling and dealing as they require."""
        first, second = self._parse(move), self._parse(then) if then else None
        if second:
            check_second_move(self.state, first, second)
        outcome = Outcome(self.state.turn, self.state, self._undone)
        outcome.play(first, random)
        if second and outcome.state.turn == outcome.seat:
            # Unseen cards can end the round first. A refusal would tell of them, so the first move stands.
            with suppress(IllegalMove):
                outcome.play(second, random)
        return outcome

    def attempt_as_written(self, moves: Iterable[str]) -> Outcome:
        """Play moves that bring their own dice and deals."""
        outcome = Outcome(self.state.turn, self.state, self._undone)
        for move in moves:
            outcome.make(self._parse(move))
        return outcome

    def accept(self, number: int, entry: Moved, outcome: Outcome) -> None:
        self._append(LoggedMove(number, entry.seat, entry.bot, outcome.moves, outcome.events))
        self._remember_state(number)
        self.state, self._undone = outcome.state, outcome.undone

    def move_to_undo(self, seat: int) -> LoggedMove | None:
        """A seat's latest move, if it is part of that seat's latest turn. A stand-in's moves go together."""
        began = self._turn_began.get(seat, inf)
        recent = takewhile(lambda logged: logged.number >= began, reversed(self.entries))
        own = [logged for logged in recent if logged.seat == seat]
        by_bot = list(takewhile(attrgetter("bot"), own))
        return by_bot[-1] if by_bot else next(iter(own), None)

    def entries_after(self, logged: LoggedMove) -> list[LoggedMove]:
        return self.entries[bisect_right(self.entries, logged.number, key=attrgetter("number")) :]

    def state_before(self, logged: LoggedMove) -> AnyState:
        return self._states_before[logged.number]

    def is_harmless_to_undo(self, logged: LoggedMove) -> bool:
        return logged is self.entries[-1] and not any(event.reveals for event in logged.events)

    def undo(self, logged: LoggedMove) -> None:
        self.state = self.state_before(logged)
        self._drop_from(logged.number)
