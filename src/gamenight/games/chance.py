"""Where dice and shuffles come from. The rules ask; the caller supplies the randomness."""

from collections.abc import Sequence
from random import Random

from gamenight.games.cards import Card, Cards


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
