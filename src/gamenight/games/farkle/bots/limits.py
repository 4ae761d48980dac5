"""The size of a two-player game, the caps on what is solved, and the error that they allow.

The lead on reaching the target is capped where a last turn has a negligible chance to make it up.
The error bound on any chance is under 0.00003 for all rules that are solved.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from gamenight.games.farkle.bots.catch_up import NEGLIGIBLE_CHANCE, catch_up_table
from gamenight.games.farkle.bots.rolls import score_step
from gamenight.games.farkle.bots.turn import MAX_ROWS
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

MAX_STEPS = 500  # to the target; the work grows with their cube
MAX_STEPS_WITH_STAKES = 214  # every offer has a value of its own, and this many fill 100 MB
TOLERANCE = 1e-8  # on each pair of scores
OFFER_ROUNDING = 2.0**-25  # offers are kept in single precision


@dataclass(frozen=True)
class GameSize:
    """A game counted in score steps."""

    step: int
    target: int
    minimum: int
    lead_cap: int  # a larger lead on reaching the target counts as this one
    high_stakes: bool
    error: float  # bound on the error of any chance

    @property
    def offers_shape(self) -> tuple[int, int]:
        banks = self.target * (self.target + 1) // 2 if self.high_stakes else 0
        return self.target * banks, DICE - 1


@lru_cache(maxsize=32)
def game_size(options: FarkleOptions) -> GameSize:
    step, catch_up = score_step(options), catch_up_table(options)
    target = ceil(options.target / step)
    lead_cap = catch_up.first_deficit_rarer_than(NEGLIGIBLE_CHANCE) if options.last_round else 0
    # The cap on the lead changes only the game's last payoff. Rounding can add up once for each bank.
    capped = catch_up.chance(lead_cap) if options.last_round else 0
    rounding = 2 * target * (TOLERANCE + OFFER_ROUNDING * options.high_stakes)
    minimum = ceil(options.minimum / step)
    return GameSize(step, target, minimum, lead_cap // step, options.high_stakes, capped + rounding)


def why_not_solved(options: FarkleOptions) -> str | None:
    """Why these rules are not solved exactly, if they are not."""
    if options.three_farkles:
        return "rules with a cost for three farkles in a row are not solved exactly"
    size = game_size(options)
    most = MAX_STEPS_WITH_STAKES if options.high_stakes else MAX_STEPS
    scoring = f"with scores in steps of {size.step:,}" + " and High Stakes" * options.high_stakes
    if size.target > most:
        return f"{scoring}, the largest target that is solved exactly is {most * size.step:,}"
    if size.minimum > MAX_ROWS or (options.last_round and catch_up_table(options).coarser):
        return f"{scoring}, one turn has too many possible totals to solve exactly"
    return None
