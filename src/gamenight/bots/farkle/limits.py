"""The size of a two-player game, the caps on what is solved, and the error that they allow."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from gamenight.bots.farkle.chase import OUT_OF_REACH, chase_for
from gamenight.bots.farkle.rolls import score_step
from gamenight.bots.farkle.turn import MOST_ROWS
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE

MOST_STEPS = 500  # to the target; the work grows with their cube
MOST_STEPS_WITH_STAKES = 214  # every offer has a value of its own, and this many fill 100 MB
TOLERANCE = 1e-8  # on each pair of scores
OFFER_ROUNDING = 2.0**-25  # offers are kept in single precision


@dataclass(frozen=True)
class Size:
    """A game counted in score steps."""

    step: int
    target: int
    minimum: int
    safe_lead: int  # a closing lead that is larger counts as this one
    high_stakes: bool
    error: float  # the most that any chance can be out by

    @property
    def offers_shape(self) -> tuple[int, int]:
        banks = self.target * (self.target + 1) // 2 if self.high_stakes else 0
        return self.target * banks, DICE - 1


@lru_cache(maxsize=32)
def size_of(options: FarkleOptions) -> Size:
    step, chase = score_step(options), chase_for(options)
    target = ceil(options.target / step)
    safe_lead = chase.reach(OUT_OF_REACH) if options.last_round else 0
    # The cap on the lead changes only the game's last payoff. Rounding can add up once for each bank.
    capped = chase.chance(safe_lead) if options.last_round else 0
    rounding = 2 * target * (TOLERANCE + OFFER_ROUNDING * options.high_stakes)
    minimum = ceil(options.minimum / step)
    return Size(step, target, minimum, safe_lead // step, options.high_stakes, capped + rounding)


def too_large(options: FarkleOptions) -> str | None:
    """Why these rules are not solved exactly, if they are not."""
    size = size_of(options)
    most = MOST_STEPS_WITH_STAKES if options.high_stakes else MOST_STEPS
    scoring = f"with scores in steps of {size.step:,}" + " and High Stakes" * options.high_stakes
    if size.target > most:
        return f"{scoring}, the largest target that is solved exactly is {most * size.step:,}"
    if size.minimum > MOST_ROWS or (options.last_round and chase_for(options).unit != size.step):
        return f"{scoring}, one turn has too many possible totals to solve exactly"
    return None
