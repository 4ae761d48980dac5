"""Bid's full rules."""

from functools import partial

from gamenight.engine.cards import SUIT_NAMES, Cards, Picture, pretty
from gamenight.engine.rulebook import Example, FinePrint, Grid, Section, reading, section
from gamenight.engine.words import count, number_text
from gamenight.games.bid.rulebook import phrases
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import barred_bid, best_card, points_for


def rules(options: BidOptions, players: int) -> list[Section]:
    return [
        section(
            "Objective",
            "In Bid, which others call Oh Hell, you say how many tricks you will take, and then try to take "
            "no more and no fewer.",
            rule="objective",
        ),
        section(
            "What you need",
            "Three to seven players, and one deck of 52 cards without jokers. "
            "Aces are highest and 2s lowest.",
            FinePrint("Two or eight can play too."),
            rule="table",
        ),
        _deal(options, players),
        section(
            "Bidding",
            "Look at your cards. Starting on the dealer’s left and going around once, everyone names the "
            "tricks that they mean to take.",
            "You can bid as low as 0, and as high as the number of cards in your hand.",
            rule="bidding",
        ),
        _dealer(options, players),
        section(
            "Playing the tricks",
            "The player on the dealer’s left starts the first trick, and may choose any card for it.",
            "Going to the left, everyone adds a card. If you hold the suit that was led, you must play it. "
            "If you do not, play what you like, trump or not.",
            "Any trump beats every other suit, and the best trump wins. In a trick without trumps, the best "
            "card of the suit that was led wins.",
            "Whoever wins a trick starts the next.",
            *_tricks(options),
            rule="play",
        ),
        _scoring(options, players),
        section(
            "Winning",
            "When the final round has been scored, the top total wins.",
            reading("ties", "Players who tie for the top total share the win."),
            rule="winning",
        ),
    ]


def _deal(options: BidOptions, players: int) -> Section:
    most = partial(phrases.largest_deal, options)
    turning = f"round of {most(players)} cards" if options.start_low else "one-card round"
    return section(
        "The deal",
        phrases.deals(options, players),
        f"The {turning} is played only once." if options.down_and_up and most(players) > 1 else None,
        reading(
            "largest-deal",
            f"The largest deal is {count(options.max_cards, 'card')}, at any table where that many go around."
            if options.max_cards
            else f"A large table deals only as many as the deck allows: {most(6)} each for six players, "
            f"{most(7)} for seven and {most(8)} for eight.",
        ),
        phrases.schedule(options, players),
        phrases.trump(options, players),
        "After each round, the next player on the left deals.",
        FinePrint("Chance picks the first dealer."),
        rule="deal",
    )


def _dealer(options: BidOptions, players: int) -> Section:
    title, cards = "The dealer’s bid", phrases.largest_deal(options, players)
    if options.dealer_restriction == "never":
        return section(title, reading("dealer", phrases.restriction(options)), rule="dealer")
    others = cards * 2 // 3
    barred = barred_bid(options, cards, others)
    return section(
        title,
        f"{phrases.restriction(options)} That way, somebody has to miss.",
        reading(
            "dealer",
            "Even with only one card each, the dealer must not make the bids add up."
            if options.dealer_restriction == "always"
            else "With only one card each, the dealer is free to bid 0 or 1.",
        ),
        "If the other bids already come to more than the tricks, no bid is ruled out.",
        None
        if barred is None
        else f"For example, with {count(cards, 'card')} each and other bids that come to {others}, "
        f"the dealer cannot bid {barred}.",
        rule="dealer",
    )


def _tricks(options: BidOptions) -> list[Example]:
    """Hearts are trump here, unless the rules never make them so."""
    trump, other = ("S", "H") if options.trump == "spades" else ("H", "S")
    turned = [Picture("Turned for trump", cards=(f"7{trump}",))] if options.trump == "turned" else []

    def trick(cards: Cards, why: str) -> Example:
        stated = "" if turned else f"{SUIT_NAMES[trump].capitalize()} are trump. "
        winner = pretty(cards[best_card(cards, trump)])
        pictures = (*turned, Picture("Played, in order", cards=cards))
        return Example(pictures, f"{stated}{why} The {winner} takes the trick.")

    return [
        trick(("9C", "KC", "AD"), "The A♦ is neither a club nor a trump, so it cannot win."),
        trick(
            (f"A{other}", f"K{other}", f"2{trump}"),
            f"The last player has no {SUIT_NAMES[other]}, and so may trump.",
        ),
    ]


def _scoring(options: BidOptions, players: int) -> Section:
    cases = ((0, 0), (1, 1), (3, 3), (0, 1), (1, 0), (3, 2), (3, 4))
    rows = tuple(
        (f"Bid {bid}, took {taken}", number_text(points_for(options, bid, taken)))
        for bid, taken in cases
        if max(bid, taken) <= phrases.largest_deal(options, players)
    )
    return section(
        "Scoring",
        phrases.made(options),
        phrases.missed(options),
        "The tricks that everyone took always add up to the cards dealt to each player.",
        Grid(("For example", "Points"), rows),
        rule="scoring",
    )
