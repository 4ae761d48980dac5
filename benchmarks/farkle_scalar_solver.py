"""The baseline for `farkle_speed`: the same game and caps in plain numba, one pair of scores at a time."""

import numpy as np
from numba import njit

from gamenight.bots.farkle.catch_up import catch_up_table
from gamenight.bots.farkle.limits import TOLERANCE, game_size
from gamenight.bots.farkle.rolls import DICE_COUNTS, farkle_risk, keep_sets


@njit
def bank_values(own, other, game, catch_up, wins, offers):
    target, minimum, lead_cap, high_stakes, must_roll_hot_dice = game
    least = minimum if own == 0 else 0
    banks = np.zeros((max(max(target, other + lead_cap) - own, least) + 1, 7))
    for points in range(least, len(banks)):
        total = own + points
        for dice in range(1, 6 if must_roll_hot_dice else 7):
            reply = wins[other, total] if total < target else catch_up[total - other + 1, 6]
            if high_stakes and dice < 6 and (other > 0 or minimum == 0):
                if total < target:
                    reply = max(reply, offers[other, own, points, dice - 1])
                else:
                    reply = max(reply, catch_up[max(own - other + 1, 0), dice])
            banks[points, dice] = 1 - reply
    return banks


@njit(fastmath=True)
def roll_values(table, banks, farkle):
    first_set, first_outcome, chances, offsets, risks = table
    top = row = len(banks) - 1
    rolls, best = np.empty_like(banks), np.zeros((top + 1 + np.int64(offsets.max()) // 7, 7))
    while row >= 0:
        before, onward = best[row].sum(), best[row:].ravel()
        for dice in range(1, 7):
            mean = risks[dice] * farkle
            for keep_set in range(first_set[dice], first_set[dice + 1]):
                kept = 0.0
                for outcome in range(first_outcome[keep_set], first_outcome[keep_set + 1]):
                    kept = max(kept, onward[offsets[outcome]])
                mean += chances[keep_set] * kept
            rolls[row, dice], best[row, dice] = mean, max(mean, banks[row, dice])
            if row == top:
                best[top:, dice] = best[top, dice]
        if row < top or best[row].sum() < before + 1e-12:
            row -= 1
    return rolls


@njit
def solve_pairs(game, table, catch_up):
    target, high_stakes = game[0], game[3]
    wins = np.full((target, target), 0.5)
    offers = np.zeros((target, target, target if high_stakes else 0, 5), np.float32)
    for high in range(target - 1, -1, -1):
        slope = 1.0
        for low in range(high, -1, -1):
            low_banks = bank_values(low, high, game, catch_up, wins, offers)
            high_banks = bank_values(high, low, game, catch_up, wins, offers)
            guess, last_guess, last_residual = wins[min(low + 1, high), high], -1.0, 0.0
            if low < high < target - 1:
                guess += wins[low, high + 1] - wins[low + 1, high + 1]
            while True:
                high_rolls = roll_values(table, high_banks, 1 - guess)
                low_rolls = roll_values(table, low_banks, 1 - high_rolls[0, 6])
                residual = low_rolls[0, 6] - guess
                if last_guess >= 0:
                    slope = (last_residual - residual) / (guess - last_guess)
                if abs(residual) < TOLERANCE * slope:
                    break
                guess, last_guess, last_residual = guess + residual / slope, guess, residual
            for own, other, rolls in ((high, low, high_rolls), (low, high, low_rolls)):
                wins[own, other] = rolls[0, 6]
                for points in range(other + 1 if high_stakes else 0):
                    offers[own, other - points, points] = rolls[min(points, len(rolls) - 1), 1:6]
    return wins


def solve_scalar(options):
    """The chances by [own score, other score], for rules with a last round."""
    size = game_size(options)
    game = (size.target, size.minimum, size.lead_cap, options.high_stakes, options.must_roll_hot_dice)
    scoring = [
        {keep_set: p for keep_set, p in keep_sets(options, dice).items() if keep_set} for dice in DICE_COUNTS
    ]
    outcomes = [sorted(keep_set) for each in scoring for keep_set in each]
    table = (
        np.cumsum([0, 0, *map(len, scoring)]).astype(np.uint64),
        np.cumsum([0, *map(len, outcomes)]).astype(np.uint64),
        np.array([chance for each in scoring for chance in each.values()]),
        np.array(
            [gain // size.step * 7 + left for keep_set in outcomes for left, gain in keep_set], np.uint64
        ),
        np.array([1.0, *(farkle_risk(options, dice) for dice in DICE_COUNTS)]),
    )
    return solve_pairs(game, table, catch_up_table(options).with_ties)
