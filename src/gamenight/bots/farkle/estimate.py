"""A turn planned for the estimated chance to win, where there is no exact solution."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from gamenight.bots.farkle.chase import chase_for
from gamenight.bots.farkle.last_round import holding_on
from gamenight.bots.farkle.points import for_points
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.race import race_for
from gamenight.bots.farkle.turn import (
    COLUMNS,
    Floats,
    Ints,
    allowed,
    read_off,
    roll_table,
    roll_values,
    unit_for,
)
from gamenight.games.farkle.scoring import DICE

RARE = 1e-3  # a turn is planned well past the totals that it reaches this seldom
GIFTS = np.array([0, 1, 2.5, 5, 10, 20])  # sizes of offer, in usual turns, between which to interpolate


@dataclass(frozen=True)
class EstimatedTurn:
    """Values are the chance to win."""

    position: Position
    span: int  # the largest turn total that is told apart

    def banking(self, points: int, dice: int) -> float:
        row, between = divmod(points, self._unit)
        if between or row >= len(self._banks):
            return float(self._bank_values(np.array([points]))[0, dice])
        return float(self._banks[row, dice])

    def rolling(self, points: int, dice: int) -> float:
        return read_off(self._rolls, self._unit, points, dice)

    @cached_property
    def _unit(self) -> int:
        return unit_for(self.position.options, self.span)

    @cached_property
    def _banks(self) -> Floats:
        return self._bank_values(np.arange(ceil(self.span / self._unit) + 1) * self._unit)

    @cached_property
    def _rolls(self) -> Floats:
        position = self.position
        farkle = 0.0 if position.chasers is not None else float(self._racing_on(np.array([0]))[0, DICE])
        return roll_values(roll_table(position.options, self._unit), self._banks, farkle)

    def _bank_values(self, points: Ints) -> Floats:
        position = self.position
        final = (position.scores[0] + points >= position.options.target) | (position.chasers is not None)
        banks = np.empty((len(points), COLUMNS))
        if final.any():
            banks[final] = holding_on(position, points[final])
        if not final.all():
            banks[~final] = self._racing_on(points[~final])
        return allowed(position.options, points, position.least_bank(), banks)

    @cached_property
    def _by_gift(self) -> list[Floats]:
        """The chance from each score, with the next player moved up by each size of offer."""
        position, race = self.position, race_for(self.position.options)
        others = np.array(position.scores[1:], dtype=float)
        if not position.bank_makes_offer:
            return [race.by_own_score(others, len(others))]
        # The race counts on a usual offer already.
        mean = for_points(position.options).mean
        next_scores = np.maximum(1, others[0] + GIFTS * mean - (race.usual_turn - mean))
        return [race.by_own_score(np.append(score, others[1:]), len(others)) for score in next_scores]

    def _racing_on(self, points: Ints) -> Floats:
        """The chance after a bank that stays short of the target, by [its points, dice left]."""
        position, race = self.position, race_for(self.position.options)
        totals = (position.scores[0] + points).astype(float)
        chances = race.at(np.stack(self._by_gift, axis=1), totals)
        if not position.bank_makes_offer:
            return np.repeat(chances, COLUMNS, axis=1)
        plan = for_points(position.options)
        gifts = plan.rolls[np.minimum(points // plan.unit, len(plan.rolls) - 1)] / plan.mean - 1
        gifts[:, DICE] = 0
        low, part = np.divmod(np.interp(gifts, GIFTS, np.arange(len(GIFTS))), 1)
        below = np.take_along_axis(chances, low.astype(int), axis=1)
        above = np.take_along_axis(chances, np.minimum(low.astype(int) + 1, len(GIFTS) - 1), axis=1)
        return np.asarray(below + (above - below) * part)


_planned = lru_cache(maxsize=16)(EstimatedTurn)


def estimated_turn(position: Position, points: int = 0) -> EstimatedTurn:
    """A plan that is good for turn totals around `points`."""
    reach = chase_for(position.options).reach(RARE)
    needed = max(points, position.least_bank(), 0 if position.chasers is None else position.deficit)
    # In whole reaches, so that most turns need only one plan.
    return _planned(position, reach * (2 + needed // reach))
