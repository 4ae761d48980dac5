"""Sentences that several of Hand and Foot's documents share."""

from gamenight.engine.cards import Picture
from gamenight.engine.rulebook import Grid, RoundValues, signed_text
from gamenight.engine.words import count, listing, number_text
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import Tally, books_in_words, points_of, score_team

_KINDS = {
    "Joker (wild)": ("JK",),
    "2 (wild)": ("2C",),
    "Ace": ("AS",),
    "8 to king": ("8D", "KC"),
    "4 to 7": ("4S", "7H"),
}


def in_teams(options: HandAndFootOptions, players: int) -> bool:
    return len(options.sides(players)) < players


def seating(options: HandAndFootOptions, players: int) -> str:
    sizes = [len(team) for team in options.sides(players)]
    teams = len(sizes)
    if teams == players:
        return f"With {players} players, everyone plays alone."
    is_even = len(set(sizes)) == 1
    if is_even and sizes[0] == 2:
        where = "Partners sit opposite"
    elif is_even and teams == 2:
        where = "Teammates sit in every other chair"
    else:
        where = f"Count off around the table from 1 to {teams}. Those with the same number are a team"
    of = f" of {sizes[0]}" if is_even else f", of {listing(sizes)}"
    return (
        f"With {players} players, there are {teams} teams{of}. "
        f"{where}, and have their melds and score in common."
    )


def deck_count(options: HandAndFootOptions, players: int) -> str:
    if players == 4 and not options.decks:
        return "five or six decks"
    return count(options.deck_count(players), "deck")


def decks(options: HandAndFootOptions, players: int) -> str:
    return f"Shuffle {deck_count(options, players)}, with two jokers to a deck."


def draw(options: HandAndFootOptions) -> str:
    return ("one card", "two cards", "three cards", "four cards", "five cards")[options.draw - 1]


def wild_limit(options: HandAndFootOptions) -> str:
    most = f", and never more than {options.most_wilds}" if options.most_wilds else ""
    return f"Up to half of a meld may be wilds{most}."


def book_bonuses(options: HandAndFootOptions) -> str:
    bonuses = [f"Clean {options.clean_bonus:,}", f"dirty {options.dirty_bonus:,}"]
    bonuses += [f"clean 7s {options.sevens_book:,}"] * bool(options.sevens_book)
    bonuses += [f"all wilds {options.wild_book:,}"] * bool(options.wild_book)
    return ", ".join(bonuses)


def minimums(options: HandAndFootOptions) -> RoundValues:
    return RoundValues(
        "Points to open", tuple(str(minimum) if minimum else "any" for minimum in options.minimums)
    )


def card_values(options: HandAndFootOptions, pictured: bool) -> Grid:
    values = [(name, cards, str(points_of(cards[:1]))) for name, cards in _KINDS.items()]
    black = (
        "Black 3, if left over" if options.black_three else "Black 3",
        ("3S",),
        number_text(-options.black_three),
    )
    rows = tuple(
        (Picture(name, cards=cards) if pictured else name, points) for name, cards, points in (*values, black)
    )
    return Grid(("Card", "Points"), rows)


def round_score(options: HandAndFootOptions) -> Grid:
    def of(tally: Tally) -> str:
        return signed_text(score_team(options, tally).points)

    rows = (
        ("Each clean book", of(Tally(clean_books=1))),
        ("A clean book of 7s, instead", of(Tally(clean_books=1, sevens_books=1)))
        if options.sevens_book
        else None,
        ("Each dirty book", of(Tally(dirty_books=1))),
        ("Each wild book", of(Tally(wild_books=1))) if options.wild_book else None,
        ("Going out", of(Tally(went_out=True))),
        ("Each red 3 laid down", of(Tally(red_threes=1))),
        ("Each red 3 in an unopened Foot", of(Tally(red_threes_caught=1))),
        ("Each black 3 left over", of(Tally(black_threes=1))) if options.black_three else None,
        ("Points melded, in books too", "add"),
        ("Points left in Hands and Feet", "subtract"),
    )
    return Grid(("At the end of a round", "Points"), tuple(row for row in rows if row))


def black_threes(options: HandAndFootOptions) -> str | None:
    cost = options.black_three
    return f"Each black 3 left in a Hand or a Foot costs {cost:,}." if cost else None


def red_threes(options: HandAndFootOptions) -> str:
    value = number_text(abs(options.red_three))
    if not options.red_three:
        return "Red 3s neither earn nor cost anything."
    if options.red_three_only_if_caught:
        return f"A red 3 laid down counts for nothing. One caught in an unopened Foot costs {value}."
    if options.red_three > 0:
        return f"A red 3 laid down earns {value}. One caught in an unopened Foot costs {value} instead."
    return f"Each red 3 costs {value}, whether it is laid down or caught in an unopened Foot."


def books_needed(options: HandAndFootOptions) -> list[str]:
    return books_in_words(options.clean_books, options.dirty_books, options.wild_books)


def books_to_go_out(options: HandAndFootOptions) -> str:
    books = books_needed(options)
    return f"Going out takes at least {listing(books)}." if books else "Going out takes no books."


def last_card(options: HandAndFootOptions) -> str:
    how = "melding or discarding" if options.out_without_discard else "discarding"
    return f"Go out by {how} your Foot’s final card."


def no_asking(options: HandAndFootOptions, players: int) -> str | None:
    return (
        "No asking partner: you may not ask your partner whether to go out."
        if in_teams(options, players)
        else None
    )


def feet_to_go_out(options: HandAndFootOptions, players: int) -> str:
    if options.in_their_foot == "table":
        return "Everyone at the table must have picked up their Foot before anyone goes out."
    if in_teams(options, players):
        return "Everyone on your team must have picked up their Foot before you go out. Opponents need not."
    return "You can go out whether or not the others have picked up their Foot."


def deal(options: HandAndFootOptions, players: int) -> str:
    return (
        f"{decks(options, players)} Deal a Hand of {options.hand_size} and a face-down Foot of "
        f"{options.foot_size}." + " Turn over a card to begin the pile." * options.turned_card
    )


def take(options: HandAndFootOptions) -> str:
    rest = "the rest of the pile" if options.pile_taken == "whole" else "the next six cards"
    return (
        f"To take the pile, meld its top card with two matching naturals, then pick up {rest}. "
        "A wild or a black 3 on top blocks it."
    )


def freezing(options: HandAndFootOptions) -> str:
    ways = ["with one matching natural and a wild"] * options.take_with_wild
    ways += ["just by putting its top card on your open meld of that rank"] * options.take_onto_meld
    if not ways:
        return "A discarded wild freezes the pile. Once it is covered, that changes nothing."
    return (
        f"A discarded wild freezes the pile. If it is not frozen, you can also take it {', or '.join(ways)}."
    )


def book(options: HandAndFootOptions) -> str:
    added = "Naturals may be added to it." if options.add_to_books else "It is then closed."
    return f"Seven cards make a book: clean without wilds, dirty with. {added}"


def empty_stock(options: HandAndFootOptions) -> str:
    if options.reshuffle:
        return "If the stock runs out, shuffle the pile, all but its top card, into a new one."
    return "The round also ends if the stock runs out."
