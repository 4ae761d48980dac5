"""Playing for the most points a turn, whatever the scores are."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from gamenight.bots.arrays import Floats
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.turn import (
    COLUMNS,
    DICE_COUNTS,
    farkle_risk,
    interpolate,
    legal_banks,
    mean_gain,
    roll_table,
    roll_values,
    unit_for,
)
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE, scoring_keeps

COST_ITERATIONS = 6


@dataclass(frozen=True, eq=False)
class MaxPointsTurn:
    """Values are the points that the turn gains on average, counted from what a farkle would leave."""

    options: FarkleOptions
    span: float  # above this total, the best strategy rolls at most once more
    unit: int
    banks: Floats
    rolls: Floats
    farkle_cost: int  # what a farkle loses besides the turn's points

    @property
    def mean(self) -> float:
        return float(self.rolls[0, DICE]) - self.farkle_cost

    def banking(self, points: int, dice: int) -> float:
        return points + self.farkle_cost

    def rolling(self, points: int, dice: int) -> float:
        if points > self.span:
            at_stake = points + self.farkle_cost
            return at_stake * (1 - farkle_risk(self.options, dice)) + mean_gain(self.options, dice)
        return interpolate(self.rolls, self.unit, points, dice)

    def bank_distribution(self) -> Floats:
        """The chance that a fresh turn banks the points of each row. Row 0 is a farkle."""
        banked: Floats = self._visits()[0].sum(axis=1)
        banked[0] = 1 - banked.sum()
        return banked

    def mean_moves(self) -> float:
        """In a fresh turn's record. Every roll but the first follows a keep, and so does a bank."""
        banks, rolls = self._visits()
        return float(2 * (rolls.sum() + banks.sum()) - 1)

    def _visits(self) -> tuple[Floats, Floats]:
        """By [row, dice left]: the chance that a fresh turn banks there, and that it rolls from there."""
        table, top = roll_table(self.options, self.unit), len(self.banks) - 1
        best = np.maximum(self.banks, self.rolls).ravel()
        each_set = np.arange(table.chances.shape[1])
        stops = (self.banks >= self.rolls) & (self.banks > 0)
        stops[top] = True
        reached = np.zeros_like(self.banks)
        reached[0, DICE] = 1
        for row in range(top):
            cells = np.minimum(row + table.rows, top) * COLUMNS + table.left
            chosen = cells[best[cells].argmax(axis=0), each_set]
            np.add.at(reached.ravel(), chosen, (reached[row] * ~stops[row]) @ table.chances)
        return reached * stops, reached * ~stops


@lru_cache(maxsize=32)
def max_points_turn(options: FarkleOptions, least_bank: int = 0, farkle_cost: int = 0) -> MaxPointsTurn:
    least_bank = max(least_bank, options.minimum * options.minimum_every_turn)
    # Above a total of gain ÷ risk, a roll loses more than it adds on average.
    span = least_bank + max(mean_gain(options, dice) / farkle_risk(options, dice) for dice in DICE_COUNTS)
    top = span + min(2 * max(scoring_keeps(options).values()), 4 * span)
    unit = unit_for(options, top)
    points = np.arange(ceil(top / unit) + 1) * unit
    banks = legal_banks(options, points, least_bank, points[:, None].astype(float) + farkle_cost)
    return MaxPointsTurn(options, span, unit, banks, roll_values(options, unit, banks), farkle_cost)


@lru_cache(maxsize=256)
def farkle_costs(options: FarkleOptions, penalty: int) -> tuple[int, int, int]:
    """What the first, second and third farkle in a row cost in points, beyond the turn's own.

    The count of farkles is a Markov chain of three states, solved by relative value iteration. A first or
    second farkle costs what the next turn loses by starting nearer the penalty.
    """

    def mean(cost: int) -> float:
        return max_points_turn(options, farkle_cost=cost).mean

    first = second = 0
    for _ in range(COST_ITERATIONS if penalty else 0):
        # Half steps, since the count goes in a cycle where nearly every turn is a farkle.
        second = round((second + mean(first) - mean(penalty)) / 2)
        first = round((first + mean(first) - mean(second)) / 2)
    return first, second, penalty


def next_farkle_cost(position: Position) -> int:
    """For the player on turn. A last turn that farkles has lost the game anyway."""
    penalty = min(position.options.three_farkles, position.scores[0]) if position.chasers is None else 0
    return farkle_costs(position.options, penalty)[position.farkles]


def penalty_rate(options: FarkleOptions) -> float:
    """The share of all turns that end in a third farkle, for a player who minds it."""
    first, second, third = (
        float(max_points_turn(options, farkle_cost=cost).bank_distribution()[0])
        for cost in farkle_costs(options, min(options.three_farkles, options.target))
    )
    return first * second * third / (1 + first + first * second)
