"""The play with the best chance to win, and why."""

from gamenight.bots.advice import Advice, Cache
from gamenight.bots.farkle import simple
from gamenight.bots.farkle.hints import estimate_note, rival_to, weighed_hint
from gamenight.bots.farkle.outlook import outlook
from gamenight.bots.farkle.plays import Play, ranked
from gamenight.bots.farkle.position import Position
from gamenight.games.farkle.view import FarkleView

DECIDED = 1e-7  # this near to a sure win or loss, differences between plays are lost in rounding


def weigh(view: FarkleView, cache: Cache) -> tuple[list[Play], str | None]:
    """Every play with its chance to win, best first, and why those are estimates if they are."""
    seen = outlook(Position.seen_in(view), cache, view.offer.points if view.offer else view.points)
    return ranked(view, seen.judge), seen.why_estimated


def expert_advice(view: FarkleView, cache: Cache) -> Advice:
    plays, why_estimated = weigh(view, cache)
    best = plays[0]
    if best.value < DECIDED or plays[-1].value > 1 - DECIDED:
        sound = simple.medium(view)
        best = next(play for play in plays if (play.move, play.banks) == (sound.move, sound.banks))
    hint = weighed_hint(view, best, rival_to(best, plays))
    return Advice(best.move, f"{hint} {estimate_note(why_estimated)}".strip())
