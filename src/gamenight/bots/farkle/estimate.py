"""A turn planned for the estimated chance to win, where there is no exact solution."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from gamenight.bots.farkle.chase import chase_for
from gamenight.bots.farkle.last_round import holding_on
from gamenight.bots.farkle.points import for_points
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.race_model import race_for
from gamenight.bots.farkle.turn import (
    COLUMNS,
    Floats,
    Ints,
    allowed,
    read_off,
    roll_values,
    unit_for,
)
from gamenight.games.farkle.scoring import DICE

HANDED_ON = 0.3  # the share of an offer's worth that its taker offers in turn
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
        # A farkle leaves the game as a bank of nothing on hot dice would: the same scores, and no offer.
        farkle = self._after_banking(np.array([0]))[0, DICE]
        return roll_values(self.position.options, self._unit, self._banks, farkle)

    def _bank_values(self, points: Ints) -> Floats:
        return allowed(self.position.options, points, self.position.least_bank(), self._after_banking(points))

    def _after_banking(self, points: Ints) -> Floats:
        position = self.position
        final = (position.scores[0] + points >= position.options.target) | (position.chasers is not None)
        banks = np.empty((len(points), COLUMNS))
        if final.any():
            banks[final] = holding_on(position, points[final])
        if not final.all():
            banks[~final] = self._racing_on(points[~final])
        return banks

    @cached_property
    def _gains(self) -> Floats:
        """What each size of offer is worth in points, by [size, place]. It goes on round the table."""
        position, players = self.position, len(self.position.scores)
        if not position.bank_makes_offer:
            return np.zeros((1, players))
        shares = np.roll(HANDED_ON ** np.arange(players), 1) / (1 - HANDED_ON**players)
        return np.outer(GIFTS * for_points(position.options).mean, shares)

    @cached_property
    def _by_gift(self) -> list[Floats]:
        """For each size of offer, the chance from each score."""
        race, others = race_for(self.position.options), np.array(self.position.scores[1:])
        return [race.by_own_score(others + gains[1:], len(others)) for gains in self._gains]

    def _racing_on(self, points: Ints) -> Floats:
        """The chance after a bank that stays short of the target, by [its points, dice left]."""
        position, race = self.position, race_for(self.position.options)
        totals = position.scores[0] + points
        by_gift = zip(self._by_gift, self._gains[:, 0], strict=True)
        chances = np.stack([race.at(by_score, totals + back) for by_score, back in by_gift], axis=1)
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
