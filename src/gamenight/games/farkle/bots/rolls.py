"""What a roll of each number of dice can offer, counted with the real scoring."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, gcd, prod

from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE, FACES, is_free_roll, keeps, scoring_keeps

# The result of one keep: the dice left to roll (six on hot dice), and the points gained.
KeepOutcome = tuple[int, int]
KeepSet = frozenset[KeepOutcome]  # every keep that one roll allows; empty for a farkle
DICE_COUNTS = range(1, DICE + 1)


@lru_cache(maxsize=64)
def keep_sets(options: FarkleOptions, dice: int) -> Mapping[KeepSet, float]:
    """The chance of each set of keeps. A free roll is only a second try, so it is left out of the count."""
    orders: Counter[KeepSet] = Counter()
    for roll in combinations_with_replacement(FACES, dice):
        keep_set = frozenset((dice - len(kept) or DICE, gain) for kept, gain in keeps(options, roll).items())
        if keep_set or not is_free_roll(options, roll):
            orders[keep_set] += factorial(dice) // prod(map(factorial, Counter(roll).values()))
    return {keep_set: float(Fraction(number, orders.total())) for keep_set, number in orders.items()}


def farkle_risk(options: FarkleOptions, dice: int) -> float:
    return keep_sets(options, dice)[frozenset()]


def mean_gain(options: FarkleOptions, dice: int) -> float:
    """What one roll adds on average, if it is kept for the most points."""
    return sum(
        chance * max(gain for _, gain in keep_set)
        for keep_set, chance in keep_sets(options, dice).items()
        if keep_set
    )


@lru_cache(maxsize=64)
def score_step(options: FarkleOptions) -> int:
    """Every total is a multiple of this."""
    return gcd(*scoring_keeps(options).values())
