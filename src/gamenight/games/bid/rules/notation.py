import re
from dataclasses import dataclass

from gamenight.engine.cards import Card, read_one_card
from gamenight.engine.errors import IllegalMove
from gamenight.engine.notation import Deal, split_move
from gamenight.engine.state import Move


@dataclass(frozen=True)
class Bid(Move):
    tricks: int

    def __str__(self) -> str:
        return f"bid {self.tricks}"


@dataclass(frozen=True)
class Play(Move):
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


BidMove = Deal | Bid | Play


def parse(text: str) -> BidMove:
    verb, rest = split_move(text, ("bid", "play", "deal"))
    if verb == "deal":
        return Deal.read(rest)
    if verb == "play":
        return Play(read_one_card(rest))
    if not re.fullmatch("[0-9]{1,3}", rest):
        raise IllegalMove("A bid is one whole number, like “bid 2”.", "bidding")
    return Bid(int(rest))
