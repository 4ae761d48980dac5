"""Deals that fit what a seat has seen, each about as often as the others' bids and plays make it likely.

A Metropolis walk swaps cards between the hidden hands and the cards that were never dealt. Every seat's
moves depend on its own hand alone, so a swap needs only two seats judged again.
"""

import numpy as np

from gamenight.bots.bid.kernel.bitboards import SUIT_COUNT, nth, size, whole_suit
from gamenight.bots.bid.kernel.compiling import compiled
from gamenight.bots.bid.kernel.instinct import weigh_bids, weigh_cards
from gamenight.bots.bid.kernel.network import Network
from gamenight.bots.bid.kernel.position import (
    SEATS,
    Integers,
    Position,
    Positions,
    chance,
    top_of_run,
    unseen,
)

WALK = 32  # deals taken from one walk; different walks are independent
SETTLING = 5  # deals thrown away at the start of a walk
RECALLED = 6  # each seat's latest plays that count as evidence

# Other players are not copies of the instinct, so no move rules a hand out. From benchmarks/bid_fit.py.
BID_DOUBT, BID_DOUBT_PER_CARD = 0.40, 0.04  # tricks
WILD_BIDS, WILD_PLAYS = 0.05, 0.60


@compiled
def likelihood(
    past: Positions, moves: Integers, seat: int, hand: int, bidding: Network, playing: Network
) -> float:
    """How likely a seat's moves were, if `hand` is what it has left. `past[i]` came before `moves[i]`."""
    likely, recalled = 1.0, 0
    for index in range(len(moves) - 1, -1, -1):
        then, move = past[index], moves[index]
        if then.seat != seat:
            continue
        if then.to_bid:
            then.hands[seat] = hand
            bids = weigh_bids(then, bidding, BID_DOUBT + BID_DOUBT_PER_CARD * then.left)
            likely *= (1 - WILD_BIDS) * bidding.odds[move] + WILD_BIDS / size(bids)
            continue
        hand |= 1 << move
        recalled += 1
        if recalled <= RECALLED:
            then.hands[seat] = hand
            cards = weigh_cards(then, playing)
            likely *= (1 - WILD_PLAYS) * playing.odds[top_of_run(then, move)] + WILD_PLAYS / size(cards)
    return likely


@compiled
def _can_be_dealt(now: Position, room: Integers, cards: int) -> bool:
    """Hall's condition: the seats that can hold only certain suits need no more cards than those have."""
    for choice in range(1 << SUIT_COUNT):
        suits = wanted = 0
        for suit in range(SUIT_COUNT):
            suits |= whole_suit(suit) * (choice >> suit & 1)
        for seat in range(now.players):
            wanted += room[seat] * (cards & ~now.voids[seat] & ~suits == 0)
        if wanted > size(cards & suits):
            return False
    return True


@compiled
def _any_card(now: Position, cards: int) -> int:
    return 1 << nth(cards, int(chance(now) * size(cards)))


@compiled
def _deal_afresh(now: Position, sizes: Integers, hands: Integers) -> None:
    room, cards = sizes.copy(), unseen(now)
    for seat in range(now.players):
        hands[seat], possible = 0, cards & ~now.voids[seat]
        while room[seat] and possible:
            card = _any_card(now, possible)
            possible ^= card
            room[seat] -= 1
            if _can_be_dealt(now, room, cards ^ card):
                hands[seat] |= card
                cards ^= card
            else:
                room[seat] += 1
    hands[now.seat] = cards


@compiled
def likely_deals(
    past: Positions, moves: Integers, sizes: Integers, walks: int, bidding: Network, playing: Network
) -> Integers:
    """A row of hands for each deal. `sizes` counts each hidden hand, with 0 for the seat on turn."""
    now = past[len(moves)]
    deals = np.zeros((walks * WALK, SEATS), np.int64)
    hands, likely = np.zeros(SEATS, np.int64), np.ones(SEATS)
    stock, hidden = now.seat, 0  # in a walk, the one known hand's place holds the cards never dealt
    for seat in range(now.players):
        hidden += sizes[seat]
    for walk in range(walks):
        _deal_afresh(now, sizes, hands)
        for seat in range(now.players):
            if seat != stock:
                likely[seat] = likelihood(past, moves, seat, hands[seat], bidding, playing)
        for step in range(-SETTLING, WALK):
            for _ in range(now.players + hidden // 3 if hidden else 0):
                one = (stock + 1 + int(chance(now) * (now.players - 1))) % now.players
                elsewhere = unseen(now) & ~hands[one]
                if not hands[one] or not elsewhere:
                    continue
                given, got, other = _any_card(now, hands[one]), _any_card(now, elsewhere), 0
                while not hands[other] & got:
                    other += 1
                if got & now.voids[one] or (other != stock and given & now.voids[other]):
                    continue
                swap = given | got
                for_one, for_other = likelihood(past, moves, one, hands[one] ^ swap, bidding, playing), 1.0
                if other != stock:
                    for_other = likelihood(past, moves, other, hands[other] ^ swap, bidding, playing)
                if chance(now) * likely[one] * likely[other] < for_one * for_other:
                    hands[one] ^= swap
                    hands[other] ^= swap
                    likely[one], likely[other] = for_one, for_other
            if step >= 0:
                for seat in range(now.players):
                    deals[walk * WALK + step, seat] = now.hands[seat] if seat == stock else hands[seat]
    return deals
