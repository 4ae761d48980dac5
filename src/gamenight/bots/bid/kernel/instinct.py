"""The move that comes to mind without searching, learned by self-play.

It plays every seat in a playout, and says how likely each move was when hands are inferred.
"""

from math import exp

from gamenight.bots.bid.kernel.bitboards import lowest, size
from gamenight.bots.bid.kernel.compiling import compiled
from gamenight.bots.bid.kernel.features import auction_features, card_features, hand_features, table_features
from gamenight.bots.bid.kernel.network import Network, judge, look
from gamenight.bots.bid.kernel.position import (
    Position,
    barred_bid,
    chance,
    make_move,
    need,
    playable,
    top_of_run,
)

BID_SPREAD = 0.4  # tricks by which a bid strays from what the hand is worth


@compiled
def weigh_bids(position: Position, network: Network, spread: float) -> int:
    """The legal bids as bits, with the chance of each left in `network.odds`."""
    look(network, hand_features(position))
    worth = position.left / position.players + judge(network, auction_features(position))
    barred = barred_bid(position)
    for bid in range(position.left + 1):
        network.odds[bid] = -0.5 * ((bid - worth) / spread) ** 2
    bids: int = ((2 << position.left) - 1) & ~(1 << barred if barred >= 0 else 0)
    _softmax(network, bids)
    return bids


@compiled
def weigh_cards(position: Position, network: Network) -> int:
    """The playable cards, one from each run of equals, with the chance of each left in `network.odds`."""
    cards, rest = 0, playable(position)
    while rest:
        card = top_of_run(position, lowest(rest))
        cards |= 1 << card
        rest &= -(2 << card)
        network.odds[card] = 0
    # A player whose bid is gone might do anything.
    if size(cards) > 1 and 0 <= need(position, position.seat) <= position.left:
        look(network, hand_features(position) + table_features(position))
        rest = cards
        while rest:
            network.odds[lowest(rest)] = judge(network, card_features(position, lowest(rest)))
            rest &= rest - 1
    _softmax(network, cards)
    return cards


@compiled
def choose(position: Position, bidding: Network, playing: Network, careful: bool) -> int:
    """A careful player makes the likeliest move. Any other draws one by its odds."""
    network = bidding if position.to_bid else playing
    moves = weigh_bids(position, network, BID_SPREAD) if position.to_bid else weigh_cards(position, network)
    draw, choice = chance(position), lowest(moves)
    while moves:
        move = lowest(moves)
        moves &= moves - 1
        if network.odds[move] > network.odds[choice] if careful else draw >= 0:
            choice = move
        draw -= network.odds[move]
    return choice


@compiled
def finish_round(position: Position, bidding: Network, playing: Network, careful_seat: int) -> None:
    while position.left:
        make_move(position, choose(position, bidding, playing, position.seat == careful_seat))


@compiled
def _softmax(network: Network, moves: int) -> None:
    most, total, rest = network.odds[lowest(moves)], 0.0, moves
    while rest:
        most = max(most, network.odds[lowest(rest)])
        rest &= rest - 1
    rest = moves
    while rest:
        network.odds[lowest(rest)] = exp(network.odds[lowest(rest)] - most)
        total += network.odds[lowest(rest)]
        rest &= rest - 1
    while moves:
        network.odds[lowest(moves)] /= total
        moves &= moves - 1
