"""Example melds and a counted round. Their points come from the game's scoring code."""

from dataclasses import replace

from gamenight.games.cards import Cards
from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.hand_and_foot.scoring import Tally, points_of, score_team
from gamenight.games.words import listing
from gamenight.rulebook.blocks import Example, Grid, Picture, number_text, signed_text

_CLEAN: Cards = ("9S", "9S", "9H", "9H", "9D", "9C", "9C")
_DIRTY: Cards = ("QS", "QH", "QH", "QD", "QC", "2D", "JK")


def melds() -> Example:
    return Example(
        (
            Picture("A meld", cards=("8S", "8H", "8H")),
            Picture("Also a meld", cards=("KS", "KD", "2C", "JK")),
            Picture("Not a meld", cards=("5D", "2H", "JK")),
        ),
        "The last has two wilds and only one natural.",
    )


def books(options: HandAndFootOptions) -> Example:
    clean = score_team(options, Tally(clean_books=1, melded=points_of(_CLEAN))).points
    dirty = score_team(options, Tally(dirty_books=1, melded=points_of(_DIRTY))).points
    return Example(
        (Picture("Clean", cards=_CLEAN), Picture("Dirty", cards=_DIRTY)),
        f"With their cards counted in, the 9s bring {clean:,} and the queens {dirty:,}.",
    )


def opening(options: HandAndFootOptions) -> Example:
    groups = (("AS", "AH", "2C"), ("JS", "JD", "JD"))
    total = sum(map(points_of, groups))
    rounds = [number for number, minimum in enumerate(options.minimums, 1) if total >= minimum]
    if len(rounds) == len(options.minimums):
        verdict = "enough in any round"
    else:
        verdict = f"enough only in round {listing(rounds, 'or')}" if rounds else "not enough in any round"
    pictures = tuple(Picture(f"{points_of(cards)} points", cards=cards) for cards in groups)
    return Example(pictures, f"Together they make {total}, which is {verdict}.")


def take(options: HandAndFootOptions) -> Example:
    top, own = ("TD",), ("TS", "TC")
    rest = "everything under it" if options.pile_taken == "whole" else "the next six cards of the pile"
    return Example(
        (Picture("On top of the pile", cards=top), Picture("In your hand", cards=own)),
        f"You meld all three, for {points_of(top + own)} points, and pick up {rest}. "
        "If this is your opening, lay down enough with them to reach the minimum.",
    )


def counted_round(options: HandAndFootOptions) -> Grid:
    clean, dirty = max(1, options.clean_books), max(1, options.dirty_books)
    tally = Tally(clean, dirty, melded=points_of(_CLEAN * clean + _DIRTY * dirty), red_threes=1)
    score = score_team(options, replace(tally, left=points_of(("AS", "KD", "4C"))))
    rows = tuple((label, signed_text(points)) for label, points in score.items)
    return Grid(
        ("An example, without going out", "Points"), (*rows, ("The round’s score", number_text(score.points)))
    )
