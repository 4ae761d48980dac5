"""Train the Bid expert's policy networks by self-play, from random weights.

    python -m training.bid.train

At sampled decisions every move is played out to the end of the round, for an all-actions policy gradient
that Adam follows. Tables have 2 to 8 players and up to 26 cards, with the standard scoring.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from gamenight.bots.arrays import Floats32
from gamenight.bots.compiler import compiled
from gamenight.bots.weights import save_weights
from gamenight.engine.cards import DECK
from gamenight.games.bid.bots.kernel import features as feature_code
from gamenight.games.bid.bots.kernel.bitboards import NO_TRUMP, SUIT_SIZE, lowest, size
from gamenight.games.bid.bots.kernel.features import (
    AUCTION_FEATURES,
    HAND_FEATURES,
    auction_features,
    card_features,
    hand_features,
    table_features,
)
from gamenight.games.bid.bots.kernel.network import (
    BIDDING,
    INPUTS,
    LAYERS,
    NETWORK,
    PLAYING,
    WEIGHTS,
    Networks,
)
from gamenight.games.bid.bots.kernel.policy import (
    BID_SIGMA,
    choose,
    evaluate_bids,
    evaluate_cards,
    finish_round,
)
from gamenight.games.bid.bots.kernel.position import POSITION, Position, Positions, make_move, tricks_needed
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import points_for

CARDS = len(DECK)
TABLE_SIZES = np.array([2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 7, 8])
REWARD_IF_MADE = np.array([points_for(BidOptions(), bid, bid) for bid in range(CARDS)]) / points_for(
    BidOptions(), 1, 1
)
BATCH_ROWS = 6_000  # card choices in a batch
SAMPLED_HAND_SIZE = 3  # with more cards in hand than this, only some decisions are played out
ENTROPY_BONUS = 0.012  # keeps nearly equal cards nearly equally likely, which deal sampling relies on
LEARNING_RATE = 0.006

Weights = dict[str, Floats32]


@compiled(fastmath=False)
def deal(position: Position, random: np.random.Generator) -> None:
    players = TABLE_SIZES[int(random.random() * len(TABLE_SIZES))]
    most = CARDS // players if random.random() < 0.08 else min(10, CARDS // players)
    position.players = position.to_bid = players
    position.tricks_left = 1 + int(random.random() * most)
    position.restricted = random.random() < 0.9
    position.rng_state = int(random.random() * 2**53)
    deck = np.argsort(random.random(CARDS))
    dealt = players * position.tricks_left
    for place in range(dealt):
        position.hands[place % players] |= 1 << deck[place]
    position.trump = deck[dealt] // SUIT_SIZE if dealt < CARDS else NO_TRUMP
    position.gone = 1 << deck[dealt] if dealt < CARDS else 0


@compiled(fastmath=False)
def reward(positions: Positions, networks: Networks, move: int) -> float:
    positions[1] = positions[0]
    playout, seat = positions[1], positions[0].seat
    make_move(playout, move)
    finish_round(playout, networks[BIDDING], networks[PLAYING], seat)
    return REWARD_IF_MADE[playout.bids[seat]] if tricks_needed(playout, seat) == 0 else 0.0


@compiled(fastmath=False)
def bid_gradient(positions: Positions, networks: Networks, inputs: Floats32) -> float:
    """Fill in the inputs, and return the reward's gradient with respect to the network's output."""
    position, network = positions[0], networks[BIDDING]
    bids = evaluate_bids(position, network, BID_SIGMA)
    probabilities = network.probabilities.copy()
    for column, value in enumerate(hand_features(position)):
        inputs[column] = value
    inputs[HAND_FEATURES:] = 0
    for column, value in enumerate(auction_features(position)):
        inputs[INPUTS - AUCTION_FEATURES + column] = value
    total = mean_bid = mean_reward = mean_product = 0.0
    for bid in range(position.tricks_left + 1):
        if bids >> bid & 1 and probabilities[bid] > 0.002:
            earned = reward(positions, networks, bid)
            total += probabilities[bid]
            mean_bid += probabilities[bid] * bid
            mean_reward += probabilities[bid] * earned
            mean_product += probabilities[bid] * bid * earned
    # Bidding below 0 is no different from bidding 0, so nothing else would stop a drift that way.
    pull = 0.002 * (probabilities[0] > 0.998) - 0.002 * (probabilities[position.tricks_left] > 0.998)
    return (mean_product / total - mean_bid * mean_reward / total**2) / BID_SIGMA**2 + pull


@compiled(fastmath=False)
def card_gradients(
    positions: Positions, networks: Networks, inputs: Floats32, output_gradients: Floats32
) -> int:
    """Fill in a row of inputs and an output gradient for each card, and count them."""
    position, network = positions[0], networks[PLAYING]
    cards = evaluate_cards(position, network)
    rows, probabilities = size(cards), network.probabilities.copy()
    if rows == 1:
        return 0
    shared, mean, rest = hand_features(position) + table_features(position), 0.0, cards
    for row in range(rows):
        card = lowest(rest)
        rest &= rest - 1
        for column, value in enumerate(shared + card_features(position, card)):
            inputs[row, column] = value
        output_gradients[row] = reward(positions, networks, card) - ENTROPY_BONUS * np.log(
            probabilities[card] + 1e-9
        )
        mean += probabilities[card] * output_gradients[row]
    for row in range(rows):
        output_gradients[row] = probabilities[lowest(cards)] * (output_gradients[row] - mean)
        cards &= cards - 1
    return rows


@compiled(fastmath=False)
def self_play(
    networks: Networks, random: np.random.Generator, inputs: Floats32, output_gradients: Floats32
) -> tuple[int, int, float]:
    """Fill a batch. Returns each network's count of rows, and the share of bids that were made."""
    bid_rows = card_rows = made = bids = 0
    while card_rows < BATCH_ROWS:
        positions = np.zeros(2, POSITION)
        position = positions[0]
        deal(position, random)
        while position.tricks_left:
            if position.to_bid:
                output_gradients[BIDDING, bid_rows] = bid_gradient(
                    positions, networks, inputs[BIDDING, bid_rows]
                )
                bid_rows += 1
            elif (
                0 <= tricks_needed(position, position.seat) <= position.tricks_left
                and random.random() * position.tricks_left < SAMPLED_HAND_SIZE
            ):
                rest = slice(card_rows, None)
                card_rows += card_gradients(
                    positions, networks, inputs[PLAYING, rest], output_gradients[PLAYING, rest]
                )
            make_move(position, choose(position, networks[BIDDING], networks[PLAYING], False))
        for seat in range(position.players):
            made += tricks_needed(position, seat) == 0
        bids += position.players
    return bid_rows, card_rows, made / bids


