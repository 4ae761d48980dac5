"""Example melds and a counted round. Their points come from the game's scoring code."""

from gamenight.engine.cards import Cards, Picture
from gamenight.engine.rulebook import Example, Grid, signed_text
from gamenight.engine.words import listing, number_text
from gamenight.games.hand_and_foot.rules.melds import WILD_RANK, Group
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import Tally, points_of, score_team, tally_of

_CLEAN: Cards = ("9S", "9S", "9H", "9H", "9D", "9C", "9C")
_SEVENS: Cards = ("7S", "7S", "7H", "7D", "7D", "7C", "7C")
_WILD: Cards = ("2S", "JK", "2H", "2D", "2C", "2C", "JK")


def melds(options: HandAndFootOptions) -> Example:
    second = ("KS", "KD", "2C") if options.most_wilds == 1 else ("KS", "KD", "2C", "JK")
    return Example(
        (
            Picture("A meld", cards=("8S", "8H", "8H")),
            Picture("Also a meld", cards=second),
            *[Picture("A wild meld", cards=_WILD[:3])] * bool(options.wild_book),
            Picture("Not a meld", cards=("5D", "2H", "JK")),
        ),
        "The last has two wilds and only one natural.",
    )


def _dirty(options: HandAndFootOptions) -> Cards:
    return ("QS", "QH", "QH", "QD", "QC", "QC" if options.most_wilds == 1 else "2D", "JK")


def books(options: HandAndFootOptions) -> Example:
    shown = [("Clean", "9s", _CLEAN), ("Dirty", "queens", _dirty(options))]
    shown += [("Clean 7s", "7s", _SEVENS)] * bool(options.sevens_book)
    shown += [("Wild", "wilds", _WILD)] * bool(options.wild_book)
    first, *others = (
        (
            name,
            score_team(
                options, tally_of((Group(WILD_RANK if cards == _WILD else cards[0][0], cards),))
            ).points,
        )
        for _, name, cards in shown
    )
    worths = [f"the {first[0]} bring {first[1]:,}", *(f"the {name} {points:,}" for name, points in others)]
    return Example(
        tuple(Picture(label, cards=cards) for label, _, cards in shown),
        f"With their cards counted in, {listing(worths)}.",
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
    wild = max(1, options.wild_books) if options.wild_book else 0
    tally = Tally(
        clean,
        dirty,
        melded=points_of(_CLEAN * clean + _dirty(options) * dirty + _WILD * wild),
        left=points_of(("AS", "KD", "4C")),
        red_threes=1,
        wild_books=wild,
        black_threes=1,
    )
    score = score_team(options, tally)
    rows = tuple((label, signed_text(points)) for label, points in score.items)
    return Grid(
        ("An example, without going out", "Points"), (*rows, ("The round’s score", number_text(score.points)))
    )
