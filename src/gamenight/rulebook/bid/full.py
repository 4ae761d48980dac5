"""Bid's full rules."""

from gamenight.games.bid.options import BidOptions
from gamenight.games.bid.scoring import barred_bid, points_for
from gamenight.games.bid.tricks import best_card
from gamenight.games.cards import Cards, pretty
from gamenight.games.words import count
from gamenight.rulebook.bid import phrases
from gamenight.rulebook.blocks import Example, Grid, Picture, Section, reading, section

_TURNED = "7H"


def rules(options: BidOptions, players: int) -> list[Section]:
    return [
        section(
            "Getting started",
            "In Bid, which others call Oh Hell, you say how many tricks you will take, and then try to take "
            "no more and no fewer.",
            "Use one deck of 52 cards, without jokers. Aces are highest and 2s lowest.",
            reading("It is best with three to seven players, but two or eight can play too."),
            reading("Chance picks the first dealer. After each round, the next player on the left deals."),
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
            _trick(("9C", "KC", "AD"), "The A♦ is neither a club nor a trump, so it cannot win."),
            _trick(("AS", "KS", "2H"), "The last player has no spades, and so may trump."),
            rule="play",
        ),
        _scoring(options, players),
        section(
            "Winning",
            "When the final round has been scored, the top total wins.",
            reading("Players who tie for the top total share the win."),
            rule="winning",
        ),
    ]


def _deal(options: BidOptions, players: int) -> Section:
    return section(
        "The deal",
        phrases.deals(options, players),
        "The one-card round is played only once."
        if options.down_and_up and len(options.schedule(players)) > 1
        else None,
        reading(
            f"Your rules fix the first deal at {count(options.max_cards, 'card')}, for any table where "
            "that many go around."
            if options.max_cards
            else f"A large table starts with as many as the deck allows: {options.schedule(6)[0]} each for "
            f"six players, {options.schedule(7)[0]} for seven and {options.schedule(8)[0]} for eight.",
            "max_cards",
        ),
        phrases.schedule(options, players),
        "The dealer then turns over the top card of what is left. Its suit is trump for the round.",
        phrases.no_trump(options, players),
        rule="deal",
    )


def _dealer(options: BidOptions, players: int) -> Section:
    title, cards = "The dealer’s bid", options.schedule(players)[0]
    if options.dealer_restriction == "never":
        return section(title, reading(phrases.restriction(options), "dealer_restriction"), rule="dealer")
    others = cards * 2 // 3
    barred = barred_bid(options, cards, others)
    return section(
        title,
        f"{phrases.restriction(options)} That way, somebody has to miss.",
        reading(
            "The dealer is held to this even with only one card each."
            if options.dealer_restriction == "always"
            else "With only one card each, the dealer is free to bid 0 or 1.",
            "dealer_restriction",
        ),
        "If the other bids already come to more than the tricks, no bid is ruled out.",
        None
        if barred is None
        else f"For example, with {count(cards, 'card')} each and other bids that come to {others}, "
        f"the dealer cannot bid {barred}.",
        rule="dealer",
    )


def _trick(cards: Cards, why: str) -> Example:
    winner = cards[best_card(cards, _TURNED[1])]
    return Example(
        (Picture("Turned for trump", cards=(_TURNED,)), Picture("Played, in order", cards=cards)),
        f"{why} The {pretty(winner)} takes the trick.",
    )


def _scoring(options: BidOptions, players: int) -> Section:
    cases = ((0, 0), (1, 1), (3, 3), (0, 1), (1, 0), (3, 2), (3, 4))
    rows = tuple(
        (f"Bid {bid}, took {taken}", str(points_for(options, bid, taken)))
        for bid, taken in cases
        if max(bid, taken) <= options.schedule(players)[0]
    )
    return section(
        "Scoring",
        phrases.made(options),
        phrases.missed(options),
        "The tricks that everyone took always add up to the cards dealt to each player.",
        Grid(("For example", "Points"), rows),
        rule="scoring",
    )
