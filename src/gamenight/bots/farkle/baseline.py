"""The arena's `points` level: the most points from each turn, whatever the scores are."""

from gamenight.bots.farkle.candidates import Candidate, rank_candidates
from gamenight.bots.farkle.max_points import max_points_turn
from gamenight.bots.farkle.position import Position
from gamenight.games.farkle.view import FarkleView


def choose(view: FarkleView) -> Candidate:
    return rank_candidates(view, max_points_turn(view.options, Position.from_view(view).least_bank()))[0]
