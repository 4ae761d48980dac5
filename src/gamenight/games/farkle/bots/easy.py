"""A beginner: keeps all that scores and banks too soon, with a gamble now and then when little is at risk."""

from random import Random

from gamenight.games.farkle.bots.candidates import Candidate, legal_candidates, winning_bank
from gamenight.games.farkle.bots.catch_up import CatchUpTurn
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.rolls import farkle_risk
from gamenight.games.farkle.rules.view import FarkleView


def choose(view: FarkleView, seed: int) -> Candidate:
    position = Position.from_view(view)
    candidates = legal_candidates(view)
    # It takes no gamble when a farkle would be its third, and cost points.
    random_draw = 1 if view.farkle_penalty else Random(seed).random()
    if view.phase == "start":
        return (
            candidates[-1]
            if random_draw < 0.5 and farkle_risk(view.options, candidates[-1].dice) < 0.5
            else candidates[0]
        )
    if win := winning_bank(view, position):
        return win
    roll = max(
        (candidate for candidate in candidates if not candidate.banks), key=lambda candidate: candidate.points
    )
    bank = next(
        (candidate for candidate in candidates if candidate.banks and candidate.points == roll.points), None
    )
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
