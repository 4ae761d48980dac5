"""The few points on which families' Hand and Foot differs."""

from gamenight.engine.rulebook import Term
from gamenight.engine.words import count, listing
from gamenight.games.hand_and_foot.rulebook import phrases
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions


def _cards(options: HandAndFootOptions, players: int) -> Term:
    decks = phrases.deck_count(options, players).capitalize()
    return Term(
        "The cards",
        f"{decks} for {players} players. A Hand of {options.hand_size} and a Foot of {options.foot_size}. "
        f"Draw {options.draw} a turn.",
        ("decks", "hand_size", "foot_size", "draw"),
    )


def _books(options: HandAndFootOptions) -> Term:
    wilds = f" A meld holds {count(options.most_wilds, 'wild')} at most." if options.most_wilds else ""
    added = "Naturals may be added to a book." if options.add_to_books else "A book of seven is closed."
    return Term(
        "Books",
        f"{phrases.book_bonuses(options)}. {added}{wilds}",
        ("clean_bonus", "dirty_bonus", "wild_book", "sevens_book", "add_to_books", "most_wilds"),
    )


def _pile(options: HandAndFootOptions) -> Term:
    amount = "the whole pile" if options.pile_taken == "whole" else "the top seven cards"
    return Term(
        "The pile",
        f"Two matching naturals take {amount}. {phrases.easier_takes(options) or ''}".strip(),
        ("pile_taken", "take_with_wild", "take_onto_meld"),
    )


def _going_out(options: HandAndFootOptions, players: int) -> Term:
    books = listing(phrases.books_needed(options)) or "No books"
    who = "the whole table" if options.in_their_foot == "table" else "the whole team"
    alone = options.in_their_foot == "team" and not phrases.in_teams(options, players)
    last = "may be melded or discarded" if options.out_without_discard else "must be a discard"
    return Term(
        "To go out",
        f"{books}{'' if alone else f', with {who} in their Foot'}. The last card {last}.",
        ("clean_books", "dirty_books", "wild_books", "in_their_foot", "out_without_discard"),
    )


def variants(options: HandAndFootOptions, players: int) -> list[Term | None]:
    by_round = ", round by round" * (len(options.minimums) > 1)
    return [
        _cards(options, players),
        Term("Teams", phrases.seating(options, players), ("teams",)) if options.teams else None,
        Term("To open", f"{listing(options.minimums)}{by_round}.", ("minimums",)),
        _books(options),
        _pile(options),
        Term("Freezing", phrases.FREEZING),
        Term("Red 3s", phrases.red_threes(options), ("red_three", "red_three_only_if_caught")),
        Term("Black 3s", black, ("black_three",)) if (black := phrases.black_threes(options)) else None,
        _going_out(options, players),
        Term("No asking partner", phrases.NO_ASKING) if phrases.in_teams(options, players) else None,
    ]
