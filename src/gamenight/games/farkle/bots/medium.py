"""Plays for points, but takes a win when it is there and chases the leader in the last round."""

from gamenight.games.farkle.bots import baseline
from gamenight.games.farkle.bots.candidates import Candidate, rank_candidates, winning_bank
from gamenight.games.farkle.bots.catch_up import CatchUpTurn
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.rules.view import FarkleView


def choose(view: FarkleView) -> Candidate:
    position = Position.from_view(view)
    if win := winning_bank(view, position):
        return win
    if position.chasers is None:
        return baseline.choose(view)
    catch_up = rank_candidates(view, CatchUpTurn(view.options, position.deficit))[0]
    # Ahead, with others still to roll: a wider lead is worth some risk, as any other points are.
    if catch_up.banks and position.chasers and (more := baseline.choose(view)).points >= catch_up.points:
        return more
    return catch_up
