"""Who wins once the target is reached. With one chaser or none, these chances are exact."""

from collections import defaultdict

import numpy as np

from gamenight.bots.farkle.chase import chase_for, tie_share
from gamenight.bots.farkle.points import for_points
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.turn import COLUMNS, Floats, Ints
from gamenight.games.farkle.scoring import DICE


def holding_on(position: Position, points: Ints) -> Floats:
    """The chance that a final bank wins, by [its points, dice left]."""
    options, scores, chase = position.options, position.scores, chase_for(position.options)
    chasers = position.chasers
    if chasers is None:
        chasers = tuple(range(1, len(scores))) if options.last_round else ()
    totals, best = scores[0] + points, max(scores[1:])
    holds = np.empty((len(points), COLUMNS))
    holds[:] = np.where(totals == best, tie_share(options), totals > best)[:, None]
    for place in chasers:
        deficits = np.maximum(totals - scores[place], position.least_bank(place) - 1)
        passes = np.repeat(chase.chances(deficits)[:, DICE:], COLUMNS, axis=1)
        if place == 1 and position.bank_makes_offer:
            # The stakes cancel this whole turn: only the gap from before it is left to make up.
            with_stakes = chase.chances(np.array([scores[0] - scores[1]]))
            passes[:, :DICE] = np.maximum(passes, with_stakes)[:, :DICE]
        holds *= 1 - passes
    return holds


def if_this_turn_fails(position: Position) -> Floats:
    """Each place's chance in the last round, if the player on turn does not take the lead."""
    options, scores, chasers = position.options, position.scores, position.chasers or ()
    best = max(scores[1:])
    # Of those who are level, the one who played longest ago got there first.
    level = [place for place in range(1, len(scores)) if scores[place] == best]
    leaders = level if options.ties == "shared" else level[:1]
    margin = max(1, round(for_points(options).mean))  # by which a new leader is taken to pass the old
    leads: dict[tuple[int, int], float] = {(place, best): 1 / len(leaders) for place in leaders}
    for place in chasers:
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (leader, total), chance in leads.items():
            passes = chase_for(options).chance(total - scores[place])
            after[leader, total] += chance * (1 - passes)
            after[place, total + margin] += chance * passes
        leads = after
    return np.bincount([leader for leader, _ in leads], list(leads.values()), len(scores)).astype(float)
