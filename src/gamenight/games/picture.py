"""Dice or cards under a label, as the rulebook and the coach show them."""

from dataclasses import dataclass

from gamenight.games.cards import Cards


@dataclass(frozen=True)
class Picture:
    label: str
    dice: tuple[int, ...] = ()
    cards: Cards = ()
