"""The bots that need no solver: easy, medium, and the arena's yardstick `points`."""

from random import Random

from gamenight.bots.farkle.chase import Chasing
from gamenight.bots.farkle.plays import Play, open_plays, ranked
from gamenight.bots.farkle.points import for_points
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.rolls import farkle_risk
from gamenight.games.farkle.view import FarkleView


def points(view: FarkleView) -> Play:
    """The most points from each turn, whatever the scores are."""
    return ranked(view, for_points(view.options, Position.seen_in(view).least_bank()))[0]


def _win_in_hand(view: FarkleView, position: Position) -> Play | None:
    winning = position.winning_bank
    wins = [
        play for play in open_plays(view) if winning is not None and play.banks and play.points >= winning
    ]
    return max(wins, key=lambda play: play.points, default=None)


def medium(view: FarkleView) -> Play:
    """Plays for points, but takes a win when it is there and chases the leader in the last round."""
    position = Position.seen_in(view)
    if win := _win_in_hand(view, position):
        return win
    if position.chasers is None:
        return points(view)
    chase = ranked(view, Chasing(view.options, position.deficit))[0]
    # Ahead, with others still to roll: a wider lead is worth some risk, as any other points are.
    if chase.banks and position.chasers and (more := points(view)).points >= chase.points:
        return more
    return chase


def easy(view: FarkleView, seed: int) -> Play:
    """Keeps all that scores and banks too soon, with a gamble now and then when little is at risk."""
    position, plays, whim = Position.seen_in(view), open_plays(view), Random(seed).random()
    if view.phase == "start":
        return plays[-1] if whim < 0.5 and farkle_risk(view.options, plays[-1].dice) < 0.5 else plays[0]
    if win := _win_in_hand(view, position):
        return win
    roll = max((play for play in plays if not play.banks), key=lambda play: play.points)
    bank = next((play for play in plays if play.banks and play.points == roll.points), None)
    if bank is None:
        return roll
    if position.chasers is not None:
        return bank if Chasing(view.options, position.deficit).banking(bank.points, bank.dice) else roll
    usual_turn = for_points(view.options).mean
    if bank.points < usual_turn / 3 and farkle_risk(view.options, roll.dice) < 0.2:
        return roll
    return roll if bank.points < usual_turn and whim < 0.25 else bank
