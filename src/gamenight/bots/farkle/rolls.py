"""What a roll of each number of dice can offer, counted with the real scoring."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, gcd, prod

from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE, FACES, is_free_roll, keeps, scoring_keeps

# A way to keep dice: how many are left to roll (six on hot dice), and the points gained.
Way = tuple[int, int]
Menu = frozenset[Way]  # every way that one roll offers; empty for a farkle
DICE_COUNTS = range(1, DICE + 1)


@lru_cache(maxsize=64)
def menus(options: FarkleOptions, dice: int) -> Mapping[Menu, float]:
    """The chance of each menu. A free roll is only a second try, so it is left out of the count."""
    orders: Counter[Menu] = Counter()
    for roll in combinations_with_replacement(FACES, dice):
        menu = frozenset((dice - len(kept) or DICE, gain) for kept, gain in keeps(options, roll).items())
        if menu or not is_free_roll(options, roll):
            orders[menu] += factorial(dice) // prod(map(factorial, Counter(roll).values()))
    return {menu: float(Fraction(number, orders.total())) for menu, number in orders.items()}


def farkle_risk(options: FarkleOptions, dice: int) -> float:
    return menus(options, dice)[frozenset()]


def mean_gain(options: FarkleOptions, dice: int) -> float:
    """What one roll adds on average, if it is kept for the most points."""
    return sum(
        chance * max(gain for _, gain in menu) for menu, chance in menus(options, dice).items() if menu
    )


@lru_cache(maxsize=64)
def score_step(options: FarkleOptions) -> int:
    """Every total is a multiple of this."""
    return gcd(*scoring_keeps(options).values())
