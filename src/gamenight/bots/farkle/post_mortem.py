"""A finished game gone over: the chances as it went, the costliest decisions, and luck against choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from gamenight.bots.advice import Cache, Moment, Review
from gamenight.bots.farkle.expert import weigh
from gamenight.bots.farkle.hints import move_words, weighed_hint
from gamenight.bots.farkle.last_round import if_this_turn_fails
from gamenight.bots.farkle.plays import Play
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.race_model import race_for
from gamenight.bots.farkle.turn import Floats
from gamenight.games.farkle.notation import Bank, Keep, Roll
from gamenight.games.farkle.view import FarkleView
from gamenight.games.record import Step
from gamenight.games.state import Move

MOST_MOMENTS = 12
WORTH_A_MENTION = 0.001


@dataclass(frozen=True)
class _Decision:
    """A move and the bank or roll that follows a keep are one thought, and are judged as one."""

    index: int
    view: FarkleView
    best: Play
    played: Play

    @property
    def cost(self) -> float:
        return max(0.0, self.best.value - self.played.value)

    def moment(self, seat: int) -> Moment:
        played, better = move_words(self.view, self.played), move_words(self.view, self.best)
        return Moment(
            self.index, seat, played, better, weighed_hint(self.view, self.best, self.played), self.cost
        )


def _as_played(plays: list[Play], move: Move, following: Move | None) -> Play:
    if isinstance(move, Keep):
        same = [play for play in plays if play.move == Keep(tuple(sorted(move.dice)))]
        if following is None:
            return same[0]
        return next(play for play in same if play.banks == isinstance(following, Bank))
    return next(play for play in plays if play.move == (Roll() if isinstance(move, Roll) else move))


def _shares_of_the_rest(view: FarkleView, seat: int) -> Floats:
    """How the chance that the seat on turn does not have is shared among the others."""
    position = Position.seen_in(view)
    if len(view.scores) == 2:
        shares = np.ones(2)
    elif position.chasers is None:
        shares = race_for(view.options).chances(np.array(position.scores, dtype=float))
    else:
        shares = if_this_turn_fails(position)
    shares = shares + 1e-300  # even among those with no chance at all
    shares[0] = 0
    shares /= shares.sum()
    return np.roll(shares, seat)


def review(steps: Sequence[Step], cache: Cache) -> Review:
    if not steps:
        return Review("chance", (), ())
    players = steps[0].before.players
    chances: list[tuple[int, Floats]] = []
    moments: list[Moment] = []
    choices, gifts, shares = np.zeros(players), np.zeros(players), np.zeros(players)
    why_estimated = None

    def chart(moves: int, view: FarkleView, seat: int, chance: float) -> Floats:
        shares = _shares_of_the_rest(view, seat)
        chances.append((moves, shares * (1 - chance) + chance * (np.arange(players) == seat)))
        return shares

    for index, step in enumerate(steps):
        seat = step.before.seat
        view = cast(FarkleView, step.before.view(seat))
        if view.phase in ("decide", "roll"):
            continue
        plays, why = weigh(view, cache)
        why_estimated = why_estimated or why
        if view.phase == "start":
            shares = chart(index, view, seat, plays[0].value)
        following = steps[index + 1].move if index + 1 < len(steps) else None
        decision = _Decision(index, view, plays[0], _as_played(plays, step.move, following))
        choices[seat] -= decision.cost
        gifts += shares * decision.cost
        if decision.cost >= WORTH_A_MENTION:
            moments.append(decision.moment(seat))

    end = steps[-1].after
    if end.turn is None:
        chances.append((len(steps), np.bincount(end.winners, minlength=players) / len(end.winners)))
    else:
        view = cast(FarkleView, end.view(end.turn))
        chart(len(steps), view, end.turn, weigh(view, cache)[0][0].value)
    # Whatever moved a chance and was nobody's decision was the dice.
    luck = chances[-1][1] - chances[0][1] - choices - gifts
    exactness = (
        f"These chances are estimates: {why_estimated}." if why_estimated else "These chances are exact."
    )
    return Review(
        unit="chance",
        moments=tuple(sorted(moments, key=lambda moment: -moment.cost)[:MOST_MOMENTS]),
        chances=tuple((moves, tuple(each.tolist())) for moves, each in chances),
        luck=tuple(luck.tolist()),
        choices=tuple(choices.tolist()),
        note=f"{exactness} They take it that everyone plays well from there on. Luck is what all the rolls"
        " did to a player's chance, and choices are what their own decisions cost against the best play.",
    )
