"""Bid's documents that each fit on one page."""

from gamenight.engine.rulebook import BlankGrid, Grid, Section, section
from gamenight.games.bid.rulebook import phrases
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import points_for

MOST_SHEET_ROWS = 26  # a longer game goes in two columns
_BIDS_SHOWN = 5


def summary(options: BidOptions, players: int) -> list[Section]:
    return [
        section(
            "The deal",
            "Use one deck, aces high. The deal passes to the left after each round.",
            phrases.deals(options, players),
            phrases.trump(options, players),
            rule="deal",
        ),
        section(
            "Bidding",
            "From the dealer’s left, everyone says how many tricks they will take. 0 is allowed.",
            phrases.restriction(options),
            rule="bidding",
        ),
        section(
            "Playing",
            "The player on the dealer’s left starts, with any card.",
            "Play the suit that was led if you have it. If not, play anything.",
            "The best trump wins the trick or, without one, the best card of the suit led.",
            "The winner of a trick starts the next.",
            rule="play",
        ),
        section(
            "Scoring",
            phrases.made(options),
            phrases.missed(options),
            "The top total after the final round wins. A tie is a shared win.",
            rule="scoring",
        ),
    ]


def reference(options: BidOptions, players: int) -> list[Section]:
    bids = range(min(phrases.largest_deal(options, players), _BIDS_SHOWN) + 1)
    rows = tuple((f"Bid {bid} and took {bid}", str(points_for(options, bid, bid))) for bid in bids)
    return [
        section(
            "The deals", phrases.schedule(options, players), phrases.trump(options, players), rule="deal"
        ),
        section(
            "Scoring",
            phrases.made(options),
            phrases.missed(options),
            Grid(("Made", "Points"), rows),
            rule="scoring",
        ),
        section(
            "Remember",
            phrases.restriction(options),
            "Follow suit if you can. The best trump wins, or else the best card of the suit led.",
            rule="remember",
        ),
    ]


def score_sheet(options: BidOptions, players: int) -> list[Section]:
    rows = tuple((value,) for value in phrases.schedule(options, players).values)
    half = (len(rows) + 1) // 2
    columns = (rows,) if len(rows) <= MOST_SHEET_ROWS else (rows[:half], rows[half:])
    sides = tuple(f"Player {seat}" for seat in range(1, players + 1))
    return [
        section(
            "Scoring", f"{phrases.made(options)} {phrases.missed(options)}", phrases.restriction(options)
        ),
        section("Rounds", *(BlankGrid(("Cards",), column, ("Bid", "Total"), sides) for column in columns)),
    ]
