"""Hand and Foot's documents that each fit on one page."""

from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.words import count, listing
from gamenight.rulebook.blocks import BlankGrid, Section, section
from gamenight.rulebook.hand_and_foot import phrases

MOST_SHEET_ROWS = 30  # past this, the sheet has room for each round's score but not for its parts
_ITEMS = ("Clean books", "Dirty books", "Cards melded", "Going out", "Red 3s", "Cards left", "Score", "Total")


def summary(options: HandAndFootOptions, players: int) -> list[Section]:
    rounds = len(options.minimums)
    rest = "the rest of the pile" if options.pile_taken == "whole" else "the next six cards"
    return [
        section(
            "Setting up",
            phrases.seating(options, players),
            f"{phrases.decks(options, players)} Deal a Hand of {options.hand_size} and a face-down Foot of "
            f"{options.foot_size}.",
            "Turn over a card to begin the pile." if options.turned_card else None,
            f"Play {count(rounds, 'round')}. The top total wins.",
        ),
        section(
            "Your turn",
            "Draw two cards or take the pile. Meld if you like. Discard one.",
            f"To take the pile, meld its top card with two matching naturals, then pick up {rest}. "
            "A wild or a black 3 on top blocks it.",
            phrases.easier_takes(options),
            "Lay a red 3 face up at once, and draw another card.",
            "When your Hand is gone, pick up your Foot: at once if you melded it away, next turn if you "
            "discarded.",
        ),
        section(
            "Melds and books",
            "A meld is three or more of a rank, from 4 to ace. Up to half may be wilds (2s and jokers).",
            "Seven cards make a book: clean without wilds, dirty with. "
            + ("Naturals may be added to it." if options.add_to_books else "It is then closed."),
            f"A team’s first melds must reach {listing(options.minimums)}"
            + (", round by round." if rounds > 1 else "."),
        ),
        section(
            "Ending a round",
            f"Go out by discarding your Foot’s final card. {phrases.books_to_go_out(options)}",
            phrases.feet_to_go_out(options, players),
            "If the stock runs out, shuffle the pile, all but its top card, into a new one."
            if options.reshuffle
            else "The round also ends if the stock runs out.",
        ),
        section("The cards", phrases.card_values(pictured=False)),
        section("Scoring", phrases.round_score(options)),
    ]


def reference(options: HandAndFootOptions, players: int) -> list[Section]:
    return [
        section("The cards", phrases.card_values(pictured=True)),
        section("Opening", phrases.minimums(options)),
        section("Scoring", phrases.round_score(options)),
        section("Going out", phrases.books_to_go_out(options), phrases.feet_to_go_out(options, players)),
    ]


def score_sheet(options: HandAndFootOptions, players: int) -> list[Section]:
    kind = "Team" if phrases.in_teams(options, players) else "Player"
    sides = tuple(f"{kind} {number}" for number in range(1, len(options.sides(players)) + 1))
    printed_columns = ("Round", "To open")
    rows = tuple((str(number), str(minimum)) for number, minimum in enumerate(options.minimums, 1))
    bonuses = section(
        "Bonuses",
        f"Clean book {options.clean_bonus:,}, dirty book {options.dirty_bonus:,}, "
        f"going out {options.going_out_bonus:,}. {phrases.red_threes(options)}",
    )
    # Each team's own table takes two more rows, for its name and its headings.
    if len(sides) * (len(rows) + 2) > MOST_SHEET_ROWS:
        return [bonuses, section("Rounds", BlankGrid(printed_columns, rows, ("Score", "Total"), sides))]
    return [bonuses, *(section(f"{side}:", BlankGrid(printed_columns, rows, _ITEMS)) for side in sides)]
