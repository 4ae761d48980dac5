"""Who wins once the target is reached. With one chaser or none, these chances are exact."""

from collections import defaultdict

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.games.farkle.bots.catch_up import catch_up_table, tie_share
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.turn import COLUMNS
from gamenight.games.farkle.rules.scoring import DICE


def passing_chances(position: Position, scores: Ints, points: Ints) -> Floats:
    """The chance that each other player passes a final bank, by [bank, dice left, place - 1].

    `scores`, by [bank, place], stand in for the position's own.
    """
    options, catch_up, chasers = position.options, catch_up_table(position.options), position.chasers
    if chasers is None:
        chasers = tuple(range(1, len(position.scores))) if options.last_round else ()
    passes = np.zeros((len(points), COLUMNS, len(position.scores) - 1))
    for place in chasers:
        gaps = scores[:, 0] - scores[:, place]
        chances = catch_up.chances(np.maximum(gaps + points, position.least_bank(place) - 1))
        passes[..., place - 1] = chances[:, DICE:]
        if place == 1 and position.bank_makes_offer:
            # The stakes cancel this whole turn: only the gap from before it is left to make up.
            passes[:, :DICE, 0] = np.maximum(chances[:, DICE:], catch_up.chances(gaps)[:, :DICE])
    return passes


def final_bank_chances(position: Position, points: Ints) -> Floats:
    """The chance that a final bank wins, by [its points, dice left]."""
    totals, best = position.scores[0] + points, max(position.scores[1:])
    leads = np.where(totals == best, tie_share(position.options), totals > best)
    passes = passing_chances(position, np.array([position.scores]), points)
    return np.asarray(leads[:, None] * (1 - passes).prod(axis=2))


def chances_if_turn_fails(position: Position) -> Floats:
    """Each place's chance in the last round, if the player on turn does not take the lead."""
    options, scores, chasers = position.options, position.scores, position.chasers or ()
    best = max(scores[1:])
    # Among tied players, the one who played longest ago reached the score first.
    tied = [place for place in range(1, len(scores)) if scores[place] == best]
    leaders = tied if options.ties == "shared" else tied[:1]
    # A new leader is assumed to pass the old by one mean turn.
    margin = max(1, round(max_points_turn(options).mean))
    leads: dict[tuple[int, int], float] = {(place, best): 1 / len(leaders) for place in leaders}
    for place in chasers:
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (leader, total), chance in leads.items():
            passes = catch_up_table(options).chance(
                max(total - scores[place], position.least_bank(place) - 1)
            )
            after[leader, total] += chance * (1 - passes)
            after[place, total + margin] += chance * passes
        leads = after
    return np.bincount([leader for leader, _ in leads], list(leads.values()), len(scores)).astype(float)
