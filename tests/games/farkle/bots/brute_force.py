"""Two-player Farkle by plain value iteration over the real rules. It shares nothing with the solver."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np

from gamenight.games.farkle.rules.race import Race
from gamenight.games.farkle.rules.scoring import is_free_roll
from gamenight.games.farkle.rules.state import choices

STEP = 50


def _rolls(options):
    """For each number of dice: the chance of a farkle, of a free roll, and of each set of choices."""
    offered = cache(
        lambda roll: frozenset((c.points, c.dice_left, c.may_bank) for c in choices(options, roll, 0, 0))
    )
    for dice in range(1, 7):
        rolls = [tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice)]
        counts = Counter(offered(roll) or is_free_roll(options, roll) for roll in rolls)
        farkle, free = counts.pop(False, 0), counts.pop(True, 0)
        yield (
            dice,
            farkle / 6**dice,
            free / 6**dice,
            [(n / 6**dice, list(ways)) for ways, n in counts.items()],
        )


def brute_force(options, most_points):
    """The chance of the player on turn, by (own score, other score), then [turn total in steps, dice].

    A turn's total stops growing at `most_points`.
    """
    top, races, numbers = most_points // STEP, [], {}

    def number(race):
        # The seats are alike, so a race is known by how it looks to the player on turn.
        key = (race.scores[race.seat], race.scores[1 - race.seat])
        if key not in numbers:
            numbers[key] = len(races)
            races.append(race)
        return numbers[key]

    def reply(race):
        """What the next player faces: (their race, offered steps, offered dice, or their final share)."""
        if race.over:
            return 0, 0, 6, (race.seat in race.leaders()) / len(race.leaders())
        steps, dice = (race.offer.points // STEP, race.offer.dice) if race.offer else (0, 6)
        return number(race), steps, dice, np.nan

    number(Race.begin(options, 2, 0))
    replies = []
    for race in races:
        row = np.zeros((top + 1, 7, 4))
        row[..., 3] = 1  # a bank that is not allowed is never chosen
        row[0] = reply(race.after_farkle())
        for steps in range(max(1, -(-race.least_bank() // STEP)), top + 1):
            if race.closer is None:
                row[steps, 1:] = [reply(race.after_bank(steps * STEP, dice)) for dice in range(1, 7)]
            else:
                row[steps] = reply(race.after_bank(steps * STEP, 1))
        replies.append(row)
    table = np.array(replies)
    (following, offered, left), final = np.moveaxis(table[..., :3].astype(int), -1, 0), table[..., 3]

    outcomes, totals = list(_rolls(options)), np.arange(top + 1)
    rolling = np.full((len(races), top + 1, 7), 0.5)
    while True:
        before = rolling.copy()
        theirs = np.maximum(rolling[following, 0, 6], rolling[following, offered, left])
        ending = 1 - np.where(np.isnan(final), theirs, final)
        for dice, farkle, free, menus in outcomes:
            kept = {}
            for points, rest, may_bank in {way for _, ways in menus for way in ways}:
                after = np.minimum(totals + points // STEP, top)
                kept[points, rest, may_bank] = np.maximum(
                    rolling[:, after, rest], ending[:, after, rest] * may_bank
                )
            scored = sum(chance * np.maximum.reduce([kept[way] for way in ways]) for chance, ways in menus)
            rolling[:, :, dice] = farkle * ending[:, :1, 6] + free * rolling[:, :, dice] + scored
        if abs(rolling - before).max() < 1e-9:
            return {key: rolling[at] for key, at in numbers.items()}
