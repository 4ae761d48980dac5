"""What dice are worth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import inf
from types import MappingProxyType

from gamenight.games.farkle.rules.dice_options import DiceOptions

DICE = 6
FACES = range(1, 7)
Dice = tuple[int, ...]


def of_a_kind(options: DiceOptions, face: int, number: int) -> int:
    """The value of this many of one face as a single combination, or 0 if they are none."""
    single = {1: options.one, 5: options.five}.get(face, 0)
    if number < 3:
        return single if number == 1 else 0
    listed = (
        options.three_ones,
        options.three_twos,
        options.three_threes,
        options.three_fours,
        options.three_fives,
        options.three_sixes,
    )[face - 1]
    triple = max(listed, 3 * single)
    if number == 3:
        return triple
    if options.of_a_kind == "flat":
        return (options.four_of_a_kind, options.five_of_a_kind, options.six_of_a_kind)[number - 4]
    return triple * (number - 2 if options.of_a_kind == "multiplied" else 1 << (number - 3))


def _best_of_face(options: DiceOptions, face: int, number: int) -> float:
    """The best reading of these dice in which every one of them scores."""
    readings = [
        value + _best_of_face(options, face, number - part)
        for part in range(1, number + 1)
        if (value := of_a_kind(options, face, part))
    ]
    return max(readings, default=-inf if number else 0)


def _all_six(options: DiceOptions, shape: list[int]) -> int:
    if shape == [1] * DICE:
        return options.straight
    if shape == [2, 2, 2] or (options.kinds_as_pairs and shape in ([2, 4], [6])):
        return options.three_pairs
    return options.two_triplets if shape == [3, 3] else 0


def _five_together(options: DiceOptions, dice: Dice) -> int:
    if dice in ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6)):
        return options.short_straight
    return options.full_house if sorted(Counter(dice).values()) == [2, 3] else 0


def _best_with_five(options: DiceOptions, dice: Dice) -> int:
    """These sorted dice as a full house or a short straight, with any sixth die scoring alone."""
    if len(dice) < DICE:
        return _five_together(options, dice)
    readings = (
        (_five_together(options, dice[:at] + dice[at + 1 :]), of_a_kind(options, die, 1))
        for at, die in enumerate(dice)
    )
    return max((five + sixth for five, sixth in readings if five and sixth), default=0)


@lru_cache(maxsize=64)
def scoring_keeps(options: DiceOptions) -> Mapping[Dice, int]:
    """Every set of dice, sorted, that may be kept from one roll, with its best reading."""
    by_face = {(face, n): _best_of_face(options, face, n) for face in FACES for n in range(1, DICE + 1)}
    table = {}
    for size in range(1, DICE + 1):
        for dice in combinations_with_replacement(FACES, size):
            faces = Counter(dice)
            apart = sum(by_face[pair] for pair in faces.items())
            if best := max(apart, _all_six(options, sorted(faces.values())), _best_with_five(options, dice)):
                table[dice] = int(best)
    return MappingProxyType(table)


def worth(options: DiceOptions, dice: Iterable[int]) -> int:
    """What these dice score if kept together, or 0 if any of them does not score."""
    return scoring_keeps(options).get(tuple(sorted(dice)), 0)


def keeps(options: DiceOptions, roll: Dice) -> dict[Dice, int]:
    """The ways to keep dice from a roll, fewest dice first. There are none in a farkle."""
    table = scoring_keeps(options)
    ordered = sorted(roll)
    parts = (dice for size in range(1, len(roll) + 1) for dice in combinations(ordered, size))
    return {dice: table[dice] for dice in parts if dice in table}


def is_free_roll(options: DiceOptions, roll: Dice) -> bool:
    return options.free_roll and len(roll) == 2 and roll[0] == roll[1] and not worth(options, roll[:1])


def largest_bank(options: DiceOptions) -> float | None:
    """The most that one turn can bank: infinite if hot dice can come round, None if nothing scores."""
    best: dict[int, int] = {}
    for dice, points in scoring_keeps(options).items():
        best[len(dice)] = max(points, best.get(len(dice), 0))
    if not best:
        return None
    with_dice_used = {0: 0}
    for used in range(1, DICE + 1):
        ways = [with_dice_used[used - size] + best[size] for size in best if used - size in with_dice_used]
        if ways:
            with_dice_used[used] = max(ways)
    hot_dice = with_dice_used.pop(DICE, 0)
    short_of_hot = max(with_dice_used.values())
    return inf if hot_dice and (short_of_hot or not options.must_roll_hot_dice) else short_of_hot
