from dataclasses import dataclass
from typing import Literal

from pydantic import computed_field

from gamenight.engine.state import View
from gamenight.games.farkle.rules.notation import Bank, FarkleMove, Keep, Roll
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.race import Offer
from gamenight.games.farkle.rules.scoring import Dice, worth

# start: roll six or take the stakes. keep: set dice aside. decide: bank or roll. roll: no choice but to roll.
Phase = Literal["start", "keep", "decide", "roll"]


@dataclass(frozen=True)
class Choice:
    """One way to keep dice from the roll on the table."""

    dice: Dice
    points: int
    dice_left: int  # six again on hot dice
    may_bank: bool


@dataclass(frozen=True)
class FarkleView(View):
    """Farkle hides nothing: every seat sees the same."""

    options: FarkleOptions
    phase: Phase
    dice_left: int  # how many the next roll has or, while keeping, how many were rolled
    roll: Dice
    choices: tuple[Choice, ...]
    kept: tuple[Dice, ...]
    points: int  # this turn's, stakes included
    stakes: int
    offer: Offer | None
    is_in: tuple[bool, ...]
    closer: int | None
    to_play: tuple[int, ...]  # who still has a last turn, the seat on turn included
    leaders: tuple[int, ...]  # who would win if the game ended now
    needed_to_win: tuple[int, ...]
    least_bank: int  # for the seat on turn, stakes included
    farkles_in_a_row: tuple[int, ...]  # for each seat; counted only where a third one costs
    farkle_penalty: int | None  # what a farkle would take from the total on turn, if it would be the third

    @computed_field
    @property
    def kept_points(self) -> tuple[int, ...]:
        return tuple(worth(self.options, dice) for dice in self.kept)

    @computed_field
    @property
    def least_not_to_lose(self) -> int:
        """On a last turn, the smallest bank that stays in the running. A tie does only if it is shared."""
        if self.closer is None or self.turn is None:
            return 0
        return self.needed_to_win[self.turn] - (self.options.ties == "shared")

    def safe_move(self) -> FarkleMove:
        if self.phase == "keep":
            return Keep(max(self.choices, key=lambda choice: choice.points).dice)
        return Bank() if self.phase == "decide" else Roll()
