from typing import ClassVar, Literal, Self

from pydantic import model_validator

from gamenight.engine.options import check_size, option
from gamenight.games.farkle.rules.dice_options import DiceOptions
from gamenight.games.farkle.rules.scoring import largest_bank


class FarkleOptions(DiceOptions):
    """With what happens between turns, and a check that the game can be won."""

    table_sizes: ClassVar[range] = range(2, 9)

    minimum_every_turn: bool = option(
        False, "The minimum holds on every turn", "Every bank must reach it. Stakes that were taken count."
    )
    three_farkles: int = option(
        0,
        "Cost of three farkles in a row",
        "Taken from the player's total, which never falls below 0. Then the count starts again. 0 for none.",
        ge=0,
        le=50_000,
    )
    high_stakes: bool = option(
        True,
        "High Stakes",
        "The next player may start from a bank's points, with its unrolled dice. Nobody loses points.",
    )
    last_round: bool = option(
        True, "Last round", "Once someone reaches the target, everyone else has one more turn."
    )
    ties: Literal["first", "shared"] = option(
        "first",
        "Ties",
        "Who wins when the highest totals are level.",
        choices={"first": "Whoever reached that total first", "shared": "The win is shared"},
    )

    @property
    def pad_sizes(self) -> range:
        return range(self.table_sizes[0], 13)

    def check_pad(self, players: int) -> None:
        check_size(self.pad_sizes, players)

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        most = largest_bank(self)
        if most is None:
            raise ValueError("Nothing scores, so nobody could ever win")
        if most == 0:
            raise ValueError(
                "Every score uses all six dice and hot dice must be rolled, so nobody could bank"
            )
        if most < self.minimum:
            raise ValueError(f"No turn can make more than {most:,.0f}, so nobody could get in")
        return self


PRESETS = {
    "house": FarkleOptions(),
    "standard": FarkleOptions(
        minimum=0,
        three_ones=1_000,
        of_a_kind="multiplied",
        must_roll_hot_dice=False,
        free_roll=False,
        high_stakes=False,
        ties="shared",
    ),
}
