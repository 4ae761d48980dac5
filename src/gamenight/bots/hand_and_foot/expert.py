"""The expert: it searches each turn for the play that the network values most, and plays to win the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, sqrt

import numpy as np

from gamenight.bots.advice import Advice
from gamenight.bots.hand_and_foot.appraisal import Appraiser, Prospect
from gamenight.bots.hand_and_foot.outlook import Outlook, round_spread
from gamenight.bots.hand_and_foot.plan import Plan
from gamenight.bots.hand_and_foot.reasons import explain
from gamenight.bots.hand_and_foot.tactics import all_takes
from gamenight.games.hand_and_foot.notation import Draw, HandAndFootMove
from gamenight.games.hand_and_foot.view import HandAndFootView

WORTH_PLAYING_ON = 40  # points; for less than this, it ends the round
SAFE_ENOUGH = 0.002  # nor does it put off a win for less than this much more chance of one
A_POINT = 1e-7  # in chance: points settle a choice once the game is decided


@dataclass(frozen=True)
class Rating:
    move: HandAndFootMove
    merit: float  # in points
    goes_out: bool  # whatever is drawn
    chance: float | None = None  # to win, where the move may end the game


def advise(view: HandAndFootView, seed: int) -> Advice:
    if view.phase == "draw" and not all_takes(Plan.start(view)):
        return Advice(Draw(), explain(view, Draw()))
    appraiser = Appraiser(view)
    ratings = rate(appraiser, candidates(appraiser), seed)
    best = max(ratings, key=lambda rating: rating.merit)
    return Advice(best.move, reason(view, best, ratings))


def candidates(appraiser: Appraiser) -> list[Prospect]:
    if appraiser.view.phase == "play":
        return appraiser.best_plays()
    takes = [take.move for take in all_takes(Plan.start(appraiser.view))]
    return [appraiser.prospect(move) for move in (Draw(), *takes)]


def rate(appraiser: Appraiser, prospects: Sequence[Prospect], seed: int) -> list[Rating]:
    """By points, except that going out of the last round is judged by who then wins."""
    view = appraiser.view
    last_round = view.round + 1 == len(view.options.minimums)
    if last_round and any(prospect.may_go_out for prospect in prospects):
        outlook = Outlook(appraiser, seed)
        return [_by_chance(view, prospect, outlook) for prospect in prospects]
    return [_by_points(prospect) for prospect in prospects]


def _by_points(prospect: Prospect) -> Rating:
    on, out = prospect.playing_on, prospect.going_out + WORTH_PLAYING_ON
    return Rating(prospect.move, float(prospect.odds @ np.maximum(on, out)), bool((out > on).all()))


def _by_chance(view: HandAndFootView, prospect: Prospect, outlook: Outlook) -> Rating:
    wins_on, wins_out = outlook.playing_on(prospect.playing_on), outlook.ending_now(prospect.going_out)
    on = wins_on + A_POINT * prospect.playing_on
    out = wins_out * (1 + SAFE_ENOUGH) + A_POINT * (prospect.going_out + WORTH_PLAYING_ON)
    # What the whole game would be worth in points, at the rate of an even one with a round to play.
    stake = round_spread(view.options) * 2 * sqrt(pi)
    merit, chance = prospect.odds @ np.maximum(on, out), prospect.odds @ np.where(out > on, wins_out, wins_on)
    return Rating(prospect.move, stake * float(merit), bool((out > on).all()), float(chance))


def reason(view: HandAndFootView, best: Rating, ratings: Sequence[Rating]) -> str:
    """The facts behind the move, and how it compares with the other course."""
    if view.phase == "draw":
        draws = isinstance(best.move, Draw)
        course, other = ("Drawing", "taking the pile") if draws else ("Taking it", "drawing")
        others = [rating for rating in ratings if isinstance(rating.move, Draw) != draws]
    else:
        course, other = ("Going out", "playing on") if best.goes_out else ("Playing on", "going out now")
        others = [rating for rating in ratings if rating.goes_out != best.goes_out]
    facts = explain(view, best.move)
    if not others:
        return facts
    second = max(others, key=lambda rating: rating.merit)
    if best.chance is not None and second.chance is not None:
        if f"{best.chance:.0%}" == f"{second.chance:.0%}":
            return f"{facts} {course} wins the game about {best.chance:.0%} of the time, and {other} no more."
        wins = f"{course} wins the game about {best.chance:.0%} of the time; {other}, {second.chance:.0%}."
        return f"{facts} {wins}"
    edge = round(best.merit - second.merit - WORTH_PLAYING_ON * (best.goes_out - second.goes_out), -1)
    if edge <= 0:
        return f"{facts} There is next to nothing to gain by {other}."
    return f"{facts} {course} is worth about {edge:,.0f} points more than {other}."
