"""The expert: the move with the best chance to win."""

from gamenight.bots.estimates import with_estimate_note
from gamenight.engine.bots import Advice, Cache
from gamenight.games.farkle.bots import medium
from gamenight.games.farkle.bots.candidates import Candidate, rank_candidates
from gamenight.games.farkle.bots.evaluation import evaluate_turn
from gamenight.games.farkle.bots.explain import advice_for, alternative_to, chance_reason
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.rules.view import FarkleView

DECIDED = 1e-7  # this near to a sure win or loss, rounding hides the differences between moves


def rank_by_win_chance(view: FarkleView, cache: Cache) -> tuple[list[Candidate], str | None]:
    """Every candidate with its chance to win, best first, and why those are estimates if they are."""
    evaluation = evaluate_turn(
        Position.from_view(view), cache, view.offer.points if view.offer else view.points
    )
    return rank_candidates(view, evaluation.turn_values), evaluation.why_estimated


def advise(view: FarkleView, cache: Cache) -> Advice:
    candidates, why_estimated = rank_by_win_chance(view, cache)
    best = candidates[0]
    if best.value < DECIDED or candidates[-1].value > 1 - DECIDED:
        fallback = medium.choose(view)
        best = next(
            candidate
            for candidate in candidates
            if (candidate.move, candidate.banks) == (fallback.move, fallback.banks)
        )
    alternative = alternative_to(best, candidates)
    reason = with_estimate_note(chance_reason(view, best, alternative), why_estimated)
    return advice_for(view, best, reason, alternative)
