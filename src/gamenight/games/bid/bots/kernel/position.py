"""One round of Bid on bitboards. It is a second copy of the rules, so it is tested against the first."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.arrays import Ints, struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.games.bid.bots.kernel.bitboards import SUIT_SIZE, WHOLE_DECK, above, lowest, whole_suit
from gamenight.games.bid.rules.options import BidOptions

SEATS = max(BidOptions.table_sizes)
POSITION = struct_dtype(
    players="i8",
    trump="i8",
    restricted="i8",  # whether the dealer has a barred bid
    tricks_pay="i8",  # whether a seat that must fall short of its bid still gains by a trick
    overtrick_points="i8",  # for each further trick, once a seat has too many
    seat="i8",
    tricks_left="i8",  # tricks, the one on the table included
    to_bid="i8",  # players
    on_table="i8",  # cards; the next three mean nothing while there are none
    led="i8",
    best="i8",
    taker="i8",
    gone="i8",  # played or turned up
    rng_state="i8",  # copies of a position draw the same random numbers
    hands=("i8", SEATS),
    voids=("i8", SEATS),  # whole suits that a seat has shown it lacks
    bids=("i8", SEATS),
    taken=("i8", SEATS),
)
Position = Any  # one POSITION struct, which compiled code passes by reference
Positions = NDArray[np.void]


@compiled(fastmath=False)
def next_random(position: Position) -> float:
    """The next number from 0 up to 1, by Knuth's 64-bit linear congruential generator."""
    position.rng_state = position.rng_state * 6364136223846793005 + 1442695040888963407
    return float((position.rng_state >> 24) & (2**40 - 1)) / 2**40


@compiled(fastmath=False)
def seat_after(position: Position, seat: int) -> int:
    return seat + 1 if seat + 1 < position.players else 0


@compiled(fastmath=False)
def unseen(position: Position) -> int:
    """The cards that the seat on turn has not seen."""
    return int(WHOLE_DECK & ~position.gone & ~position.hands[position.seat])


@compiled(fastmath=False)
def tricks_needed(position: Position, seat: int) -> int:
    """The tricks that a seat still wants. If its bid is lost: all if they score, and none if they cost."""
    wanted: int = position.bids[seat] - position.taken[seat]
    if wanted < 0 and position.overtrick_points:
        return int(position.tricks_left) if position.overtrick_points > 0 else 0
    return int(position.tricks_left) if position.tricks_pay and wanted > position.tricks_left else wanted


@compiled(fastmath=False)
def barred_bid(position: Position) -> int:
    """Less than 0 if every bid is allowed."""
    if position.to_bid != 1 or not position.restricted:
        return -1
    barred: int = position.tricks_left
    for seat in range(position.players):
        barred -= position.bids[seat]
    return barred


@compiled(fastmath=False)
def playable(position: Position) -> int:
    hand: int = position.hands[position.seat]
    following = hand & whole_suit(position.led) if position.on_table else 0
    return following or hand


@compiled(fastmath=False)
def beaters(position: Position, card: int) -> int:
    """The cards that would take a trick away from this one."""
    return above(card) | (0 if card // SUIT_SIZE == position.trump else whole_suit(position.trump))


@compiled(fastmath=False)
def beats_trick(position: Position, card: int) -> bool:
    return not position.on_table or beaters(position, position.best) >> card & 1 == 1


@compiled(fastmath=False)
def top_of_run(position: Position, card: int) -> int:
    """The highest card in hand that is as good as this one, because nothing in play lies between."""
    in_between = above(card) & (unseen(position) | (1 << position.best if position.on_table else 0))
    run = position.hands[position.seat] & above(card) & ((in_between & -in_between) - 1)
    while run:
        card = lowest(run)
        run &= run - 1
    return card


@compiled(fastmath=False)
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
    if beats_trick(position, move):
        position.best, position.taker = move, seat
    position.hands[seat] &= ~(1 << move)
    position.gone |= 1 << move
    position.on_table += 1
    if position.on_table == position.players:
        position.taken[position.taker] += 1
        position.seat, position.on_table = position.taker, 0
        position.tricks_left -= 1


@compiled(fastmath=False)
def fill_history(positions: Positions, moves: Ints) -> None:
    """Fill in the position after each move, from the first position."""
    for index in range(len(moves)):
        positions[index + 1] = positions[index]
        make_move(positions[index + 1], moves[index])
