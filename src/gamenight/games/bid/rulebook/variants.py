"""The few points on which families' Bid differs."""

from gamenight.engine.rulebook import Term
from gamenight.engine.words import count
from gamenight.games.bid.rulebook import phrases
from gamenight.games.bid.rules.options import BidOptions

_TRUMP = {
    "turned": "The suit of a turned card.",
    "spades": "Always spades.",
    "rotating": "Spades, hearts, diamonds, clubs and no trump, in turn.",
}
_DEALER = {
    "always": "Must not make the bids add up to the tricks.",
    "not_one_card": "Must not make the bids add up to the tricks, except with one card each.",
    "never": "Can be anything.",
}


def _deals(options: BidOptions, players: int) -> str:
    most = phrases.largest_deal(options, players)
    if most == 1:
        return "One round of one card."
    way = f"From 1 card up to {most}" if options.start_low else f"From {count(most, 'card')} down to 1"
    return f"{way}{', and back again' * options.down_and_up}."


def variants(options: BidOptions, players: int) -> list[Term | None]:
    return [
        Term("The deals", _deals(options, players), ("max_cards", "start_low", "down_and_up")),
        Term("Trump", _TRUMP[options.trump], ("trump",)),
        Term("The dealer’s bid", _DEALER[options.dealer_restriction], ("dealer_restriction",)),
        Term("A made bid", f"You {phrases.made_score(options)}.", ("bonus", "made_trick_points")),
        Term(
            "A missed bid", f"You {phrases.missed_score(options)}.", ("missed_trick_points", "miss_penalty")
        ),
    ]
