"""Bots for Bid."""

from collections.abc import Sequence
from random import Random

from gamenight.bots.advice import Advice, Cache, Review
from gamenight.bots.bid import easy, medium
from gamenight.bots.bid.outlook import Outlook
from gamenight.games.bid.options import BidOptions
from gamenight.games.bid.view import BidView
from gamenight.games.record import Step

RIVALS: tuple[str, ...] = ()


def advise(view: BidView, level: str, seed: int, cache: Cache) -> Advice:
    outlook = Outlook(view)
    return easy.advise(outlook, Random(seed)) if level == "easy" else medium.advise(outlook)


def prepare(options: BidOptions, players: int, cache: Cache) -> None:
    """Easy and medium need no warming up."""


def review(steps: Sequence[Step], cache: Cache) -> Review:
    return Review("points", (), ())
