"""The few points on which families' Farkle differs."""

from gamenight.engine.rulebook import Term
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import worth


def _getting_in(options: FarkleOptions) -> str:
    if not options.minimum:
        return "No minimum."
    return f"{options.minimum:,} in one turn{', and for every bank after' * options.minimum_every_turn}."


def _of_a_kind(options: FarkleOptions) -> Term:
    flat = (options.four_of_a_kind, options.five_of_a_kind, options.six_of_a_kind)
    four, five, six = (f"{points:,}" if points else "nothing extra" for points in flat)
    texts = {
        "flat": f"{four}, {five} and {six}, whatever the face.",
        "multiplied": "2, 3 and 4 times the triple.",
        "doubled": "2, 4 and 8 times the triple.",
    }
    stated = ("of_a_kind", "four_of_a_kind", "five_of_a_kind", "six_of_a_kind")
    return Term("4, 5 or 6 of a kind", texts[options.of_a_kind], stated)


def variants(options: FarkleOptions, players: int) -> list[Term | None]:
    ending = "then one last turn for everyone else" if options.last_round else "and the first one there wins"
    three_ones = worth(options, (1, 1, 1))
    hot_dice = "Must be rolled before you bank." if options.must_roll_hot_dice else "Roll them or bank."
    free_roll = "Yes, on doubles with your last two dice." if options.free_roll else "No."
    stakes = "Yes: you may carry on from the last player’s bank." if options.high_stakes else "No."
    return [
        Term("We play to", f"{options.target:,}, {ending}.", ("target", "last_round")),
        Term("Getting in", _getting_in(options), ("minimum", "minimum_every_turn")),
        Term("Three 1s", f"{three_ones:,}." if three_ones else "Nothing.", ("three_ones",)),
        _of_a_kind(options),
        Term("Hot dice", hot_dice, ("must_roll_hot_dice",)),
        Term("Free roll", free_roll, ("free_roll",)),
        Term("High Stakes", stakes, ("high_stakes",)),
        Term("Three farkles in a row", f"Cost {options.three_farkles:,}.", ("three_farkles",))
        if options.three_farkles
        else None,
    ]
