"""Farkle's bots and coach."""

from collections.abc import Sequence

from gamenight.bots.advice import Advice, Cache, Review
from gamenight.bots.farkle import simple
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.view import FarkleView
from gamenight.games.record import Step

RIVALS: tuple[str, ...] = ("points",)


def advise(view: FarkleView, level: str, seed: int, cache: Cache) -> Advice:
    if level == "easy":
        play = simple.easy(view, seed)
    else:
        play = simple.points(view) if level == "points" else simple.medium(view)
    return Advice(play.move, f"{'Bank' if play.banks else 'Roll on with'} {play.points:,}.")


def prepare(options: FarkleOptions, players: int, cache: Cache) -> None:
    """These levels need nothing ahead of time."""


def review(steps: Sequence[Step], cache: Cache) -> Review:
    return Review("chance", (), ())
