"""Hand and Foot's documents that each fit on one page."""

from gamenight.engine.rulebook import BlankGrid, Section, section
from gamenight.engine.words import count, listing
from gamenight.games.hand_and_foot.rulebook import phrases
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions

MOST_SHEET_ROWS = 30  # past this, the sheet has room for each round's score but not for its parts


def summary(options: HandAndFootOptions, players: int) -> list[Section]:
    rounds = len(options.minimums)
    return [
        section(
            "Setting up",
            phrases.seating(options, players),
            phrases.deal(options, players),
            f"Play {count(rounds, 'round')}. The top total wins.",
            rule="table",
        ),
        section(
            "Your turn",
            f"Draw {phrases.draw(options)} or take the pile. Meld if you like. Discard one.",
            phrases.take(options),
            phrases.freezing(options),
            "Lay a red 3 face up at once, and draw another card.",
            "When your Hand is gone, pick up your Foot: at once if you melded it away, next turn if you "
            "discarded.",
            rule="turn",
        ),
        section(
            "Melds and books",
            f"A meld is three or more of a rank, from 4 to ace. {phrases.wild_limit(options)}",
            phrases.book(options),
            "Wilds alone make a meld too, and seven are a wild book." if options.wild_book else None,
            f"A team’s first melds must reach {listing(options.minimums)}"
            + (", round by round." if rounds > 1 else "."),
            rule="melds",
        ),
        section(
            "Ending a round",
            f"{phrases.last_card(options)} {phrases.books_to_go_out(options)}",
            phrases.feet_to_go_out(options, players),
            phrases.no_asking(options, players),
            phrases.empty_stock(options),
            rule="going-out",
        ),
        section("The cards", phrases.card_values(options, pictured=False), rule="cards"),
        section("Scoring", phrases.round_score(options), rule="scoring"),
    ]


def reference(options: HandAndFootOptions, players: int) -> list[Section]:
    return [
        section("The cards", phrases.card_values(options, pictured=True), rule="cards"),
        section(
            "To start",
            phrases.seating(options, players),
            phrases.deal(options, players),
            phrases.minimums(options),
            rule="opening",
        ),
        section(
            "Your turn",
            f"Draw {phrases.draw(options)} or take the pile, meld, and discard one.",
            phrases.take(options),
            phrases.freezing(options),
            f"{phrases.wild_limit(options)} {phrases.book(options)}",
            rule="turn",
        ),
        section("Scoring", phrases.round_score(options), rule="scoring"),
        section(
            "Going out",
            f"{phrases.last_card(options)} {phrases.books_to_go_out(options)}",
            phrases.feet_to_go_out(options, players),
            phrases.no_asking(options, players),
            phrases.empty_stock(options),
            rule="going-out",
        ),
    ]


def _sheet_columns(options: HandAndFootOptions) -> tuple[str, ...]:
    return (
        "Clean books",
        *["Books of 7s"] * bool(options.sevens_book),
        "Dirty books",
        *["Wild books"] * bool(options.wild_book),
        *("Points melded", "Going out", "Red 3s"),
        *["Black 3s"] * bool(options.black_three),
        *("Points left", "Score", "Total"),
    )


def score_sheet(options: HandAndFootOptions, players: int) -> list[Section]:
    kind = "Team" if phrases.in_teams(options, players) else "Player"
    sides = tuple(f"{kind} {number}" for number in range(1, len(options.sides(players)) + 1))
    printed_columns = ("Round", "To open")
    rows = tuple((str(number), str(minimum)) for number, minimum in enumerate(options.minimums, 1))
    bonuses = section(
        "Bonuses",
        f"{phrases.book_bonuses(options)}, going out {options.going_out_bonus:,}. "
        f"{phrases.red_threes(options)}",
        phrases.black_threes(options),
    )
    # Each team's own table takes two more rows, for its name and its headings.
    if len(sides) * (len(rows) + 2) > MOST_SHEET_ROWS:
        return [bonuses, section("Rounds", BlankGrid(printed_columns, rows, ("Score", "Total"), sides))]
    return [
        bonuses,
        *(section(f"{side}:", BlankGrid(printed_columns, rows, _sheet_columns(options))) for side in sides),
    ]
