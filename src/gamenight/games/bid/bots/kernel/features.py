"""The policy networks' inputs. They read only the hand of the seat on turn, and what is public.

Changing anything here means training the networks again.
"""

from gamenight.bots.compiler import compiled
from gamenight.games.bid.bots.kernel.bitboards import (
    SUIT_COUNT,
    SUIT_SIZE,
    above,
    below,
    lowest,
    size,
    whole_suit,
)
from gamenight.games.bid.bots.kernel.position import (
    Position,
    beaters,
    beats_trick,
    seat_after,
    tricks_needed,
    unseen,
)

Features = tuple[float, ...]
HAND_FEATURES = 16
TABLE_FEATURES = 22
CARD_FEATURES = 24
AUCTION_FEATURES = 12


@compiled(fastmath=False)
def _dealt_share(position: Position) -> float:
    """The share of the unseen cards that are in other hands."""
    return float((position.players - 1) * position.tricks_left - position.on_table) / max(
        1, size(unseen(position))
    )


@compiled(fastmath=False)
def _chance_none_held(cards: int, dealt: float) -> float:
    """Near 1 when these unseen cards are few or unlikely to have been dealt."""
    return 1 / (1 + 0.5 * dealt * size(cards)) ** 2


@compiled(fastmath=False)
def hand_features(position: Position) -> Features:
    hand, unseen_cards, dealt = position.hands[position.seat], unseen(position), _dealt_share(position)
    trumps = whole_suit(position.trump)
    top_trumps = high_trumps = low_trumps = tops = highs = lows = bare_highs = long_highs = 0.0
    rest = hand
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        high = _chance_none_held(unseen_cards & above(card), dealt)
        low = _chance_none_held(unseen_cards & below(card), dealt)
        if trumps >> card & 1:
            top_trumps += high**3
            high_trumps += high
            low_trumps += low
        else:
            tops += high**3
            highs += high
            lows += low
            bare_highs += 0.0 if hand & below(card) else high
            long_highs += high * _chance_none_held(unseen_cards & (above(card) | below(card)), dealt)
    voids = singles = doubles = 0.0
    for suit in range(SUIT_COUNT):
        if suit != position.trump and unseen_cards & whole_suit(suit):
            length = size(hand & whole_suit(suit))
            voids += length == 0
            singles += length == 1
            doubles += length == 2
    return (
        position.tricks_left / 6,
        1 / position.tricks_left,
        position.players / 4 - 1,
        dealt,
        size(hand & trumps) / 2,
        top_trumps,
        high_trumps,
        low_trumps,
        tops,
        highs / 2,
        lows / 2,
        bare_highs,
        long_highs * 2,
        voids / 2,
        singles / 2,
        doubles / 2,
    )


@compiled(fastmath=False)
def auction_features(position: Position) -> Features:
    hand, trumps = position.hands[position.seat], whole_suit(position.trump)
    earlier = position.players - position.to_bid
    total = highest = zeros = 0
    for seat in range(position.players):
        total += position.bids[seat]
        highest = max(highest, position.bids[seat])
        zeros += position.bids[seat] == 0
    share = position.tricks_left / position.players
    surplus = total - earlier * share
    return (
        1.0 * (earlier == 0),
        1.0 * (position.to_bid == 1),
        earlier / position.players,
        share / 2,
        surplus / 2,
        surplus / position.tricks_left,
        surplus / position.to_bid / 2,
        highest / 3,
        (zeros - position.to_bid) / 2,
        1.0 * (hand & trumps == 0),
        1.0 * (trumps == 0),
        1.0 * position.restricted,
    )


