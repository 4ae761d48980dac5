"""A compiled round of Hand and Foot for self-play."""

from typing import Annotated, Any

import numba
import numpy as np

from gamenight.bots.arrays import struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.position import (
    BLACK_THREE,
    JOKER,
    KINDS,
    MAX_AGE,
    POINTS,
    POSITION,
    RANKS,
    RED_THREE,
    SEATS,
    TWO,
)
from gamenight.games.hand_and_foot.bots.kernel.turn import meld_after
from gamenight.games.hand_and_foot.rules.melds import BOOK, TOP_SEVEN

MAX_CARDS = 12 * 54
# Ways to take the pile, as the naturals and wilds that go down with its top card.
TAKES = ((2, 0), (0, 0), (1, 1))

SIMULATED_ROUND = struct_dtype(
    position=POSITION,
    hands=("i4", (SEATS, KINDS)),
    feet=("i4", (SEATS, KINDS)),
    stock=("i1", MAX_CARDS),  # from the bottom, like the pile
    pile=("i1", MAX_CARDS),
    pile_size="i4",
    red_threes=("i4", SEATS),  # for each team
    draws=("i4", SEATS),
    waits=("i4", SEATS),  # turns that began in a Hand after the team had its books
    turns="i4",
    took_pile="?",  # in the latest turn
    over="?",
    went_out="i4",  # the team, or -1
)
SimulatedRound = Annotated[Any, SIMULATED_ROUND]
# The round in play, and then a copy to go back to.
SimulatedRounds = Annotated[Any, numba.from_dtype(SIMULATED_ROUND)[::1]]


@compiled(fastmath=True, eager=True)
def load_hand(table: SimulatedRound) -> None:
    """Copy the hand of the seat on turn into the position."""
    position = table.position
    for kind in range(KINDS):
        position.hand[kind] = table.hands[position.seat, kind]


@compiled(fastmath=True, eager=True)
def shuffle_stock(table: SimulatedRound) -> None:
    for index in range(table.position.stock - 1, 0, -1):
        other = int(np.random.random() * (index + 1))
        table.stock[index], table.stock[other] = table.stock[other], table.stock[index]


@compiled(fastmath=True, eager=True)
def _restock(table: SimulatedRound) -> None:
    position = table.position
    if not position.reshuffle or table.pile_size < 2:
        table.over = True
        return
    position.stock = table.pile_size - 1
    for index in range(position.stock):
        kind = table.stock[index] = table.pile[index]
        position.pile[kind] -= 1
        position.hidden[kind] += 1
    table.pile[0], table.pile_size = table.pile[position.stock], 1
    shuffle_stock(table)


@compiled(fastmath=True, eager=True)
def _draw_cards(table: SimulatedRound, owed: int) -> None:
    """Draw these, and one more for each red 3 in hand."""
    position = table.position
    seat = position.seat
    while not table.over:
        reds, table.hands[seat, RED_THREE] = table.hands[seat, RED_THREE], 0
        table.red_threes[seat % position.teams] += reds
        position.hidden[RED_THREE] -= reds
        position.hand_sizes[seat] -= reds
        owed += reds
        if owed == 0:
            break
        if position.stock == 0:
            _restock(table)
            continue
        position.stock -= 1
        table.hands[seat, table.stock[position.stock]] += 1
        position.hand_sizes[seat] += 1
        owed -= 1
    load_hand(table)


@compiled(fastmath=True, eager=True)
def pick_up_foot(table: SimulatedRound) -> None:
    """If the Hand is gone."""
    position = table.position
    seat = position.seat
    if position.hand_sizes[seat] == 0 and not table.over:
        for kind in range(KINDS):
            table.hands[seat, kind], table.feet[seat, kind] = table.feet[seat, kind], 0
            position.since_discarded[seat, kind] = position.since_passed[seat, kind] = MAX_AGE
            position.last_melded[seat, kind] = 0
        position.in_foot[seat], position.hand_sizes[seat] = True, position.foot_size
        position.turns_held[seat] = 0
    _draw_cards(table, 0)


@compiled(fastmath=True, eager=True)
def fill_stock(table: SimulatedRound) -> None:
    """Put every card in the stock, shuffled."""
    position = table.position
    for kind in range(KINDS):
        for _ in range(position.hidden[kind]):
            table.stock[position.stock] = kind
            position.stock += 1
    shuffle_stock(table)


@compiled(fastmath=True, eager=True)
def deal(table: SimulatedRound, hand_size: int) -> None:
    position = table.position
    table.went_out = -1
    for seat in range(position.players):
        position.hand_sizes[seat] = hand_size
        for index in range(hand_size + position.foot_size):
            position.stock -= 1
            (table.hands if index < hand_size else table.feet)[seat, table.stock[position.stock]] += 1
    for _ in range(position.players):
        _draw_cards(table, 0)
        position.seat = (position.seat + 1) % position.players
    load_hand(table)


