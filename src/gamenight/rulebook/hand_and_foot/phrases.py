"""Sentences that several of Hand and Foot's documents share."""

from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.hand_and_foot.scoring import Tally, books_in_words, points_of, score_team
from gamenight.games.words import count, listing
from gamenight.rulebook.blocks import Grid, Picture, RoundValues, number_text, signed_text

_KINDS = {
    "Joker (wild)": ("JK",),
    "2 (wild)": ("2C",),
    "Ace": ("AS",),
    "8 to king": ("8D", "KC"),
    "4 to 7": ("4S", "7H"),
    "Black 3": ("3S",),
}


def in_teams(options: HandAndFootOptions, players: int) -> bool:
    return len(options.sides(players)) < players


def seating(options: HandAndFootOptions, players: int) -> str:
    teams = options.sides(players)
    if len(teams) == players:
        return f"With {players} players, everyone plays alone."
    where = "Partners sit opposite" if len(teams[0]) == 2 else "Teammates sit in every other chair"
    return (
        f"With {players} players, there are {len(teams)} teams of {len(teams[0])}. "
        f"{where}, and have their melds and score in common."
    )


def decks(options: HandAndFootOptions, players: int) -> str:
    return f"Shuffle {count(options.deck_count(players), 'deck')}, with two jokers to a deck."


def minimums(options: HandAndFootOptions) -> RoundValues:
    return RoundValues(
        "Points to open", tuple(str(minimum) if minimum else "any" for minimum in options.minimums)
    )


def card_values(pictured: bool) -> Grid:
    rows = tuple(
        (Picture(name, cards=cards) if pictured else name, str(points_of(cards[:1])))
        for name, cards in _KINDS.items()
    )
    return Grid(("Card", "Points"), rows)


def round_score(options: HandAndFootOptions) -> Grid:
    def of(tally: Tally) -> str:
        return signed_text(score_team(options, tally).points)

    return Grid(
        ("At the end of a round", "Points"),
        (
            ("Each clean book", of(Tally(clean_books=1))),
            ("Each dirty book", of(Tally(dirty_books=1))),
            ("Going out", of(Tally(went_out=True))),
            ("Each red 3 laid down", of(Tally(red_threes=1))),
            ("Each red 3 in an unopened Foot", of(Tally(red_threes_caught=1))),
            ("Cards melded, in books too", "add"),
            ("Cards left in Hands and Feet", "subtract"),
        ),
    )


def red_threes(options: HandAndFootOptions) -> str:
    value = number_text(abs(options.red_three))
    if not options.red_three:
        return "Red 3s neither earn nor cost anything."
    if options.red_three_only_if_caught:
        return f"A red 3 laid down counts for nothing. One caught in an unopened Foot costs {value}."
    if options.red_three > 0:
        return f"A red 3 laid down earns {value}. One caught in an unopened Foot costs {value} instead."
    return f"Each red 3 costs {value}, whether it is laid down or caught in an unopened Foot."


def books_to_go_out(options: HandAndFootOptions) -> str:
    books = books_in_words(options.clean_books, options.dirty_books)
    return f"Going out takes at least {listing(books)}." if books else "Going out takes no books."


def feet_to_go_out(options: HandAndFootOptions, players: int) -> str:
    if options.in_their_foot == "table":
        return "Everyone at the table must have picked up their Foot before anyone goes out."
    if in_teams(options, players):
        return "Everyone on your team must have picked up their Foot before you go out. Opponents need not."
    return "You can go out whether or not the others have picked up their Foot."


def easier_takes(options: HandAndFootOptions) -> str | None:
    ways = ["with one matching natural and a wild"] * options.take_with_wild
    ways += ["just by putting its top card on your open meld of that rank"] * options.take_onto_meld
    return f"If there is no wild in the pile, you can also take it {', or '.join(ways)}." if ways else None
