"""The arena's `points` level: the most points from each turn, whatever the scores are."""

from gamenight.bots.farkle.candidates import Candidate, rank_candidates
from gamenight.bots.farkle.max_points import max_points_turn
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.third_farkle import farkle_cost
from gamenight.games.farkle.view import FarkleView


def choose(view: FarkleView) -> Candidate:
    position = Position.from_view(view)
    turn = max_points_turn(view.options, position.least_bank(), farkle_cost(position))
    return rank_candidates(view, turn)[0]