@compiled(fastmath=True, eager=True)
def draw(table: SimulatedRound) -> None:
    position = table.position
    if table.pile_size:
        for kind in range(KINDS):
            position.since_passed[position.seat, kind] = min(
                MAX_AGE, position.since_passed[position.seat, kind] + 1
            )
        position.since_passed[position.seat, table.pile[table.pile_size - 1]] = 0
    table.draws[position.seat % position.teams] += 1
    table.took_pile = False
    _draw_cards(table, 2)


@compiled(fastmath=True, eager=True)
def _remove_cards(table: SimulatedRound, kind: int, cards: int) -> None:
    position = table.position
    seat = position.seat
    # Of cards alike, the ones that were seen go first. At a real table their suits may tell otherwise.
    shown = min(cards, position.known[seat, kind])
    position.known[seat, kind] -= shown
    position.hidden[kind] -= cards - shown
    position.hand[kind] -= cards
    table.hands[seat, kind] -= cards
    position.hand_sizes[seat] -= cards


@compiled(fastmath=True, eager=True)
def _spend(table: SimulatedRound, rank: int, naturals: int, wilds: int) -> None:
    position = table.position
    jokers = min(wilds, position.hand[JOKER])
    for kind, cards in ((rank, naturals), (JOKER, jokers), (TWO, wilds - jokers)):
        _remove_cards(table, kind, cards)
        position.last_melded[position.seat, kind] += cards
        position.melded[position.seat % position.teams] += cards * POINTS[kind]


@compiled(fastmath=True, eager=True)
def lay(table: SimulatedRound, rank: int, naturals: int, wilds: int) -> None:
    position = table.position
    team = position.seat % position.teams
    length, wild_count, clean, dirty = meld_after(position, team, rank, naturals, wilds)
    position.lengths[team, rank], position.wilds[team, rank] = length, wild_count
    position.clean[team] += clean
    position.dirty[team] += dirty
    position.has_book[team, rank] |= clean + dirty > 0
    _spend(table, rank, naturals, wilds)


@compiled(fastmath=True, eager=True)
def _begin_turn(table: SimulatedRound) -> None:
    position = table.position
    seat, team = position.seat, position.seat % position.teams
    for kind in range(KINDS):
        position.last_melded[seat, kind] = 0
    if position.stock == 0:
        _restock(table)
    pick_up_foot(table)
    has_books = position.clean[team] >= position.clean_books and position.dirty[team] >= position.dirty_books
    table.waits[team] += has_books and position.melded[team] > 0 and not position.in_foot[seat]


@compiled(fastmath=True, eager=True)
def discard(table: SimulatedRound, kind: int) -> None:
    position = table.position
    seat = position.seat
    kind = JOKER if kind == TWO and position.hand[TWO] == 0 else kind
    _remove_cards(table, kind, 1)
    table.pile[table.pile_size] = kind
    table.pile_size += 1
    position.pile[kind] += 1
    for other in range(KINDS):
        position.since_discarded[seat, other] = min(MAX_AGE, position.since_discarded[seat, other] + 1)
    position.since_discarded[seat, kind] = 0
    position.turns_held[seat] = min(MAX_AGE, position.turns_held[seat] + 1)
    table.turns += 1
    if position.in_foot[seat] and position.hand_sizes[seat] == 0:
        table.over, table.went_out = True, seat % position.teams
        return
    position.seat = (seat + 1) % position.players
    _begin_turn(table)


@compiled(fastmath=True, eager=True)
def _too_few_cards(table: SimulatedRound, left: int, clean: int, dirty: int) -> bool:
    """Whether a Foot may not come down to this many cards, with these books added."""
    position = table.position
    team = position.seat % position.teams
    if left > 1 or not position.in_foot[position.seat]:
        return False
    for seat in range(position.players):
        if not position.in_foot[seat] and (position.whole_table or seat % position.teams == team):
            return True
    return (
        left == 0
        or position.clean[team] + clean < position.clean_books
        or position.dirty[team] + dirty < position.dirty_books
    )


@compiled(fastmath=True, eager=True)
def try_lay(table: SimulatedRound, rank: int, naturals: int, wilds: int) -> bool:
    position = table.position
    if naturals > position.hand[rank] or wilds > position.hand[TWO] + position.hand[JOKER]:
        return False
    length, _, clean, dirty = meld_after(position, position.seat % position.teams, rank, naturals, wilds)
    if length < 0 or _too_few_cards(
        table, position.hand_sizes[position.seat] - naturals - wilds, clean, dirty
    ):
        return False
    lay(table, rank, naturals, wilds)
    return True


