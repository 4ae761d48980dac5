"""Undo never gives a new roll, deal or draw: chance that was undone comes again, dice to the same seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Self

from gamenight.games.cards import Card, Cards
from gamenight.games.chance import Chance
from gamenight.games.state import Move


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
