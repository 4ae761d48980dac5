"""Hand and Foot bots. Only the expert and the coach load numba, and only when they are called on."""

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
    if level == "expert":
        from gamenight.bots.hand_and_foot import expert

        return expert.advise(view, seed)
    if level == "easy":
        move = easy.choose(view, Random(seed))
    else:
        move = {"medium": medium, "greedy": greedy}[level].choose(view)
    return Advice(move, explain(view, move))


def prepare(options: HandAndFootOptions, players: int, cache: Cache) -> None:
    """Importing the kernels compiles them, or loads them from numba's cache."""
    from gamenight.bots.hand_and_foot import appraisal  # noqa: F401
    from gamenight.bots.hand_and_foot.kernel.network import trained

    trained()


def review(steps: Sequence[Step], cache: Cache) -> Review:
    from gamenight.bots.hand_and_foot import coach

    return coach.review(steps)