@compiled(fastmath=True, eager=True)
def lay_naturals(table: SimulatedRound, keeps_pairs: bool) -> None:
    position = table.position
    for rank in range(RANKS):
        naturals, length = position.hand[rank], position.lengths[position.seat % position.teams, rank]
        if keeps_pairs and naturals == 2 and length + naturals < BOOK:
            continue
        while naturals and not try_lay(table, rank, naturals, 0):
            naturals -= 1


@compiled(fastmath=True, eager=True)
def rank_to_keep_clean(table: SimulatedRound) -> int:
    position = table.position
    team, best_rank, longest = position.seat % position.teams, -1, 0
    if position.clean[team] < position.clean_books:
        for rank in range(RANKS):
            if position.wilds[team, rank] == 0 and position.lengths[team, rank] > longest:
                best_rank, longest = rank, position.lengths[team, rank]
    return best_rank


@compiled(fastmath=True, eager=True)
def lay_one_wild(table: SimulatedRound, spared: int, melds_first: bool) -> bool:
    position = table.position
    team = position.seat % position.teams
    if position.hand[TWO] + position.hand[JOKER] == 0:
        return False
    for attempt in range(2):
        if attempt == melds_first:
            for rank in range(RANKS - 1, -1, -1):
                if position.lengths[team, rank] == 0 and try_lay(table, rank, 2, 1):
                    return True
            continue
        for clean in range(2):
            for length in range(BOOK - 1, 2, -1):
                for rank in range(RANKS):
                    fits = (
                        position.lengths[team, rank] == length and (position.wilds[team, rank] == 0) == clean
                    )
                    if fits and rank != spared and try_lay(table, rank, 0, 1):
                        return True
    return False


@compiled(fastmath=True, eager=True)
def open_melds(table: SimulatedRound) -> bool:
    """Lay the minimum. After False the round is half changed, and must be restored."""
    position = table.position
    lay_naturals(table, False)
    while position.melded[position.seat % position.teams] < position.minimum:
        if not lay_one_wild(table, rank_to_keep_clean(table), False) and not lay_one_wild(table, -1, False):
            return False
    return True


@compiled(fastmath=True, eager=True)
def may_take(table: SimulatedRound, way: int) -> bool:
    """Whether the seat holds the cards for this way to take the pile."""
    position, (naturals, wilds) = table.position, TAKES[way]
    top = table.pile[table.pile_size - 1] if table.pile_size else BLACK_THREE
    if top >= RANKS or position.hand[top] < naturals or position.hand[TWO] + position.hand[JOKER] < wilds:
        return False
    if naturals == 2:
        return True
    onto_meld = position.take_onto_meld and position.lengths[position.seat % position.teams, top] > 0
    return position.pile[TWO] + position.pile[JOKER] == 0 and (
        position.take_with_wild if wilds else onto_meld
    )


@compiled(fastmath=True, eager=True)
def take(table: SimulatedRound, way: int) -> bool:
    """Take the pile, opening if need be. After False the round is half changed, and must be restored."""
    position, (naturals, wilds) = table.position, TAKES[way]
    seat, top = position.seat, table.pile[table.pile_size - 1]
    team = seat % position.teams
    was_open = position.melded[team] > 0
    under = (min(table.pile_size, TOP_SEVEN) if position.top_seven else table.pile_size) - 1
    _spend(table, top, naturals, wilds)
    position.melded[team] += POINTS[top]
    position.lengths[team, top] += 1 + naturals + wilds
    position.wilds[team, top] += wilds
    if position.lengths[team, top] >= BOOK:
        (position.dirty if position.wilds[team, top] else position.clean)[team] += 1
        position.lengths[team, top] = position.wilds[team, top] = 0
        position.has_book[team, top] = True
    if not was_open and position.melded[team] < position.minimum and not open_melds(table):
        return False
    for index in range(under + 1):
        table.pile_size -= 1
        kind = table.pile[table.pile_size]
        position.pile[kind] -= 1
        if index:
            table.hands[seat, kind] += 1
            position.known[seat, kind] += 1
    position.hand_sizes[seat] += under
    table.took_pile = True
    # The cards that it would have drawn go deep into the stock, so two forks of a round keep the same draws.
    for index in range(min(2, position.stock // 2)):
        low, high = (2 * table.turns + index) % (position.stock // 2), position.stock - 1 - index
        table.stock[low], table.stock[high] = table.stock[high], table.stock[low]
    load_hand(table)
    return not _too_few_cards(table, position.hand_sizes[seat], 0, 0)
