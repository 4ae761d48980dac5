"""The parts of a record's notation that the games share."""

from dataclasses import dataclass
from itertools import islice
from typing import Self

from gamenight.engine.cards import Cards, read_cards
from gamenight.engine.errors import IllegalMove
from gamenight.engine.state import Move
from gamenight.engine.words import listing, quoted

LONGEST_MOVE = 5_000  # a deal of twelve decks is about 2,000 characters


def split_move(text: str, verbs: tuple[str, ...], bare: tuple[str, ...] = ()) -> tuple[str, str]:
    """A move's first word and the rest. The verbs in `bare` stand alone."""
    if len(text) > LONGEST_MOVE:
        raise IllegalMove(f"A move can be {LONGEST_MOVE:,} characters long at most.")
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb = verb.lower()
    if verb not in verbs:
        raise IllegalMove(f"{quoted(text)} is not a move. A move starts with {listing(verbs, 'or')}.")
    if verb in bare and rest:
        raise IllegalMove(f"Nothing comes after “{verb}”.")
    return verb, rest


@dataclass(frozen=True)
class Deal(Move):
    packets: tuple[Cards, ...]

    @classmethod
    def read(cls, text: str) -> Self:
        if not text:
            raise IllegalMove("A deal lists its cards. At a table, the server deals.", "deal")
        return cls(tuple(read_cards(packet) for packet in text.split("/")))

    @classmethod
    def off_the_top(cls, cards: Cards, sizes: list[int]) -> Self:
        deck = iter(cards)
        return cls(tuple(tuple(islice(deck, size)) for size in sizes))

    def shuffled(self) -> Cards:
        return tuple(card for packet in self.packets for card in packet)

    def __str__(self) -> str:
        return "deal " + " / ".join(" ".join(packet) for packet in self.packets)
