"""Sentences that several of Bid's documents share."""

from gamenight.engine.cards import DECK
from gamenight.engine.rulebook import RoundValues
from gamenight.engine.words import count
from gamenight.games.bid.rules.options import BidOptions

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", None: "NT"}


def largest_deal(options: BidOptions, players: int) -> int:
    return max(options.schedule(players))


def deals(options: BidOptions, players: int) -> str:
    rounds, most = len(options.schedule(players)), largest_deal(options, players)
    if rounds == 1:
        return "The game is a single round, with one card each."
    if options.start_low:
        way = f"one card in the first, then one more each time up to {most}"
        back = ", and then one fewer each time, back down to a single card"
    else:
        way = f"{most} cards in the first, then one fewer each time down to a single card"
        back = f", and then one more each time, back up to {most}"
    return f"The game has {rounds} rounds. Everyone gets {way}{back * options.down_and_up}."


def schedule(options: BidOptions, players: int) -> RoundValues:
    rounds = options.schedule(players)
    if options.trump != "rotating":
        return RoundValues("Cards each", tuple(map(str, rounds)))
    values = (
        f"{cards}\N{NO-BREAK SPACE}{_SUITS[options.set_trump(index)]}" for index, cards in enumerate(rounds)
    )
    return RoundValues("Cards each, and trump (NT is no trump)", tuple(values))


def trump(options: BidOptions, players: int) -> str:
    if options.trump == "spades":
        return "Spades are trump in every round. No card is turned over."
    if options.trump == "rotating":
        return (
            "Trump changes each round: spades first, then hearts, diamonds, clubs and no trump, and around "
            "again. No card is turned over."
        )
    turned = "After the deal, turn over the next card. Its suit is trump for the round."
    most = largest_deal(options, players)
    if most * players < len(DECK):
        return turned
    return f"{turned} Dealing {most} each leaves no card to turn, so such a round is played without trump."


def restriction(options: BidOptions) -> str:
    if options.dealer_restriction == "never":
        return "The dealer may bid any number, even one that makes the bids add up to the tricks."
    but = ", except in the one-card round" if options.dealer_restriction == "not_one_card" else ""
    return f"The dealer’s bid must not make the bids add up to the number of tricks{but}."


def made_score(options: BidOptions) -> str:
    parts = [count(options.bonus, "point")] if options.bonus else []
    if options.made_trick_points:
        parts.append(f"{count(options.made_trick_points, 'point')} for each trick")
    return f"score {', and '.join(parts) or 'nothing'}"


def missed_score(options: BidOptions) -> str:
    parts = []
    if options.missed_trick_points:
        parts.append(f"score {count(options.missed_trick_points, 'point')} for each trick that you took")
    if options.miss_penalty:
        parts.append(f"lose {count(options.miss_penalty, 'point')} for each trick over or under")
    return ", but ".join(parts) or "score nothing"


def made(options: BidOptions) -> str:
    return f"Take just as many tricks as you bid and you {made_score(options)}."


def missed(options: BidOptions) -> str:
    below = " Your total can fall below 0." if options.miss_penalty else ""
    return f"Take more or fewer and you {missed_score(options)}.{below}"
