"""One round of Bid on bitboards. It is a second copy of the rules, so it is tested against the first."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.bid.kernel.bitboards import SUIT_SIZE, WHOLE_DECK, above, lowest, whole_suit
from gamenight.bots.bid.kernel.compiling import compiled
from gamenight.games.bid.options import BidOptions

SEATS = max(BidOptions.table_sizes)
POSITION = np.dtype(
    [
        ("players", np.int64),
        ("trump", np.int64),
        ("restricted", np.int64),  # whether the dealer has a barred bid
        ("tricks_pay", np.int64),  # whether tricks score when the bid is missed
        ("seat", np.int64),
        ("left", np.int64),  # tricks, the one on the table included
        ("to_bid", np.int64),  # players
        ("on_table", np.int64),  # cards; the next three mean nothing while there are none
        ("led", np.int64),
        ("best", np.int64),
        ("taker", np.int64),
        ("gone", np.int64),  # played or turned up
        ("luck", np.int64),  # the random state, so that copies of a position share their luck
        ("hands", np.int64, SEATS),
        ("voids", np.int64, SEATS),  # whole suits that a seat has shown it lacks
        ("bids", np.int64, SEATS),
        ("taken", np.int64, SEATS),
    ],
    align=True,
)
Position = Any  # one record of POSITION, which compiled code passes by reference
Positions = NDArray[np.void]
Integers = NDArray[np.int64]


@compiled
def chance(position: Position) -> float:
    """The next number from 0 up to 1, by Knuth's 64-bit linear congruential generator."""
    position.luck = position.luck * 6364136223846793005 + 1442695040888963407
    return float((position.luck >> 24) & (2**40 - 1)) / 2**40


@compiled
def seat_after(position: Position, seat: int) -> int:
    return seat + 1 if seat + 1 < position.players else 0


@compiled
def unseen(position: Position) -> int:
    """By the seat on turn."""
    return int(WHOLE_DECK & ~position.gone & ~position.hands[position.seat])


@compiled
def need(position: Position, seat: int) -> int:
    """The tricks that a seat still wants. Once its bid is gone that is all of them, if they score."""
    wanted: int = position.bids[seat] - position.taken[seat]
    return int(position.left) if position.tricks_pay and not 0 <= wanted <= position.left else wanted


@compiled
def barred_bid(position: Position) -> int:
    """Less than 0 if every bid is allowed."""
    if position.to_bid != 1 or not position.restricted:
        return -1
    barred: int = position.left
    for seat in range(position.players):
        barred -= position.bids[seat]
    return barred


@compiled
def playable(position: Position) -> int:
    hand: int = position.hands[position.seat]
    following = hand & whole_suit(position.led) if position.on_table else 0
    return following or hand


@compiled
def beaters(position: Position, card: int) -> int:
    """The cards that would take a trick away from this one."""
    return above(card) | (0 if card // SUIT_SIZE == position.trump else whole_suit(position.trump))


@compiled
def goes_ahead(position: Position, card: int) -> bool:
    return not position.on_table or beaters(position, position.best) >> card & 1 == 1


@compiled
def top_of_run(position: Position, card: int) -> int:
    """The highest card in hand that is as good as this one, because nothing in play lies between."""
    rivals = above(card) & (unseen(position) | (1 << position.best if position.on_table else 0))
    run = position.hands[position.seat] & above(card) & ((rivals & -rivals) - 1)
    while run:
        card = lowest(run)
        run &= run - 1
    return card


@compiled
def make_move(position: Position, move: int) -> None:
    """A bid while there are bids to come, and then a card."""
    seat = position.seat
    position.seat = seat_after(position, seat)
    if position.to_bid:
        position.bids[seat] = move
        position.to_bid -= 1
        return
    if not position.on_table:
        position.led = move // SUIT_SIZE
    elif move // SUIT_SIZE != position.led:
        position.voids[seat] |= whole_suit(position.led)
    if goes_ahead(position, move):
        position.best, position.taker = move, seat
    position.hands[seat] &= ~(1 << move)
    position.gone |= 1 << move
    position.on_table += 1
    if position.on_table == position.players:
        position.taken[position.taker] += 1
        position.seat, position.on_table = position.taker, 0
        position.left -= 1


@compiled
def retrace(positions: Positions, moves: Integers) -> None:
    """Fill in the position after each move, from the first position."""
    for index in range(len(moves)):
        positions[index + 1] = positions[index]
        make_move(positions[index + 1], moves[index])
