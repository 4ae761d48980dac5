"""The options that decide what dice are worth, and when they may be banked."""

from typing import Any, Literal

from gamenight.engine.options import Options, option


def _combination(default: int, title: str, note: str = "") -> Any:
    return option(default, title, f"{note} 0 means that it does not score.".strip(), ge=0, le=50_000)


_FLAT = "Used when “Four to six of a kind” is “The same for every face”."


class DiceOptions(Options):
    target: int = option(10_000, "Target", "The total that brings the game to its end.", ge=50, le=100_000)
    minimum: int = option(
        500, "Minimum to get in", "The least that a player's first bank may be. 0 for none.", ge=0, le=5_000
    )
    one: int = _combination(100, "A single 1")
    five: int = _combination(50, "A single 5")
    three_ones: int = _combination(300, "Three 1s", "Never worth less than three single 1s.")
    three_twos: int = _combination(200, "Three 2s")
    three_threes: int = _combination(300, "Three 3s")
    three_fours: int = _combination(400, "Three 4s")
    three_fives: int = _combination(500, "Three 5s")
    three_sixes: int = _combination(600, "Three 6s")
    of_a_kind: Literal["flat", "multiplied", "doubled"] = option(
        "flat",
        "Four to six of a kind",
        "Whether they have values of their own or grow from that face's triple.",
        choices={
            "flat": "The same for every face",
            "multiplied": "2, 3 and 4 times the triple",
            "doubled": "2, 4 and 8 times the triple",
        },
    )
    four_of_a_kind: int = _combination(1_000, "Four of a kind", _FLAT)
    five_of_a_kind: int = _combination(2_000, "Five of a kind", _FLAT)
    six_of_a_kind: int = _combination(3_000, "Six of a kind", _FLAT)
    straight: int = _combination(1_500, "A large straight, 1 to 6")
    three_pairs: int = _combination(1_500, "Three pairs")
    two_triplets: int = _combination(2_500, "Two triplets")
    full_house: int = _combination(0, "A full house", "Three of one face and two of another.")
    short_straight: int = _combination(0, "A short straight", "1 to 5, or 2 to 6.")
    kinds_as_pairs: bool = option(
        False,
        "Four of a kind with a pair is three pairs",
        "So is six of a kind, when that scores more.",
    )
    must_roll_hot_dice: bool = option(
        True,
        "Hot dice must be rolled",
        "With all six dice set aside, there is no banking until a roll scores.",
    )
    free_roll: bool = option(
        True, "Free roll on doubles", "Two dice that match and do not score are rolled again."
    )
