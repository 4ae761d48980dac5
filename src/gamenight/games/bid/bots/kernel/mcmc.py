"""Samples deals in proportion to how well they explain the others' bids and plays, by Metropolis MCMC.

A step swaps two cards among the hidden hands and the cards that were never dealt. A seat's moves depend
on its own hand alone, so a swap changes the likelihood of at most two seats.
"""

import numpy as np

from gamenight.bots.arrays import Ints
from gamenight.bots.compiler import compiled
from gamenight.games.bid.bots.kernel.bitboards import SUIT_COUNT, nth, size, whole_suit
from gamenight.games.bid.bots.kernel.network import Network
from gamenight.games.bid.bots.kernel.policy import evaluate_bids, evaluate_cards
from gamenight.games.bid.bots.kernel.position import (
    SEATS,
    Position,
    Positions,
    next_random,
    top_of_run,
    unseen,
)

CHAIN_LENGTH = 32  # deals taken from one chain; different chains are independent
BURN_IN = 5  # deals discarded at the start of a chain
PLAYS_AS_EVIDENCE = 6  # each seat's latest plays that count as evidence

# The opponent model: the policy mixed with random moves, so that no move rules a hand out.
# Fitted by training/bid/fit_opponent_model.py.
BID_NOISE, BID_NOISE_PER_CARD = 0.40, 0.04  # tricks
RANDOM_BID_SHARE, RANDOM_PLAY_SHARE = 0.05, 0.60


@compiled(fastmath=False)
def likelihood(
    history: Positions, moves: Ints, seat: int, hand: int, bidding: Network, playing: Network
) -> float:
    """How likely a seat's moves were, if `hand` is what it has left. `history[i]` came before `moves[i]`."""
    product, plays_seen = 1.0, 0
    for index in range(len(moves) - 1, -1, -1):
        earlier, move = history[index], moves[index]
        if earlier.seat != seat:
            continue
        if earlier.to_bid:
            earlier.hands[seat] = hand
            bids = evaluate_bids(earlier, bidding, BID_NOISE + BID_NOISE_PER_CARD * earlier.tricks_left)
            product *= (1 - RANDOM_BID_SHARE) * bidding.probabilities[move] + RANDOM_BID_SHARE / size(bids)
            continue
        hand |= 1 << move
        plays_seen += 1
        if plays_seen <= PLAYS_AS_EVIDENCE:
            earlier.hands[seat] = hand
            cards = evaluate_cards(earlier, playing)
            product *= (1 - RANDOM_PLAY_SHARE) * playing.probabilities[
                top_of_run(earlier, move)
            ] + RANDOM_PLAY_SHARE / size(cards)
    return product


@compiled(fastmath=False)
def _can_be_dealt(position: Position, room: Ints, cards: int) -> bool:
    """Hall's condition: the seats that can hold only certain suits need no more cards than those have."""
    for choice in range(1 << SUIT_COUNT):
        suits = wanted = 0
        for suit in range(SUIT_COUNT):
            suits |= whole_suit(suit) * (choice >> suit & 1)
        for seat in range(position.players):
            wanted += room[seat] * (cards & ~position.voids[seat] & ~suits == 0)
        if wanted > size(cards & suits):
            return False
    return True


@compiled(fastmath=False)
def _random_card(position: Position, cards: int) -> int:
    return 1 << nth(cards, int(next_random(position) * size(cards)))


@compiled(fastmath=False)
def _random_deal(position: Position, sizes: Ints, hands: Ints) -> None:
    room, cards = sizes.copy(), unseen(position)
    for seat in range(position.players):
        hands[seat], possible = 0, cards & ~position.voids[seat]
        while room[seat] and possible:
            card = _random_card(position, possible)
            possible ^= card
            room[seat] -= 1
            if _can_be_dealt(position, room, cards ^ card):
                hands[seat] |= card
                cards ^= card
            else:
                room[seat] += 1
    hands[position.seat] = cards


@compiled(fastmath=False)
def sample_deals(
    history: Positions, moves: Ints, sizes: Ints, chains: int, bidding: Network, playing: Network
) -> Ints:
    """A row of hands for each deal. `sizes` counts each hidden hand, with 0 for the seat on turn."""
    position = history[len(moves)]
    deals = np.zeros((chains * CHAIN_LENGTH, SEATS), np.int64)
    hands, likelihoods = np.zeros(SEATS, np.int64), np.ones(SEATS)
    undealt, hidden = position.seat, 0  # the known hand's slot holds the cards never dealt
    for seat in range(position.players):
        hidden += sizes[seat]
    for chain in range(chains):
        _random_deal(position, sizes, hands)
        for seat in range(position.players):
            if seat != undealt:
                likelihoods[seat] = likelihood(history, moves, seat, hands[seat], bidding, playing)
        for step in range(-BURN_IN, CHAIN_LENGTH):
            for _ in range(position.players + hidden // 3 if hidden else 0):
                one = (undealt + 1 + int(next_random(position) * (position.players - 1))) % position.players
                elsewhere = unseen(position) & ~hands[one]
                if not hands[one] or not elsewhere:
                    continue
                given, got, other = _random_card(position, hands[one]), _random_card(position, elsewhere), 0
                while not hands[other] & got:
                    other += 1
                if got & position.voids[one] or (other != undealt and given & position.voids[other]):
                    continue
                swap = given | got
                for_one, for_other = likelihood(history, moves, one, hands[one] ^ swap, bidding, playing), 1.0
                if other != undealt:
                    for_other = likelihood(history, moves, other, hands[other] ^ swap, bidding, playing)
                if next_random(position) * likelihoods[one] * likelihoods[other] < for_one * for_other:
                    hands[one] ^= swap
                    hands[other] ^= swap
                    likelihoods[one], likelihoods[other] = for_one, for_other
            if step >= 0:
                for seat in range(position.players):
                    deals[chain * CHAIN_LENGTH + step, seat] = (
                        position.hands[seat] if seat == undealt else hands[seat]
                    )
    return deals
