"""The bots that need no solver: easy, medium, and the arena's yardstick `points`."""

from random import Random

from gamenight.bots.farkle.plays import (
    Play,
    least_bank,
    least_to_stay_alive,
    open_plays,
    ranked,
    winning_bank,
)
from gamenight.bots.farkle.points import ToReach, for_points
from gamenight.bots.farkle.rolls import farkle_risk
from gamenight.games.farkle.view import FarkleView


def points(view: FarkleView) -> Play:
    """The most points from each turn, whatever the scores are."""
    return ranked(view, for_points(view.options, least_bank(view)))[0]


def medium(view: FarkleView) -> Play:
    """Plays for points, but takes a win when it is there and never banks a total that loses."""
    plays = open_plays(view)
    winning = winning_bank(view)
    if view.closer is not None:
        goal = max(least_bank(view), least_to_stay_alive(view) if winning is None else winning)
        chase = ranked(view, ToReach(view.options, goal))[0]
        if winning is not None or not chase.banks:
            banks = [play for play in plays if play.banks and play.points >= least_to_stay_alive(view)]
            return banks[-1] if banks and not chase.banks else chase
        # Ahead, with others still to roll: a wider lead is worth some risk, as any other points are.
        more = points(view)
        return more if more.points >= goal else chase
    if winning is not None and any(play.banks and play.points >= winning for play in plays):
        return ranked(view, ToReach(view.options, winning))[0]
    return points(view)


def easy(view: FarkleView, seed: int) -> Play:
    """Keeps all that scores and banks too soon, with a gamble now and then when little is at risk."""
    plays, whim = open_plays(view), Random(seed).random()
    if view.phase == "start":
        return plays[-1] if whim < 0.5 and farkle_risk(view.options, plays[-1].dice) < 0.5 else plays[0]
    most = max(play.points for play in plays)
    plays = [play for play in plays if play.points == most]
    roll = next(play for play in plays if not play.banks)
    bank = next((play for play in plays if play.banks), None)
    if bank is None or bank.points < least_to_stay_alive(view):
        return roll
    winning = winning_bank(view)
    if winning is not None and bank.points >= winning:
        return bank
    usual_turn = for_points(view.options).rolling(0, 6)
    risk = farkle_risk(view.options, roll.dice)
    if bank.points < usual_turn / 3 and risk < 0.2:
        return roll
    return roll if bank.points < usual_turn and whim < 0.25 else bank
