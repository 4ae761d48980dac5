"""Greedy players with assorted habits, so that the network also learns to play with and against people."""

import numpy as np

from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.position import BLACK_THREE, JOKER, POINTS, RANKS, TWO
from gamenight.games.hand_and_foot.rules.melds import BOOK
from training.hand_and_foot.simulator import (
    TAKES,
    SimulatedRound,
    SimulatedRounds,
    discard,
    draw,
    lay_naturals,
    lay_one_wild,
    may_take,
    open_melds,
    pick_up_foot,
    rank_to_keep_clean,
    take,
    try_lay,
)

KEEPS_PAIRS, DISCARDS_SAFELY, WILDS_ON_MELDS_FIRST, SPARES_NOTHING = 1, 2, 4, 8  # habits, as bits


@compiled(fastmath=True, eager=True)
def _greedy_melds(table: SimulatedRound, habits: int) -> None:
    position = table.position
    seat, team = position.seat, position.seat % position.teams
    lay_naturals(table, habits & KEEPS_PAIRS > 0 and position.hand_sizes[seat] > 5)
    for length in range(BOOK - 1, 3, -1):
        for rank in range(RANKS):
            if position.lengths[team, rank] == length and rank != rank_to_keep_clean(table):
                try_lay(table, rank, 0, BOOK - length)
    if position.hand_sizes[seat] - position.hand[TWO] - position.hand[JOKER] <= 3:
        while lay_one_wild(
            table,
            -1 if habits & SPARES_NOTHING else rank_to_keep_clean(table),
            habits & WILDS_ON_MELDS_FIRST > 0,
        ):
            pass


@compiled(fastmath=True, eager=True)
def _greedy_discard(table: SimulatedRound, habits: int) -> int:
    position = table.position
    if position.hand[BLACK_THREE]:
        return BLACK_THREE
    choice, least = TWO, 1e9
    for rank in range(RANKS):
        if position.hand[rank]:
            safe = habits & DISCARDS_SAFELY and position.lengths[(position.seat + 1) % position.teams, rank]
            usefulness = 100 * position.hand[rank] - 50 * (safe > 0) + POINTS[rank] + np.random.random()
            if usefulness < least:
                choice, least = rank, usefulness
    return choice


@compiled(fastmath=True, eager=True)
def greedy_turn(rounds: SimulatedRounds, habits: int) -> None:
    table = rounds[0]
    position, took = table.position, False
    for way in range(len(TAKES)):
        if not took and may_take(table, way):
            rounds[1] = rounds[0]
            took = take(table, way)
            if not took:
                rounds[0] = rounds[1]
    if not took:
        draw(table)
    if not table.over and position.melded[position.seat % position.teams] == 0:
        rounds[1] = rounds[0]
        if not open_melds(table):
            rounds[0] = rounds[1]
    for _ in range(2):  # the Hand, and then the Foot if it comes
        pick_up_foot(table)
        if not table.over and position.melded[position.seat % position.teams]:
            _greedy_melds(table, habits)
        if position.hand_sizes[position.seat]:
            break
    if not table.over:
        discard(table, _greedy_discard(table, habits))