@compiled(fastmath=False)
def table_features(position: Position) -> Features:
    wanted, trumps = tricks_needed(position, position.seat), whole_suit(position.trump)
    to_follow = position.players - 1 - position.on_table
    others_want = wanting = ducking = wanting_most = trumpless = 0
    seat = position.seat
    for place in range(position.players - 1):
        seat = seat_after(position, seat)
        wants = tricks_needed(position, seat)
        others_want += max(0, wants)
        trumpless += position.voids[seat] & trumps != 0
        if place < to_follow:
            wanting += wants > 0
            ducking += wants == 0
            wanting_most += 2 * wants > position.tricks_left
    following = position.on_table > 0
    return (
        1.0 * (wanted == 0),
        1.0 * (wanted == 1),
        1.0 * (wanted == 2),
        wanted / 2,
        wanted / position.tricks_left,
        1.0 * (wanted == position.tricks_left),
        1.0 * (wanted == position.tricks_left - 1),
        1.0 * (not following),
        1.0 * (to_follow == 0),
        to_follow / 3,
        wanting / 2,
        ducking / 2,
        wanting_most / 2,
        max(-3, min(3, others_want + wanted - position.tricks_left)) / 2,
        others_want / position.tricks_left,
        trumpless / (position.players - 1),
        size(unseen(position) & trumps) * _dealt_share(position) / 4,
        1.0 * (following and position.led == position.trump),
        1.0 * (following and position.hands[position.seat] & whole_suit(position.led) == 0),
        1.0 * (following and tricks_needed(position, position.taker) > 0),
        1.0 * (position.tricks_left == 2),
        1.0 * (position.hands[position.seat] & trumps == 0),
    )


@compiled(fastmath=False)
def card_features(position: Position, card: int) -> Features:
    hand, unseen_cards, dealt = position.hands[position.seat], unseen(position), _dealt_share(position)
    suit = whole_suit(card // SUIT_SIZE)
    led = whole_suit(position.led) if position.on_table else suit
    is_trump, ahead = card // SUIT_SIZE == position.trump, beats_trick(position, card)
    high = _chance_none_held(unseen_cards & above(card), dealt)
    low = _chance_none_held(unseen_cards & below(card), dealt)
    # The chance that the card holds the trick: if all try to beat it, and if those who need no trick duck.
    holds = holds_if_ducked = 1.0 * ahead
    ruffers = 0
    seat = position.seat
    for _ in range(position.players - 1 - position.on_table if ahead else 0):
        seat = seat_after(position, seat)
        possible, share = unseen_cards & ~position.voids[seat], 2.0 * dealt / (position.players - 1)
        threats = possible & beaters(position, card)
        void = _chance_none_held(possible & led, share) ** 2
        covers = 1 - _chance_none_held(threats & led, share / 2)
        ruffs = 1 - _chance_none_held(threats & ~led, share / 2)
        holds *= (1 - covers) * (1 - void * ruffs)
        if tricks_needed(position, seat):
            holds_if_ducked *= (1 - covers) * (1 - void * ruffs)
        else:
            holds_if_ducked *= 1 - covers * _chance_none_held(possible & led & ~threats, share)
        ruffers += possible & led == 0 and threats != 0 and tricks_needed(position, seat) != 0
    same_suit = hand & suit & ~(1 << card)
    return (
        1.0 * is_trump,
        1.0 * ahead,
        holds,
        holds_if_ducked,
        1.0 * (holds == 1),
        1.0 * ruffers,
        high,
        high**3,
        low,
        high * is_trump,
        1.0 * (is_trump and unseen_cards & above(card) == 0),
        size(unseen_cards & above(card)) / 6,
        size(unseen_cards & below(card)) / 6,
        size(unseen_cards & above(card)) / max(1, size(unseen_cards & suit)),
        size(unseen_cards & suit) * dealt / 4,
        size(same_suit) / 3,
        1.0 * (same_suit == 0),
        1.0 * (same_suit & above(card) == 0),
        1.0 * (same_suit & below(card) == 0),
        size(same_suit & below(card)) / 2,
        _chance_none_held(unseen_cards & below(lowest(same_suit)), dealt) if same_suit else 0.0,
        _chance_none_held(unseen_cards & above(_highest(same_suit)), dealt) if same_suit else 0.0,
        1.0 * ahead * is_trump,
        _chance_none_held(unseen_cards & beaters(position, position.best), dealt)
        if position.on_table
        else 0.0,
    )


@compiled(fastmath=False)
def _highest(cards: int) -> int:
    while cards & (cards - 1):
        cards &= cards - 1
    return lowest(cards)
