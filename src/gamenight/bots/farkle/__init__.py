"""Farkle's bots and coach. Only a solve loads numba."""

from gamenight.bots.advice import Advice, Cache
from gamenight.bots.farkle import simple
from gamenight.bots.farkle.expert import expert_advice
from gamenight.bots.farkle.hints import plain_hint
from gamenight.bots.farkle.post_mortem import review
from gamenight.bots.farkle.shelf import solution_for
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.view import FarkleView

__all__ = ["RIVALS", "advise", "prepare", "review"]

RIVALS: tuple[str, ...] = ("points",)


def advise(view: FarkleView, level: str, seed: int, cache: Cache) -> Advice:
    match level:
        case "expert":
            return expert_advice(view, cache)
        case "medium":
            play = simple.medium(view)
        case "easy":
            play = simple.easy(view, seed)
        case "points":
            play = simple.points(view)
        case _:
            raise ValueError(f"Farkle has no level {level!r}.")
    return Advice(play.move, plain_hint(view, play))


def prepare(options: FarkleOptions, players: int, cache: Cache) -> None:
    """Solves even for a cache that does not wait. Larger tables use only the estimate, and need nothing."""
    if players == 2:
        solution_for(options, Cache(cache.folder))
