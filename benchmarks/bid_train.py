"""Train the Bid expert's instinct by self-play, from random weights.

    python benchmarks/bid_train.py

At sampled decisions every choice is played out to the end of the round, and the networks are nudged toward
the choices that scored: a policy gradient over all actions. Tables have 2 to 8 players and up to 26 cards.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numba import njit

from gamenight.bots.bid.kernel.bitboards import NO_TRUMP, SUIT_SIZE, lowest, size
from gamenight.bots.bid.kernel.features import (
    AUCTION,
    HAND,
    auction_features,
    card_features,
    hand_features,
    table_features,
)
from gamenight.bots.bid.kernel.instinct import BID_SPREAD, choose, finish_round, weigh_bids, weigh_cards
from gamenight.bots.bid.kernel.network import (
    BIDDING,
    INPUTS,
    LAYERS,
    NETWORK,
    PLAYING,
    TRAINED,
    Networks,
)
from gamenight.bots.bid.kernel.position import POSITION, Position, Positions, make_move, need
from gamenight.bots.bid.kernel.vectors import Floats
from gamenight.games.bid.options import BidOptions
from gamenight.games.bid.scoring import points_for
from gamenight.games.cards import DECK

CARDS = len(DECK)
TABLE_SIZES = np.array([2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 7, 8])
MADE = np.array([points_for(BidOptions(), bid, bid) for bid in range(CARDS)]) / points_for(BidOptions(), 1, 1)
ROWS = 6_000  # card choices in a batch
STUDIED = 3  # with more cards in hand than this, only some decisions are played out
ENTROPY = 0.012  # keeps nearly equal cards nearly equally likely, which inference relies on
RATE = 0.006

Weights = dict[str, Floats]


@njit
def deal(position: Position, random: np.random.Generator) -> None:
    players = TABLE_SIZES[int(random.random() * len(TABLE_SIZES))]
    most = CARDS // players if random.random() < 0.08 else min(10, CARDS // players)
    position.players = position.to_bid = players
    position.left = 1 + int(random.random() * most)
    position.restricted = random.random() < 0.9
    position.luck = int(random.random() * 2**53)
    deck = np.argsort(random.random(CARDS))
    dealt = players * position.left
    for place in range(dealt):
        position.hands[place % players] |= 1 << deck[place]
    position.trump = deck[dealt] // SUIT_SIZE if dealt < CARDS else NO_TRUMP
    position.gone = 1 << deck[dealt] if dealt < CARDS else 0


@njit
def reward(positions: Positions, networks: Networks, move: int) -> float:
    positions[1] = positions[0]
    trial, seat = positions[1], positions[0].seat
    make_move(trial, move)
    finish_round(trial, networks[BIDDING], networks[PLAYING], seat)
    return MADE[trial.bids[seat]] if need(trial, seat) == 0 else 0.0


@njit
def study_bid(positions: Positions, networks: Networks, inputs: Floats) -> float:
    """Fill in the inputs, and say how the reward grows with the network's output."""
    position, network = positions[0], networks[BIDDING]
    bids = weigh_bids(position, network, BID_SPREAD)
    odds = network.odds.copy()
    for column, value in enumerate(hand_features(position)):
        inputs[column] = value
    inputs[HAND:] = 0
    for column, value in enumerate(auction_features(position)):
        inputs[INPUTS - AUCTION + column] = value
    total = mean_bid = mean_reward = mean_product = 0.0
    for bid in range(position.left + 1):
        if bids >> bid & 1 and odds[bid] > 0.002:
            earned = reward(positions, networks, bid)
            total += odds[bid]
            mean_bid += odds[bid] * bid
            mean_reward += odds[bid] * earned
            mean_product += odds[bid] * bid * earned
    # Bidding below 0 is no different from bidding 0, so nothing else would stop a drift that way.
    pull = 0.002 * (odds[0] > 0.998) - 0.002 * (odds[position.left] > 0.998)
    return (mean_product / total - mean_bid * mean_reward / total**2) / BID_SPREAD**2 + pull


