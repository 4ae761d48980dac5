"""The policy: a probability for each legal move, from networks trained by self-play.

It plays every seat in a playout, and gives the likelihood of each move when deals are sampled.
"""

from math import exp

import numpy as np

from gamenight.bots.arrays import Ints
from gamenight.bots.compiler import compiled
from gamenight.games.bid.bots.kernel.bitboards import lowest, size
from gamenight.games.bid.bots.kernel.features import (
    auction_features,
    card_features,
    hand_features,
    table_features,
)
from gamenight.games.bid.bots.kernel.network import Network, evaluate, set_shared_inputs
from gamenight.games.bid.bots.kernel.position import (
    POSITION,
    Position,
    barred_bid,
    make_move,
    next_random,
    playable,
    top_of_run,
    tricks_needed,
)

BID_SIGMA = 0.4  # standard deviation of a bid around the hand's expected tricks


@compiled(fastmath=False)
def evaluate_bids(position: Position, network: Network, sigma: float) -> int:
    """The legal bids as bits. Fills in `network.probabilities`."""
    set_shared_inputs(network, hand_features(position))
    expected_tricks = position.tricks_left / position.players + evaluate(network, auction_features(position))
    barred = barred_bid(position)
    for bid in range(position.tricks_left + 1):
        network.probabilities[bid] = -0.5 * ((bid - expected_tricks) / sigma) ** 2
    bids: int = ((2 << position.tricks_left) - 1) & ~(1 << barred if barred >= 0 else 0)
    _softmax(network, bids)
    return bids


@compiled(fastmath=False)
def evaluate_cards(position: Position, network: Network) -> int:
    """The playable cards as bits, one from each run of equals. Fills in `network.probabilities`."""
    cards, rest = 0, playable(position)
    while rest:
        card = top_of_run(position, lowest(rest))
        cards |= 1 << card
        rest &= -(2 << card)
        network.probabilities[card] = 0
    # A player who cannot make their bid is modeled as playing at random.
    if size(cards) > 1 and 0 <= tricks_needed(position, position.seat) <= position.tricks_left:
        set_shared_inputs(network, hand_features(position) + table_features(position))
        rest = cards
        while rest:
            network.probabilities[lowest(rest)] = evaluate(network, card_features(position, lowest(rest)))
            rest &= rest - 1
    _softmax(network, cards)
    return cards


@compiled(fastmath=False)
def choose(position: Position, bidding: Network, playing: Network, greedy: bool) -> int:
    """The likeliest move if `greedy`, or else one drawn from the policy."""
    network = bidding if position.to_bid else playing
    moves = (
        evaluate_bids(position, network, BID_SIGMA) if position.to_bid else evaluate_cards(position, network)
    )
    draw, choice = next_random(position), lowest(moves)
    while moves:
        move = lowest(moves)
        moves &= moves - 1
        if network.probabilities[move] > network.probabilities[choice] if greedy else draw >= 0:
            choice = move
        draw -= network.probabilities[move]
    return choice


@compiled(fastmath=False)
def finish_round(position: Position, bidding: Network, playing: Network, greedy_seat: int) -> None:
    while position.tricks_left:
        make_move(position, choose(position, bidding, playing, position.seat == greedy_seat))


@compiled(fastmath=False)
def _softmax(network: Network, moves: int) -> None:
    most, total, rest = network.probabilities[lowest(moves)], 0.0, moves
    while rest:
        most = max(most, network.probabilities[lowest(rest)])
        rest &= rest - 1
    rest = moves
    while rest:
        network.probabilities[lowest(rest)] = exp(network.probabilities[lowest(rest)] - most)
        total += network.probabilities[lowest(rest)]
        rest &= rest - 1
    while moves:
        network.probabilities[lowest(moves)] /= total
        moves &= moves - 1


@compiled(fastmath=False)
def play_out(
    position: Position, move: int, deals: Ints, seeds: Ints, bidding: Network, playing: Network
) -> tuple[Ints, Ints]:
    """Each seat's bid and tricks in each deal. Every seat follows the policy, seeing only its own hand."""
    bids = np.zeros((len(deals), position.players), np.int64)
    taken = np.zeros((len(deals), position.players), np.int64)
    playouts = np.zeros(1, POSITION)
    for deal in range(len(deals)):
        playouts[0] = position
        playout = playouts[0]
        playout.rng_state = seeds[deal]
        for seat in range(position.players):
            playout.hands[seat] = deals[deal, seat]
        make_move(playout, move)
        finish_round(playout, bidding, playing, position.seat)
        for seat in range(position.players):
            bids[deal, seat], taken[deal, seat] = playout.bids[seat], playout.taken[seat]
    return bids, taken
