"""The tables of what scores, worked out by the scoring code."""

from gamenight.engine.cards import Picture
from gamenight.engine.rulebook import Grid
from gamenight.engine.words import number_text
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import FACES, Dice, worth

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
