"""What a farkle costs beyond its turn's points, where the third in a row has a penalty.

The count of farkles is a Markov chain of three states, solved for the most points a turn by relative value
iteration. A first or second farkle costs what the next turn loses by starting nearer the penalty.
"""

from functools import lru_cache

from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.rules.options import FarkleOptions

ITERATIONS = 6


@lru_cache(maxsize=256)
def farkle_costs(options: FarkleOptions, penalty: int) -> tuple[int, int, int]:
    """In points, of the first, second and third farkle in a row."""

    def mean(cost: int) -> float:
        return max_points_turn(options, farkle_cost=cost).mean

    first = second = 0
    for _ in range(ITERATIONS if penalty else 0):
        # Half steps, since the count goes in a cycle where nearly every turn is a farkle.
        second = round((second + mean(first) - mean(penalty)) / 2)
        first = round((first + mean(first) - mean(second)) / 2)
    return first, second, penalty


def farkle_cost(position: Position) -> int:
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
