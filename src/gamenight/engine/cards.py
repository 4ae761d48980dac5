"""Playing cards, and pictures made of cards and dice."""

from collections.abc import Iterable
from dataclasses import dataclass

from gamenight.engine.errors import IllegalMove
from gamenight.engine.words import quoted

Card = str
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKER = "JK"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_CARDS = frozenset((*DECK, JOKER))


def read_card(word: str) -> Card:
    card = word.upper().replace("10", "T")
    if card not in _CARDS or not word.isascii():
        raise IllegalMove(f"{quoted(word)} is not a card. Write cards like AS, 10H or JK.")
    return card


def read_cards(text: str) -> Cards:
    return tuple(read_card(word) for word in text.split())


def read_one_card(text: str) -> Card:
    if len(text.split()) != 1:
        raise IllegalMove("This move takes exactly one card.")
    return read_card(text)


def height(card: Card) -> int:
    """0 for a 2 up to 12 for an ace, and 13 for a joker."""
    return len(RANKS) if card == JOKER else RANKS.index(card[0])


def by_rank(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (height(card), card)))


def by_suit(cards: Iterable[Card]) -> Cards:
    # Black and red alternate, so that neighboring suits are told apart.
    return tuple(sorted(cards, key=lambda card: ("CDSH".find(card[1]), height(card))))


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


def pretty(*cards: Card) -> str:
    return " ".join(
        "joker" if card == JOKER else card[0].replace("T", "10") + SUIT_SIGNS[card[1]] for card in cards
    )


@dataclass(frozen=True)
class Picture:
    label: str
    dice: tuple[int, ...] = ()
    cards: Cards = ()
