"""How each level chooses its move."""

from random import Random

from gamenight.bots.estimates import with_estimate_note
from gamenight.engine.bots import Advice, Cache
from gamenight.games.farkle.bots.evaluation import evaluate_turn
from gamenight.games.farkle.bots.explain import advice_for, alternative_to, chance_reason
from gamenight.games.farkle.bots.last_round import CatchUpTurn
from gamenight.games.farkle.bots.max_points import max_points_turn, next_farkle_cost
from gamenight.games.farkle.bots.position import (
    Candidate,
    Position,
    legal_candidates,
    rank_candidates,
    winning_bank,
)
from gamenight.games.farkle.bots.turn import farkle_risk
from gamenight.games.farkle.rules.view import FarkleView

DECIDED = 1e-7  # this near to a sure win or loss, rounding hides the differences between moves


def choose_easy(view: FarkleView, seed: int) -> Candidate:
    """A beginner: keeps all that scores and banks too soon, but may gamble when little is at risk."""
    position = Position.from_view(view)
    candidates = legal_candidates(view)
    # It takes no gamble when a farkle would be its third, and cost points.
    random_draw = 1 if view.farkle_penalty else Random(seed).random()
    if view.phase == "start":
        afresh, stakes = candidates[0], candidates[-1]  # the same, if nothing is on offer
        return stakes if random_draw < 0.5 and farkle_risk(view.options, stakes.dice) < 0.5 else afresh
    if win := winning_bank(view, position):
        return win
    rolls = [candidate for candidate in candidates if not candidate.banks]
    roll = max(rolls, key=lambda candidate: candidate.points)
    bank = next((each for each in candidates if each.banks and each.points == roll.points), None)
    if bank is None:
        return roll
    if position.chasers is not None:
        return bank if CatchUpTurn(view.options, position.deficit).banking(bank.points, bank.dice) else roll
    if view.farkle_penalty:
        return bank
    usual_turn = max_points_turn(view.options).mean
    if bank.points < usual_turn / 3 and farkle_risk(view.options, roll.dice) < 0.2:
        return roll
    return roll if bank.points < usual_turn and random_draw < 0.25 else bank


def _rank_by_points(view: FarkleView) -> list[Candidate]:
    position = Position.from_view(view)
    return rank_candidates(
        view, max_points_turn(view.options, position.least_bank(), next_farkle_cost(position))
    )


def choose_for_points(view: FarkleView) -> Candidate:
    """The arena's `points` level: the most points from each turn, whatever the scores are."""
    return _rank_by_points(view)[0]


def choose_medium(view: FarkleView) -> Candidate:
    """Knows when to bank, but keeps all that scores until the last round."""
    position = Position.from_view(view)
    if view.phase == "start" or position.chasers is not None or winning_bank(view, position):
        return _choose_soundly(view)
    return max(_rank_by_points(view), key=lambda candidate: candidate.points)


def _choose_soundly(view: FarkleView) -> Candidate:
    """For points, except that it takes a win, and chases the leader at the end."""
    position = Position.from_view(view)
    if win := winning_bank(view, position):
        return win
    if position.chasers is None:
        return choose_for_points(view)
    catch_up = rank_candidates(view, CatchUpTurn(view.options, position.deficit))[0]
    # Ahead, with others still to roll: a wider lead is worth some risk, as any other points are.
    if catch_up.banks and position.chasers:
        for_points = choose_for_points(view)
        if for_points.points >= catch_up.points:
            return for_points
    return catch_up


def rank_by_win_chance(view: FarkleView, cache: Cache) -> tuple[list[Candidate], str | None]:
    """Every candidate with its chance to win, best first, and why those are estimates if they are."""
    points = view.offer.points if view.offer else view.points
    evaluation = evaluate_turn(Position.from_view(view), cache, points)
    return rank_candidates(view, evaluation.turn_values), evaluation.why_estimated


def advise_expert(view: FarkleView, cache: Cache) -> Advice:
    """The move with the best chance to win."""
    candidates, why_estimated = rank_by_win_chance(view, cache)
    best = candidates[0]
    if best.value < DECIDED or candidates[-1].value > 1 - DECIDED:
        fallback = _choose_soundly(view)
        best = next(
            candidate
            for candidate in candidates
            if (candidate.move, candidate.banks) == (fallback.move, fallback.banks)
        )
    alternative = alternative_to(best, candidates)
    reason = with_estimate_note(chance_reason(view, best, alternative), why_estimated)
    return advice_for(view, best, reason, alternative)
