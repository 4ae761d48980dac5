"""Who wins once the target is reached. With one chaser or none, these chances are exact."""

from collections import defaultdict

import numpy as np

from gamenight.bots.common.arrays import Floats, Ints
from gamenight.bots.farkle.catch_up import catch_up_table, tie_share
from gamenight.bots.farkle.max_points import max_points_turn
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.turn import COLUMNS
from gamenight.games.farkle.scoring import DICE


def final_bank_chances(position: Position, points: Ints) -> Floats:
    """The chance that a final bank wins, by [its points, dice left]."""
    options, scores, catch_up = position.options, position.scores, catch_up_table(position.options)
    chasers = position.chasers
    if chasers is None:
        chasers = tuple(range(1, len(scores))) if options.last_round else ()
    totals, best = scores[0] + points, max(scores[1:])
    holds = np.empty((len(points), COLUMNS))
    holds[:] = np.where(totals == best, tie_share(options), totals > best)[:, None]
    for place in chasers:
        deficits = np.maximum(totals - scores[place], position.least_bank(place) - 1)
        passes = np.repeat(catch_up.chances(deficits)[:, DICE:], COLUMNS, axis=1)
        if place == 1 and position.bank_makes_offer:
            # The stakes cancel this whole turn: only the gap from before it is left to make up.
            with_stakes = catch_up.chances(np.array([scores[0] - scores[1]]))
            passes[:, :DICE] = np.maximum(passes, with_stakes)[:, :DICE]
        holds *= 1 - passes
    return holds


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
