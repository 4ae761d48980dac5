"""Sets of cards as the bits of an integer. A card is its place in `DECK`."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from numba import int64
from numba.extending import intrinsic

from gamenight.bots.compiler import compiled
from gamenight.engine.cards import DECK, RANKS, SUITS, Card

SUIT_SIZE = len(RANKS)
SUIT_COUNT = len(SUITS)
NO_TRUMP = SUIT_COUNT  # a suit with no cards in it
WHOLE_DECK = (1 << len(DECK)) - 1
NUMBERS = {card: number for number, card in enumerate(DECK)}


def bitboard(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBERS[card] for card in cards)


def _popcount(context: Any, cards: Any) -> Any:
    return int64(int64), lambda context, builder, signature, values: builder.ctpop(values[0])


size = cast(Callable[[int], int], intrinsic(_popcount))  # one instruction, in compiled code only


@compiled(fastmath=False)
def lowest(cards: int) -> int:
    return size((cards & -cards) - 1)


@compiled(fastmath=False)
def nth(cards: int, place: int) -> int:
    for _ in range(place):
        cards &= cards - 1
    return lowest(cards)


@compiled(fastmath=False)
def whole_suit(suit: int) -> int:
    return (((1 << SUIT_SIZE) - 1) << (suit * SUIT_SIZE)) & WHOLE_DECK


@compiled(fastmath=False)
def above(card: int) -> int:
    return whole_suit(card // SUIT_SIZE) & -(2 << card)


@compiled(fastmath=False)
def below(card: int) -> int:
    return whole_suit(card // SUIT_SIZE) & ((1 << card) - 1)