def gradients(weights: Weights, inputs: Floats32, output_gradients: Floats32) -> Weights:
    hidden1 = np.maximum(inputs @ weights["first"] + weights["first_bias"], 0)
    hidden2 = np.maximum(hidden1 @ weights["second"] + weights["second_bias"], 0)
    at_hidden2 = np.outer(output_gradients, weights["last"]) * (hidden2 > 0)
    at_hidden1 = at_hidden2 @ weights["second"].T * (hidden1 > 0)
    return {
        "first": inputs.T @ at_hidden1,
        "first_bias": at_hidden1.sum(axis=0),
        "second": hidden1.T @ at_hidden2,
        "second_bias": at_hidden2.sum(axis=0),
        "last": output_gradients @ hidden2,
    }


def train(batches: int, seed: int) -> Networks:
    random = np.random.default_rng(seed)
    networks, first_moment, second_moment = (np.zeros(2, NETWORK) for _ in range(3))
    for layer, scale in {"first": 0.15, "second": 0.2, "last": 0.02}.items():
        networks[layer] = random.normal(0, scale, networks[layer].shape)
    inputs = np.zeros((2, 2 * BATCH_ROWS, INPUTS), np.float32)
    output_gradients = np.zeros((2, 2 * BATCH_ROWS), np.float32)
    made = []
    for batch in range(1, batches + 1):
        *rows, share = self_play(networks, random, inputs, output_gradients)
        made.append(share)
        rate = LEARNING_RATE * min(batch / 50, 1 - (batch - 1) / batches)
        for which, rate_scale in ((BIDDING, 0.4), (PLAYING, 1)):
            weights = {layer: networks[layer][which] for layer in LAYERS}
            found = gradients(weights, inputs[which, : rows[which]], output_gradients[which, : rows[which]])
            for layer, gradient in found.items():  # Adam
                first_moment[layer][which] += (gradient - first_moment[layer][which]) * max(0.1, 1 / batch)
                second_moment[layer][which] += (gradient**2 - second_moment[layer][which]) * max(
                    0.005, 1 / batch
                )
                weights[layer] += (
                    rate_scale
                    * rate
                    * first_moment[layer][which]
                    / (np.sqrt(second_moment[layer][which]) + 1e-6)
                )
        if batch % 250 == 0:
            print(
                f"{batch:,} batches, {time.process_time():.0f} s: {np.mean(made[-250:]):.1%} made", flush=True
            )
    return networks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--batches", type=int, default=6_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    networks = train(arguments.batches, arguments.seed)
    save_weights(arguments.out, feature_code, {layer: networks[layer] for layer in LAYERS})


if __name__ == "__main__":
    main()
