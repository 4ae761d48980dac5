"""How long a game takes by a set of rules, with every turn played for points."""

from functools import lru_cache

import numpy as np

from gamenight.engine.record import MOST_MOVES
from gamenight.engine.words import listing
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.race_model import turn_matrix
from gamenight.games.farkle.rules.options import FarkleOptions

LONG_GAME = 300  # rounds; both presets take under 20
SLACK = 1.25  # other ways of playing take longer than playing for points
DOUBLINGS = 17
MOST_ROUNDS = 2**DOUBLINGS


@lru_cache(maxsize=32)
def median_rounds(options: FarkleOptions) -> dict[int, int]:
    """For each table size, the rounds until someone reaches the target, up to `MOST_ROUNDS`."""
    powers = [turn_matrix(options)[1]]
    while len(powers) < DOUBLINGS:
        powers.append(powers[-1] @ powers[-1])

    def for_table(players: int) -> int:
        rounds, short_of_target = 1, np.eye(len(powers[0]))[-1]
        for doubling in reversed(range(DOUBLINGS)):
            later = short_of_target @ powers[doubling]
            if later.sum() ** players > 0.5:
                rounds, short_of_target = rounds + 2**doubling, later
        return rounds

    return {players: for_table(players) for players in options.table_sizes}


def length_warnings(options: FarkleOptions) -> list[str]:
    rounds = median_rounds(options)
    for_two = rounds[2]
    if for_two < LONG_GAME:
        return []
    turns = "more than 100,000" if for_two > 100_000 else f"about {round(for_two, 2 - len(str(for_two))):,}"
    lower = ["the target"]
    if options.minimum:
        lower.append("the minimum")
    if options.three_farkles:
        lower.append("the cost of three farkles")
    warnings = [
        f"A game for two would take {turns} turns each, not the usual 20 or so. "
        f"Lower {listing(lower, 'or')}, or raise the scoring."
    ]
    moves = SLACK * max_points_turn(options).mean_moves()
    if too_long := [players for players, each in rounds.items() if players * each * moves > MOST_MOVES]:
        table = "" if too_long[0] == 2 else f" of {too_long[0]} or more players"
        warnings.append(f"An online game{table} would probably be abandoned at {MOST_MOVES:,} moves.")
    return warnings
