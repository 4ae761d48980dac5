"""The arena's `points` level: the most points from each turn, whatever the scores are."""

from gamenight.games.farkle.bots.candidates import Candidate, rank_candidates
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.third_farkle import farkle_cost
from gamenight.games.farkle.rules.view import FarkleView


def choose(view: FarkleView) -> Candidate:
    position = Position.from_view(view)
    turn = max_points_turn(view.options, position.least_bank(), farkle_cost(position))
    return rank_candidates(view, turn)[0]
