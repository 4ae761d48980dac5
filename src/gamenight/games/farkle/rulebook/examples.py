"""The tables of what scores, and example rolls. Their points come from the game's scoring code."""

from gamenight.engine.cards import Picture
from gamenight.engine.rulebook import Example, Grid
from gamenight.engine.words import count, number_text
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE, FACES, Dice, keeps, scoring_keeps, worth

_MANY = {4: "Four", 5: "Five", 6: "Six"}


def _same_for_every_face(options: FarkleOptions) -> bool:
    return all(len({worth(options, (face,) * number) for face in FACES}) == 1 for number in _MANY)


def _combinations(options: FarkleOptions) -> list[tuple[str, Dice, int]]:
    alike = [("A single 1", (1,)), ("A single 5", (5,)), *((f"Three {face}s", (face,) * 3) for face in FACES)]
    if _same_for_every_face(options):
        alike += [(f"{word} of a kind", (number - 2,) * number) for number, word in _MANY.items()]
    return [
        *((name, dice, worth(options, dice)) for name, dice in alike),
        ("A full house", (3, 3, 3, 6, 6), options.full_house),
        ("A short straight", (2, 3, 4, 5, 6), options.short_straight),
        ("A large straight", tuple(FACES), options.straight),
        ("Three pairs", (2, 2, 4, 4, 6, 6), options.three_pairs),
        ("Two triplets", (2, 2, 2, 3, 3, 3), options.two_triplets),
    ]


def scoring_grids(options: FarkleOptions, pictured: bool) -> list[Grid]:
    rows = tuple(
        (Picture(name, dice) if pictured else name, number_text(points))
        for name, dice, points in _combinations(options)
        if points
    )
    grids = [Grid(("From one roll", "Points"), rows)] if rows else []
    if not _same_for_every_face(options):
        by_face = tuple(
            (f"{face}s", *(_or_none(worth(options, (face,) * number)) for number in _MANY)) for face in FACES
        )
        grids.append(Grid(("Of a kind", *_MANY.values()), by_face))
    return grids


def _or_none(points: int) -> str:
    return number_text(points) if points else "none"


def _dice(number: int) -> str:
    return count(number, "die", "dice")


def _best_keep(options: FarkleOptions, roll: Dice) -> tuple[Dice, int]:
    return max(keeps(options, roll).items(), key=lambda keep: keep[1], default=((), 0))


def a_roll(options: FarkleOptions) -> Example:
    roll: Dice = (1, 4, 2, 4, 4, 6)
    if not keeps(options, roll):
        scoring = min(scoring_keeps(options), key=len)
        roll = (*scoring, *roll[len(scoring) :])
    kept, points = _best_keep(options, roll)
    again = f"the other {_dice(DICE - len(kept))}" if len(kept) < DICE else "all six dice"
    return Example(
        (Picture("Ann rolls", roll), Picture("She keeps", kept)),
        f"That makes {points:,}. Her next roll would be with {again}.",
    )


def a_farkle() -> Example:
    # No 1, no 5 and no triple: a farkle under any options.
    return Example((Picture("A farkle", (2, 3, 3, 4, 6, 6)),), "Nothing scores, so the turn is over.")


def four_and_a_pair(options: FarkleOptions) -> Example | None:
    roll = (3, 3, 3, 3, 4, 4)
    kept, points = _best_keep(options, roll)
    if not kept:
        return None
    ways = {DICE: "All six count as three pairs", DICE - 1: "Five of them make a full house"}
    how = ways.get(len(kept), "The most to be had is from the 3s")
    return Example((Picture("Ben rolls", roll), Picture("He keeps", kept)), f"{how}: {points:,}.")


def five_and_one(options: FarkleOptions) -> Example | None:
    """A five-dice combination, with a sixth die that scores alone."""
    combinations = {
        "full house": (options.full_house, (2, 2, 2, 6, 6)),
        "short straight": (options.short_straight, (2, 3, 4, 5, 6)),
    }
    for name, (points, five) in combinations.items():
        if points and options.five and worth(options, (*five, 5)) == points + options.five:
            return Example(
                (Picture(f"A {name}", five), Picture("and a 5, in one roll", (5,))),
                f"That is {points:,} and {options.five:,} more: {points + options.five:,}, and hot dice.",
            )
    return None


def hot_dice(options: FarkleOptions) -> Example | None:
    first, second = (6, 6, 6), (1, 5, 5)
    gains = worth(options, first), worth(options, second)
    if not all(gains):
        return None
    then = "She must roll all six again" if options.must_roll_hot_dice else "She may roll all six again"
    return Example(
        (Picture(f"Ann keeps {gains[0]:,}", first), Picture(f"and then {gains[1]:,}", second)),
        f"{then}, with {sum(gains):,} at risk.",
    )


def stakes(options: FarkleOptions) -> list[Example]:
    """A bank, and both ways that taking its stakes can go. Odd options may leave no such turn."""
    table, least = scoring_keeps(options), options.minimum * options.minimum_every_turn
    turns = (
        (first, then)
        for first in ((6, 6, 6, 6), *table)
        for then in table
        if table.get(first, 0) >= max(least, 1) and len(first) + len(then) <= DICE
    )
    first, then = next(turns, ((), ()))
    if not first:
        return []
    left, banked = DICE - len(first), table[first]
    blank = (2, 3, 4, 6, 6)[:left]  # a farkle under any options
    roll = (*then, *blank)[:left]
    kept, gain = _best_keep(options, roll)
    total = banked + gain
    onward = (
        f"He banks {total:,}, and the next player is offered {total:,} and {_dice(left - len(kept))}."
        if len(kept) < left
        else f"He has {total:,} and hot dice."
    )
    return [
        Example(
            (Picture("Ann keeps", first),),
            f"She banks {banked:,}, with {_dice(left)} left over. Ben takes the stakes, so his turn "
            f"starts at {banked:,}.",
        ),
        Example(
            (Picture("If Ben rolls", roll),), f"That adds {gain:,}. {onward} Ann still has her {banked:,}."
        ),
        Example(
            (Picture("If he rolls", blank),),
            f"That is a farkle, and Ben gets nothing. Ann still has her {banked:,}.",
        ),
    ]
