"""Hand and Foot bots."""

from collections.abc import Sequence
from random import Random

from gamenight.bots.advice import Advice, Cache, Review
from gamenight.bots.hand_and_foot import easy, greedy, medium
from gamenight.bots.hand_and_foot.reasons import explain
from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.hand_and_foot.view import HandAndFootView
from gamenight.games.record import Step

RIVALS = ("greedy",)


def advise(view: HandAndFootView, level: str, seed: int, cache: Cache) -> Advice:
    if level == "easy":
        move = easy.choose(view, Random(seed))
    elif level == "greedy":
        move = greedy.choose(view)
    else:
        move = medium.choose(view)
    return Advice(move, explain(view, move))


def prepare(options: HandAndFootOptions, players: int, cache: Cache) -> None:
    """Rules of thumb need no warming up."""


def review(steps: Sequence[Step], cache: Cache) -> Review:
    return Review("points", (), ())
