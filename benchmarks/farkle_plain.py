"""The yardstick for `farkle_speed.py`: the same game and caps, on one core, one pair of scores at a time."""

import numpy as np
from numba import njit

from gamenight.bots.farkle.chase import chase_for
from gamenight.bots.farkle.limits import TOLERANCE, size_of
from gamenight.bots.farkle.rolls import DICE_COUNTS, farkle_risk, menus


@njit
def bank_values(own, other, game, chase, wins, offers):
    target, minimum, safe_lead, high_stakes, must_roll_hot_dice = game
    least = minimum if own == 0 else 0
    banks = np.zeros((max(max(target, other + safe_lead) - own, least) + 1, 7))
    for points in range(least, len(banks)):
        total = own + points
        for dice in range(1, 6 if must_roll_hot_dice else 7):
            reply = wins[other, total] if total < target else chase[total - other + 1, 6]
            if high_stakes and dice < 6 and (other > 0 or minimum == 0):
                if total < target:
                    reply = max(reply, offers[other, own, points, dice - 1])
                else:
                    reply = max(reply, chase[max(own - other + 1, 0), dice])
            banks[points, dice] = 1 - reply
    return banks


@njit(fastmath=True)
def roll_values(table, banks, farkle):
    first_menu, first_way, chances, ahead, risks = table
    top = row = len(banks) - 1
    rolls, best = np.empty_like(banks), np.zeros((top + 1 + np.int64(ahead.max()) // 7, 7))
    while row >= 0:
        before, onward = best[row].sum(), best[row:].ravel()
        for dice in range(1, 7):
            mean = risks[dice] * farkle
            for menu in range(first_menu[dice], first_menu[dice + 1]):
                kept = 0.0
                for way in range(first_way[menu], first_way[menu + 1]):
                    kept = max(kept, onward[ahead[way]])
                mean += chances[menu] * kept
            rolls[row, dice], best[row, dice] = mean, max(mean, banks[row, dice])
            if row == top:
                best[top:, dice] = best[top, dice]
        if row < top or best[row].sum() < before + 1e-12:
            row -= 1
    return rolls


@njit
def solve_pairs(game, table, chase):
    target, high_stakes = game[0], game[3]
    wins = np.full((target, target), 0.5)
    offers = np.zeros((target, target, target if high_stakes else 0, 5), np.float32)
    for high in range(target - 1, -1, -1):
        slope = 1.0
        for low in range(high, -1, -1):
            low_banks = bank_values(low, high, game, chase, wins, offers)
            high_banks = bank_values(high, low, game, chase, wins, offers)
            guess, last_guess, last_miss = wins[min(low + 1, high), high], -1.0, 0.0
            if low < high < target - 1:
                guess += wins[low, high + 1] - wins[low + 1, high + 1]
            while True:
                high_rolls = roll_values(table, high_banks, 1 - guess)
                low_rolls = roll_values(table, low_banks, 1 - high_rolls[0, 6])
                miss = low_rolls[0, 6] - guess
                if last_guess >= 0:
                    slope = (last_miss - miss) / (guess - last_guess)
                if abs(miss) < TOLERANCE * slope:
                    break
                guess, last_guess, last_miss = guess + miss / slope, guess, miss
            for own, other, rolls in ((high, low, high_rolls), (low, high, low_rolls)):
                wins[own, other] = rolls[0, 6]
                for points in range(other + 1 if high_stakes else 0):
                    offers[own, other - points, points] = rolls[min(points, len(rolls) - 1), 1:6]
    return wins


def solve_plainly(options):
    """The chances by [own score, other score], for rules with a last round."""
    size = size_of(options)
    game = (size.target, size.minimum, size.safe_lead, options.high_stakes, options.must_roll_hot_dice)
    scoring = [{menu: p for menu, p in menus(options, dice).items() if menu} for dice in DICE_COUNTS]
    ways = [sorted(menu) for each in scoring for menu in each]
    table = (
        np.cumsum([0, 0, *map(len, scoring)]).astype(np.uint64),
        np.cumsum([0, *map(len, ways)]).astype(np.uint64),
        np.array([chance for each in scoring for chance in each.values()]),
        np.array([gain // size.step * 7 + left for menu in ways for left, gain in menu], np.uint64),
        np.array([1.0, *(farkle_risk(options, dice) for dice in DICE_COUNTS)]),
    )
    return solve_pairs(game, table, chase_for(options).with_ties)
