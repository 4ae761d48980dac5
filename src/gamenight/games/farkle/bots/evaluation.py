"""Chances to win at any table: exact where a solution covers the position, and estimated elsewhere."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.edition import EDITION
from gamenight.engine.bots import Cache
from gamenight.games.farkle.bots.last_round import CatchUpTurn, catch_up_table, final_bank_chances
from gamenight.games.farkle.bots.max_points import next_farkle_cost
from gamenight.games.farkle.bots.position import Position, TurnValues
from gamenight.games.farkle.bots.race_model import race_model
from gamenight.games.farkle.bots.solution import solved_turn, why_not_solved
from gamenight.games.farkle.bots.solution_cache import solution_for
from gamenight.games.farkle.bots.stakes import Offers, next_offers
from gamenight.games.farkle.bots.turn import (
    COLUMNS,
    interpolate,
    legal_banks,
    roll_values,
    score_step,
    unit_for,
)
from gamenight.games.farkle.rules.scoring import DICE

RARE_CHANCE = 1e-3  # a turn's table extends well past the totals that are reached this seldom


@dataclass(frozen=True)
class EstimatedTurn:
    """Values are the chance to win.

    A bank short of the target is valued by `race_model`, the High Stakes offer that it makes by `stakes`,
    and a final bank by `last_round`. A farkle toward a third in a row counts as a loss of points.
    Where one turn spans more than `MAX_ROWS` steps, its totals are rounded.
    """

    position: Position
    span: int  # the largest turn total with a row of its own

    def banking(self, points: int, dice: int) -> float:
        row, between = divmod(points, self._unit)
        if between or row >= len(self._banks):
            return float(self._bank_values(np.array([points]))[0, dice])
        return float(self._banks[row, dice])

    def rolling(self, points: int, dice: int) -> float:
        return interpolate(self._rolls, self._unit, points, dice)

    @cached_property
    def _unit(self) -> int:
        return unit_for(self.position.options, self.span)

    @cached_property
    def _banks(self) -> Floats:
        return self._bank_values(np.arange(ceil(self.span / self._unit) + 1) * self._unit)

    @cached_property
    def _rolls(self) -> Floats:
        # A farkle leaves no offer, exactly as a bank on hot dice would, and takes away any cost.
        farkle = self._after_banking(np.array([-next_farkle_cost(self.position)]))[0, DICE]
        return roll_values(self.position.options, self._unit, self._banks, farkle)

    def _bank_values(self, points: Ints) -> Floats:
        return legal_banks(
            self.position.options, points, self.position.least_bank(), self._after_banking(points)
        )

    def _after_banking(self, points: Ints) -> Floats:
        position = self.position
        final = (position.scores[0] + points >= position.options.target) | (position.chasers is not None)
        banks = np.empty((len(points), COLUMNS))
        if final.any():
            banks[final] = final_bank_chances(position, points[final])
        if not final.all():
            banks[~final] = self._after_nonfinal_bank(points[~final])
        return banks

    @cached_property
    def _offers(self) -> Offers:
        return next_offers(self.position, self.span)

    def _after_nonfinal_bank(self, points: Ints) -> Floats:
        """The chance after a bank that stays short of the target, by [its points, dice left]."""
        position, race = self.position, race_model(self.position.options)
        own, *others = position.race_scores
        totals = np.maximum(own + points, min(own, 1))  # a player who is in stays in
        chances = np.repeat(race.after_turn(np.array([others]), totals[None]).T, COLUMNS, axis=1)
        if position.bank_makes_offer:
            chances += self._offers.effects(points)[..., -1]
        return chances.clip(0, 1)


_cached_turn = lru_cache(maxsize=16)(EstimatedTurn)


def estimated_turn(position: Position, points: int = 0) -> EstimatedTurn:
    """A plan that is good for turn totals around `points`."""
    rare_total = catch_up_table(position.options).first_deficit_rarer_than(RARE_CHANCE)
    needed = max(points, position.least_bank(), 0 if position.chasers is None else position.deficit)
    # Rounded up to a multiple of `rare_total`, so that most turns need only one cached plan.
    return _cached_turn(position, rare_total * (2 + needed // rare_total))


@dataclass(frozen=True)
class TurnEvaluation:
    turn_values: TurnValues  # its values are the chance to win of the player on turn
    why_estimated: str | None = None


def evaluate_turn(position: Position, cache: Cache, points: int = 0) -> TurnEvaluation:
    """For a turn that has `points` set aside or on offer."""
    options, step = position.options, score_step(position.options)
    too_fine = "one turn has too many possible totals to count" if catch_up_table(options).coarser else None
    if position.chasers == ():
        # The game's very last turn needs no solution, though a tie may be shared among more than two.
        return TurnEvaluation(CatchUpTurn(options, position.deficit), too_fine)
    if len(position.scores) > 2 or position.chasers:
        return TurnEvaluation(
            estimated_turn(position, points), "only two-player games are worked out exactly"
        )
    solution = solution_for(options, cache)
    if solution is None:
        unsolved = "has not worked out these rules yet" if EDITION.numba else "needs a computer to be exact"
        why = why_not_solved(options) or f"the coach {unsolved}"
        return TurnEvaluation(estimated_turn(position, points), why)

    # A scorepad can hold numbers that dice cannot make.
    off_step = any(score % step for score in position.scores)
    why = f"these rules are worked out for scores in steps of {step:,}"
    if points % step or (off_step and options.target % step):
        return TurnEvaluation(estimated_turn(position, points), why)
    # Rounding down keeps the same banks reaching the target. A score above 0 stays so: that player is in.
    own, other = (min(max(score // step, score > 0), solution.size.target - 1) for score in position.scores)
    return TurnEvaluation(solved_turn(solution, own, other), why if off_step else None)
