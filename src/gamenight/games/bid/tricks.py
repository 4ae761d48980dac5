from dataclasses import dataclass

from gamenight.games.cards import Cards, height


@dataclass(frozen=True)
class Trick:
    leader: int
    cards: Cards  # in the order played
    taker: int | None = None


def playable(hand: Cards, played: Cards) -> Cards:
    following = tuple(card for card in hand if played and card[1] == played[0][1])
    return following or hand


def best_card(played: Cards, trump: str | None) -> int:
    """The place in the trick of the card that is taking it."""
    led = played[0][1]
    return played.index(max(played, key=lambda card: (card[1] == trump, card[1] == led, height(card))))