@njit
def study_cards(positions: Positions, networks: Networks, inputs: Floats, slopes: Floats) -> int:
    """Fill in a row of inputs and a slope for each card, and count them."""
    position, network = positions[0], networks[PLAYING]
    cards = weigh_cards(position, network)
    rows, odds = size(cards), network.odds.copy()
    if rows == 1:
        return 0
    shared, mean, rest = hand_features(position) + table_features(position), 0.0, cards
    for row in range(rows):
        card = lowest(rest)
        rest &= rest - 1
        for column, value in enumerate(shared + card_features(position, card)):
            inputs[row, column] = value
        slopes[row] = reward(positions, networks, card) - ENTROPY * np.log(odds[card] + 1e-9)
        mean += odds[card] * slopes[row]
    for row in range(rows):
        slopes[row] = odds[lowest(cards)] * (slopes[row] - mean)
        cards &= cards - 1
    return rows


@njit
def self_play(
    networks: Networks, random: np.random.Generator, inputs: Floats, slopes: Floats
) -> tuple[int, int, float]:
    """Fill a batch. The answer is each network's count of rows, and the share of bids that were made."""
    bid_rows = card_rows = made = bids = 0
    while card_rows < ROWS:
        positions = np.zeros(2, POSITION)
        position = positions[0]
        deal(position, random)
        while position.left:
            if position.to_bid:
                slopes[BIDDING, bid_rows] = study_bid(positions, networks, inputs[BIDDING, bid_rows])
                bid_rows += 1
            elif (
                0 <= need(position, position.seat) <= position.left
                and random.random() * position.left < STUDIED
            ):
                rest = slice(card_rows, None)
                card_rows += study_cards(positions, networks, inputs[PLAYING, rest], slopes[PLAYING, rest])
            make_move(position, choose(position, networks[BIDDING], networks[PLAYING], False))
        for seat in range(position.players):
            made += need(position, seat) == 0
        bids += position.players
    return bid_rows, card_rows, made / bids


def gradients(weights: Weights, inputs: Floats, slopes: Floats) -> Weights:
    inner = np.maximum(inputs @ weights["first"] + weights["first_bias"], 0)
    outer = np.maximum(inner @ weights["second"] + weights["second_bias"], 0)
    at_outer = np.outer(slopes, weights["last"]) * (outer > 0)
    at_inner = at_outer @ weights["second"].T * (inner > 0)
    return {
        "first": inputs.T @ at_inner,
        "first_bias": at_inner.sum(axis=0),
        "second": inner.T @ at_outer,
        "second_bias": at_outer.sum(axis=0),
        "last": slopes @ outer,
    }


def train(batches: int, seed: int) -> Networks:
    random = np.random.default_rng(seed)
    networks, drift, energy = (np.zeros(2, NETWORK) for _ in range(3))
    for layer, scale in {"first": 0.15, "second": 0.2, "last": 0.02}.items():
        networks[layer] = random.normal(0, scale, networks[layer].shape)
    inputs, slopes = np.zeros((2, 2 * ROWS, INPUTS), np.float32), np.zeros((2, 2 * ROWS), np.float32)
    made = []
    for batch in range(1, batches + 1):
        *rows, share = self_play(networks, random, inputs, slopes)
        made.append(share)
        rate = RATE * min(batch / 50, 1 - (batch - 1) / batches)
        for which, pace in ((BIDDING, 0.4), (PLAYING, 1)):
            weights = {layer: networks[layer][which] for layer in LAYERS}
            found = gradients(weights, inputs[which, : rows[which]], slopes[which, : rows[which]])
            for layer, gradient in found.items():  # Adam
                drift[layer][which] += (gradient - drift[layer][which]) * max(0.1, 1 / batch)
                energy[layer][which] += (gradient**2 - energy[layer][which]) * max(0.005, 1 / batch)
                weights[layer] += pace * rate * drift[layer][which] / (np.sqrt(energy[layer][which]) + 1e-6)
        if batch % 250 == 0:
            print(
                f"{batch:,} batches, {time.process_time():.0f} s: {np.mean(made[-250:]):.1%} made", flush=True
            )
    return networks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--batches", type=int, default=6_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=TRAINED)
    arguments = parser.parse_args()
    networks = train(arguments.batches, arguments.seed)
    np.savez(arguments.out, **{layer: networks[layer] for layer in LAYERS})


if __name__ == "__main__":
    main()
