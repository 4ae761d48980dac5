"""The review of a finished game: the chances as it went, the costliest decisions, and luck against choices.

A seat's chance changes by its own choices, by the others' mistakes and by luck, which is the remainder.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import cast

import numpy as np

from gamenight.bots.arrays import Floats
from gamenight.bots.moments import costliest, indexes
from gamenight.engine.bots import Cache, Moment, Review
from gamenight.engine.cards import Picture
from gamenight.engine.state import Move, Step
from gamenight.engine.words import count
from gamenight.games.farkle.bots.explain import chance_reason, describe_move
from gamenight.games.farkle.bots.last_round import chances_if_turn_fails
from gamenight.games.farkle.bots.levels import rank_by_win_chance
from gamenight.games.farkle.bots.position import Candidate, Position
from gamenight.games.farkle.bots.race_model import race_model
from gamenight.games.farkle.rules.notation import Bank, Keep, Roll
from gamenight.games.farkle.rules.view import FarkleView

MIN_COST = 0.001


@dataclass(frozen=True)
class _Decision:
    """A keep and the bank or roll that follows it are judged as one decision."""

    index: int
    view: FarkleView
    best: Candidate
    played: Candidate

    @property
    def cost(self) -> float:
        return max(0.0, self.best.value - self.played.value)

    def moment(self, seat: int) -> Moment:
        played, better = describe_move(self.view, self.played), describe_move(self.view, self.best)
        reason = chance_reason(self.view, self.best, self.played)
        return Moment(self.index, seat, played, better, reason, self.cost, _seen(self.view, seat))


def _seen(view: FarkleView, seat: int) -> tuple[Picture, ...]:
    best_other = max(score for other, score in enumerate(view.scores) if other != seat)
    seen = [Picture(f"Score: {view.scores[seat]:,}. Best of the others: {best_other:,}.")]
    if view.offer:
        seen.append(
            Picture(f"On offer: {view.offer.points:,}, with {count(view.offer.dice or 0, 'die', 'dice')}.")
        )
    if view.points:
        seen.append(Picture(f"This turn so far: {view.points:,}."))
    if view.phase == "keep":
        seen.append(Picture("The roll", dice=view.roll))
    return tuple(seen)


def _as_played(candidates: list[Candidate], move: Move, following: Move | None) -> Candidate:
    if isinstance(move, Keep):
        same = [candidate for candidate in candidates if candidate.move == Keep(tuple(sorted(move.dice)))]
        if following is None:
            return same[0]
        return next(candidate for candidate in same if candidate.banks == isinstance(following, Bank))
    return next(
        candidate
        for candidate in candidates
        if candidate.move == (Roll() if isinstance(move, Roll) else move)
    )


def _opponents_shares(view: FarkleView, seat: int) -> Floats:
    """How the chance that the seat on turn loses is shared among the other seats."""
    position = Position.from_view(view)
    if len(view.scores) == 2:
        shares = np.ones(2)
    elif position.chasers is None:
        shares = race_model(view.options).chances(np.array([position.race_scores]))[0]
    else:
        shares = chances_if_turn_fails(position)
    shares = shares + 1e-300  # avoids 0 ÷ 0 when no other seat has a chance
    shares[0] = 0
    shares /= shares.sum()
    return np.roll(shares, seat)


def review_game(steps: Iterable[Step], cache: Cache) -> Review:
    steps = iter(steps)
    if (first := next(steps, None)) is None:
        return Review("chance", (), ())
    players = first.before.players
    chances: list[tuple[int, Floats]] = []
    moments: list[Moment] = []
    decisions: list[int] = []
    choices, from_others_mistakes, shares = np.zeros(players), np.zeros(players), np.zeros(players)
    why_estimated = None

    def add_chances(moves: int, view: FarkleView, seat: int, chance: float) -> Floats:
        shares = _opponents_shares(view, seat)
        chances.append((moves, shares * (1 - chance) + chance * (np.arange(players) == seat)))
        return shares

    for index, (step, following) in enumerate(pairwise(chain([first], steps, [None]))):
        assert step is not None  # only the last step is followed by None
        seat, end, made = step.before.seat, step.after, index + 1
        view = cast(FarkleView, step.before.view(seat))
        if view.phase in ("decide", "roll"):
            continue
        candidates, why = rank_by_win_chance(view, cache)
        why_estimated = why_estimated or why
        if view.phase == "start":
            shares = add_chances(index, view, seat, candidates[0].value)
        played = _as_played(candidates, step.move, following.move if following else None)
        decision = _Decision(index, view, candidates[0], played)
        choices[seat] -= decision.cost
        from_others_mistakes += shares * decision.cost
        if len(candidates) > 1:
            decisions.append(index)
        if decision.cost >= MIN_COST:
            moments.append(decision.moment(seat))

    if end.turn is None:
        chances.append((made, np.bincount(end.winners, minlength=players) / len(end.winners)))
    else:
        view = cast(FarkleView, end.view(end.turn))
        add_chances(made, view, end.turn, rank_by_win_chance(view, cache)[0][0].value)
    # Any change in a chance that no decision explains came from the dice.
    luck = chances[-1][1] - chances[0][1] - choices - from_others_mistakes
    exactness = (
        f"These chances are estimates: {why_estimated}." if why_estimated else "These chances are exact."
    )
    return Review(
        unit="chance",
        moments=costliest(moments),
        decisions=tuple(decisions),
        mistakes=indexes(moments),
        chances=tuple((moves, tuple(each.tolist())) for moves, each in chances),
        luck=tuple(luck.tolist()),
        choices=tuple(choices.tolist()),
        note=f"{exactness} They assume that everyone plays well from there on. Luck is what all the rolls"
        " did to a player's chance, and choices are what their own decisions cost against the best play.",
    )
