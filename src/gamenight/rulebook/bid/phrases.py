"""Sentences that several of Bid's documents share."""

from gamenight.games.bid.options import BidOptions
from gamenight.games.cards import DECK
from gamenight.games.words import count
from gamenight.rulebook.blocks import RoundValues


def deals(options: BidOptions, players: int) -> str:
    schedule = options.schedule(players)
    if len(schedule) == 1:
        return "The game is a single round, with one card each."
    if options.start_low:
        return f"The game has {len(schedule)} rounds, and the first is with one card each."
    back = f", and then one more each time, back up to {schedule[0]}" if options.down_and_up else ""
    return (
        f"The game has {len(schedule)} rounds. Everyone gets {schedule[0]} cards in the first, "
        f"then one fewer each time down to a single card{back}."
    )


def schedule(options: BidOptions, players: int) -> RoundValues:
    return RoundValues("Cards each", tuple(map(str, options.schedule(players))))


def no_trump(options: BidOptions, players: int) -> str | None:
    most = options.schedule(players)[0]
    if most * players < len(DECK):
        return None
    return f"Dealing {most} each leaves no card to turn, so such a round is played without trump."


def restriction(options: BidOptions) -> str:
    if options.dealer_restriction == "never":
        return "The dealer may bid any number, even one that makes the bids add up to the tricks."
    but = ", except in the one-card round" if options.dealer_restriction == "not_one_card" else ""
    return f"The dealer’s bid must not make the bids add up to the number of tricks{but}."


def made(options: BidOptions) -> str:
    bonus = f"{options.bonus} points, and " if options.bonus else ""
    return f"Take just as many tricks as you bid and you score {bonus}1 point for each trick."


def missed(options: BidOptions) -> str:
    each = options.missed_trick_points
    score = f"{count(each, 'point')} for each trick that you took" if each else "nothing"
    return f"Take more or fewer and you score {score}."
