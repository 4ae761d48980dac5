"""What a player notices, as inputs for a network. Only the hand on turn is ever looked at.

Changing anything here means training the networks again.
"""

from gamenight.bots.bid.kernel.bitboards import SUIT_COUNT, SUIT_SIZE, above, below, lowest, size, whole_suit
from gamenight.bots.bid.kernel.compiling import compiled
from gamenight.bots.bid.kernel.position import Position, beaters, goes_ahead, need, seat_after, unseen

Features = tuple[float, ...]
HAND, TABLE, CARD, AUCTION = 16, 22, 24, 12  # how many features each function gives


@compiled
def _dealt(position: Position) -> float:
    """The share of the unseen cards that are in other hands."""
    return float((position.players - 1) * position.left - position.on_table) / max(1, size(unseen(position)))


@compiled
def _clear_of(cards: int, dealt: float) -> float:
    """Near 1 when these unseen cards are few or unlikely to have been dealt."""
    return 1 / (1 + 0.5 * dealt * size(cards)) ** 2


@compiled
def hand_features(position: Position) -> Features:
    hand, out, dealt = position.hands[position.seat], unseen(position), _dealt(position)
    trumps = whole_suit(position.trump)
    top_trumps = high_trumps = low_trumps = tops = highs = lows = bare_highs = long_highs = 0.0
    rest = hand
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        high, low = _clear_of(out & above(card), dealt), _clear_of(out & below(card), dealt)
        if trumps >> card & 1:
            top_trumps += high**3
            high_trumps += high
            low_trumps += low
        else:
            tops += high**3
            highs += high
            lows += low
            bare_highs += 0.0 if hand & below(card) else high
            long_highs += high * _clear_of(out & (above(card) | below(card)), dealt)
    voids = singles = doubles = 0.0
    for suit in range(SUIT_COUNT):
        if suit != position.trump and out & whole_suit(suit):
            length = size(hand & whole_suit(suit))
            voids += length == 0
            singles += length == 1
            doubles += length == 2
    return (
        position.left / 6,
        1 / position.left,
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


@compiled
def auction_features(position: Position) -> Features:
    hand, trumps = position.hands[position.seat], whole_suit(position.trump)
    earlier = position.players - position.to_bid
    total = highest = zeros = 0
    for seat in range(position.players):
        total += position.bids[seat]
        highest = max(highest, position.bids[seat])
        zeros += position.bids[seat] == 0
    share = position.left / position.players
    surplus = total - earlier * share
    return (
        1.0 * (earlier == 0),
        1.0 * (position.to_bid == 1),
        earlier / position.players,
        share / 2,
        surplus / 2,
        surplus / position.left,
        surplus / position.to_bid / 2,
        highest / 3,
        (zeros - position.to_bid) / 2,
        1.0 * (hand & trumps == 0),
        1.0 * (trumps == 0),
        1.0 * position.restricted,
    )


@compiled
def table_features(position: Position) -> Features:
    wanted, trumps = need(position, position.seat), whole_suit(position.trump)
    to_follow = position.players - 1 - position.on_table
    others_want = hungry = ducking = desperate = trumpless = 0
    seat = position.seat
    for place in range(position.players - 1):
        seat = seat_after(position, seat)
        wants = need(position, seat)
        others_want += max(0, wants)
        trumpless += position.voids[seat] & trumps != 0
        if place < to_follow:
            hungry += wants > 0
            ducking += wants == 0
            desperate += 2 * wants > position.left
    following = position.on_table > 0
    return (
        1.0 * (wanted == 0),
        1.0 * (wanted == 1),
        1.0 * (wanted == 2),
        wanted / 2,
        wanted / position.left,
        1.0 * (wanted == position.left),
        1.0 * (wanted == position.left - 1),
        1.0 * (not following),
        1.0 * (to_follow == 0),
        to_follow / 3,
        hungry / 2,
        ducking / 2,
        desperate / 2,
        max(-3, min(3, others_want + wanted - position.left)) / 2,
        others_want / position.left,
        trumpless / (position.players - 1),
        size(unseen(position) & trumps) * _dealt(position) / 4,
        1.0 * (following and position.led == position.trump),
        1.0 * (following and position.hands[position.seat] & whole_suit(position.led) == 0),
        1.0 * (following and need(position, position.taker) > 0),
        1.0 * (position.left == 2),
        1.0 * (position.hands[position.seat] & trumps == 0),
    )


@compiled
def card_features(position: Position, card: int) -> Features:
    hand, out, dealt = position.hands[position.seat], unseen(position), _dealt(position)
    suit = whole_suit(card // SUIT_SIZE)
    led = whole_suit(position.led) if position.on_table else suit
    is_trump, ahead = card // SUIT_SIZE == position.trump, goes_ahead(position, card)
    high, low = _clear_of(out & above(card), dealt), _clear_of(out & below(card), dealt)
    # How the card stands against those still to play: the ones who want the trick, and the ones who do not.
    stands = stands_if_ducked = 1.0 * ahead
    ruffers = 0
    seat = position.seat
    for _ in range(position.players - 1 - position.on_table if ahead else 0):
        seat = seat_after(position, seat)
        possible, share = out & ~position.voids[seat], 2.0 * dealt / (position.players - 1)
        threats = possible & beaters(position, card)
        void = _clear_of(possible & led, share) ** 2
        covers, ruffs = 1 - _clear_of(threats & led, share / 2), 1 - _clear_of(threats & ~led, share / 2)
        stands *= (1 - covers) * (1 - void * ruffs)
        if need(position, seat):
            stands_if_ducked *= (1 - covers) * (1 - void * ruffs)
        else:
            stands_if_ducked *= 1 - covers * _clear_of(possible & led & ~threats, share)
        ruffers += possible & led == 0 and threats != 0 and need(position, seat) != 0
    mates = hand & suit & ~(1 << card)
    return (
        1.0 * is_trump,
        1.0 * ahead,
        stands,
        stands_if_ducked,
        1.0 * (stands == 1),
        1.0 * ruffers,
        high,
        high**3,
        low,
        high * is_trump,
        1.0 * (is_trump and out & above(card) == 0),
        size(out & above(card)) / 6,
        size(out & below(card)) / 6,
        size(out & above(card)) / max(1, size(out & suit)),
        size(out & suit) * dealt / 4,
        size(mates) / 3,
        1.0 * (mates == 0),
        1.0 * (mates & above(card) == 0),
        1.0 * (mates & below(card) == 0),
        size(mates & below(card)) / 2,
        _clear_of(out & below(lowest(mates)), dealt) if mates else 0.0,
        _clear_of(out & above(_highest(mates)), dealt) if mates else 0.0,
        1.0 * ahead * is_trump,
        _clear_of(out & beaters(position, position.best), dealt) if position.on_table else 0.0,
    )


@compiled
def _highest(cards: int) -> int:
    while cards & (cards - 1):
        cards &= cards - 1
    return lowest(cards)
