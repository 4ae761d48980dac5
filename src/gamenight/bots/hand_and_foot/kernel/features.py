"""The facts that the network is told. Each fact picks one row of its weights; all ranks share their rows."""

from itertools import accumulate
from math import prod
from typing import Annotated, Any

import numpy as np

from gamenight.bots.hand_and_foot.kernel.compiler import kernel, record
from gamenight.bots.hand_and_foot.kernel.position import (
    BLACK_THREE,
    JOKER,
    KINDS,
    LONG_AGO,
    POINTS,
    RANKS,
    RED_THREE,
    TWO,
    Position,
)

# How a turn stops, where that is not by discarding a kind of card.
INTO_FOOT, DRAWING = KINDS, KINDS + 1
STOPS = DRAWING + 1

# The shape of each table of rows, in the order of the names below.
TABLES = (
    (8, 5, 4), (5, 5, 7), (4, 3, 4, 3), (4, 2, 3, 3, 2),
    (10, 3, 2), (4, 5, 2), (16, 2, 2), (3, 4, 2, 2, 2), (12, 8), (10, 2, 2), (12, 2), (12,),
    (12, 8), (5, 3, 6, 2), (4, 4, 2, 4),
    (5, 4, 4), (3, 2, 16), (3, 4), (3, 4, 2, 2), (10,), (6,), (16,), (7, 7), (6,), (4, 4), (8,),
)  # fmt: skip
(
    HELD_AND_MELD, HELD_AND_SUPPLY, HELD_AND_PILE, HELD_AND_OTHERS,
    WILDS_HELD, JOKERS_AND_THREES, CARDS_HELD, BOOKS_NEEDED, PAIRS_AND_PILE, CARDS_STUCK,
    MELDS_OPEN, SHORT_OF_OPENING,
    RISK_AND_PILE, TOP_AND_NEXT_HAND, TOP_AND_NEXT_HABITS,
    RIVAL_MELD, SEAT_CARDS, SEAT_WILDS, RIVAL_NEEDS, RIVAL_BOOKS, RIVAL_MINIMUM,
    STOCK, TABLE, HOUSE_RULE, PILE_HOLDS, WILD_SUPPLY,
    ROWS,
) = accumulate(map(prod, TABLES), initial=0)  # fmt: skip

# Counts are told in steps that widen as they grow.
_HAND_STEPS = np.searchsorted([0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 18, 22, 27], np.arange(29))
_PILE_STEPS = np.searchsorted([1, 2, 3, 5, 7, 10, 15], np.arange(17))
_STOCK_STEPS = np.searchsorted([0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 22, 27, 32, 37, 42], np.arange(44))
_AGE_STEPS = np.searchsorted([0, 2, 5], np.arange(LONG_AGO + 1))
_UNKNOWN_STEPS = np.searchsorted([1, 3, 5, 8, 12], np.arange(14))
_POINT_STEPS = np.unique(POINTS[:RANKS], return_inverse=True)[1]
_RISK_EDGES = np.array([0.01, 0.04, 0.08, 0.14, 0.22, 0.35, 0.9])

MOST_SETTLED = 48
SCENE = record(
    team="i4",
    rival="i4",  # the next seat's team
    in_foot="?",
    others_ready="?",  # everyone else who has to be in their Foot is there
    pile_step="i4",
    unseen=("i4", KINDS),
    unseen_count="i4",
    supply=("i4", RANKS),
    partners_hold=("i4", RANKS),
    partner_share=("i4", RANKS),  # the likely per cent of this rank in partners' Hands, before their Feet
    fed=("i1", RANKS),  # the seat before has lately thrown this rank
    stop_rows=("i4", (STOPS, 3)),
    settled_rows=("i4", MOST_SETTLED),
    settled_count="i4",
)
Scene = Annotated[Any, SCENE]  # what no choice in this turn can change


@kernel
def hand_step(cards: int) -> int:
    return int(_HAND_STEPS[min(cards, 28)])


@kernel
def _meld_shape(length: int, wilds: int) -> int:
    return max(0, length - 2) * 4 + wilds


@kernel
def _meld_class(length: int, wilds: int) -> int:
    return 0 if length == 0 else 1 + (length > 4) + 2 * (wilds > 0)


@kernel
def rank_rows(
    position: Position, scene: Scene, rank: int, held: int, length: int, wilds: int, thrown: int
) -> tuple[int, int, int, int]:
    """The rows for one rank, given the cards of it left in hand and the team's open meld."""
    few, theirs = min(held, 3), position.lengths[scene.rival, rank]
    in_pile = min(position.pile[rank] + thrown, 3)
    others = (_POINT_STEPS[rank] * 3 + scene.partners_hold[rank]) * 2 + scene.fed[rank]
    return (
        HELD_AND_MELD + min(held, 7) * 20 + _meld_shape(length, wilds),
        HELD_AND_SUPPLY + (min(held, 4) * 5 + _meld_class(length, wilds)) * 7 + scene.supply[rank],
        HELD_AND_PILE
        + ((few * 3 + (length > 0) + (wilds > 0)) * 4 + in_pile) * 3
        + (theirs > 0)
        + (theirs > 4),
        HELD_AND_OTHERS + (few * 2 + (length > 0)) * 18 + others,
    )


@kernel
def _describe_stops(position: Position, scene: Scene) -> None:
    """The rows for each way to stop: above all, how likely the next seat is to take each discard."""
    following = (position.seat + 1) % position.players
    unknown = position.hand_sizes[following] or position.foot_size
    for kind in range(KINDS):
        unknown -= position.known[following, kind]
    thawed = position.pile[TWO] + position.pile[JOKER] == 0
    for stop in range(RANKS, STOPS):
        blocker = 0 if stop <= JOKER else 1 if stop <= RED_THREE else 2 + stop - INTO_FOOT
        scene.stop_rows[stop, 0] = RISK_AND_PILE + (8 + blocker) * 8 + scene.pile_step
        scene.stop_rows[stop, 1] = scene.stop_rows[stop, 2] = HOUSE_RULE  # the row that is always on
    for rank in range(RANKS):
        known, length = min(position.known[following, rank], 2), position.lengths[scene.rival, rank]
        share = min(0.99, scene.unseen[rank] / max(1, scene.unseen_count))
        none = (1 - share) ** unknown
        one = unknown * share * none / (1 - share)
        risk = 1.0 if known == 2 else 1 - none if known else 1 - none - one
        if thawed and position.take_with_wild:
            risk = (risk + (1.0 if known else 1 - none)) / 2
        if thawed and position.take_onto_meld and length:
            risk = 1.0
        step = 0
        for edge in _RISK_EDGES:
            step += risk > edge
        meld = _meld_class(length, position.wilds[scene.rival, rank])
        hand = ((meld * 3 + known) * 6 + _UNKNOWN_STEPS[min(unknown, 13)]) * 2 + (
            position.melded[scene.rival] > 0
        )
        habits = (
            _AGE_STEPS[position.since_thrown[following, rank]] * 4
            + _AGE_STEPS[position.since_passed[following, rank]]
        )
        scene.stop_rows[rank, 0] = RISK_AND_PILE + step * 8 + scene.pile_step
        scene.stop_rows[rank, 1] = TOP_AND_NEXT_HAND + hand
        scene.stop_rows[rank, 2] = (
            TOP_AND_NEXT_HABITS + (habits * 2 + (length > 0)) * 4 + scene.supply[rank] // 2
        )


@kernel
def _guess_partners(position: Position, scene: Scene) -> None:
    for rank in range(RANKS):
        scene.partner_share[rank] = 0
    for seat in range(scene.team, position.players, position.teams):
        cards = unknown = position.hand_sizes[seat]
        if seat != position.seat and cards and not position.in_foot[seat]:
            for kind in range(KINDS):
                unknown -= position.known[seat, kind]
            for rank in range(RANKS):
                likely = 100 * unknown * scene.unseen[rank] // max(1, scene.unseen_count)
                scene.partner_share[rank] += (100 * position.known[seat, rank] + likely) // cards


@kernel
def _settle(scene: Scene, row: int) -> None:
    scene.settled_rows[scene.settled_count] = row
    scene.settled_count += 1


@kernel
def set_scene(position: Position, scene: Scene) -> None:
    seat, players, teams = position.seat, position.players, position.teams
    scene.team, scene.rival = seat % teams, (seat + 1) % teams
    scene.in_foot, scene.others_ready = position.in_foot[seat], True
    scene.unseen_count = scene.settled_count = pile = 0
    for kind in range(KINDS):
        unshown = max(0, position.hand[kind] - position.known[seat, kind])
        scene.unseen[kind] = max(0, position.hidden[kind] - unshown)
        scene.unseen_count += scene.unseen[kind]
        pile += position.pile[kind]
    scene.pile_step = _PILE_STEPS[min(pile + 1, 7 if position.top_seven else 16)]

    for rank in range(RANKS):
        partners = rivals = 0
        for other in range(scene.team, players, teams):
            partners += position.known[other, rank] * (other != seat)
        for other in range(scene.rival, players, teams):
            rivals += position.known[other, rank]
        scene.partners_hold[rank] = min(partners, 2)
        scene.supply[rank] = min(6, scene.unseen[rank] * 5 // (3 * position.decks))
        scene.fed[rank] = position.since_thrown[(seat + players - 1) % players, rank] < 4
        shape = _meld_shape(position.lengths[scene.rival, rank], position.wilds[scene.rival, rank])
        _settle(scene, RIVAL_MELD + shape * 4 + min(rivals, 3))

    for step in range(1, players):
        other = (seat + step) % players
        is_partner = other % teams == scene.team
        role = 0 if is_partner else 1 if step == 1 else 2
        if (is_partner or position.whole_table) and not position.in_foot[other]:
            scene.others_ready = False
        _settle(
            scene,
            SEAT_CARDS + (role * 2 + position.in_foot[other]) * 16 + hand_step(position.hand_sizes[other]),
        )
        _settle(
            scene, SEAT_WILDS + role * 4 + min(3, position.known[other, TWO] + position.known[other, JOKER])
        )

    for step in range(1, teams):
        team, all_in_foot = (seat + step) % teams, True
        for other in range(team, players, teams):
            all_in_foot &= position.in_foot[other]
        clean = min(2, max(0, position.clean_books - position.clean[team]))
        dirty = min(3, max(0, position.dirty_books - position.dirty[team]))
        _settle(
            scene, RIVAL_NEEDS + ((clean * 4 + dirty) * 2 + (position.melded[team] > 0)) * 2 + all_in_foot
        )

    _settle(scene, RIVAL_BOOKS + min(9, position.clean[scene.rival] + position.dirty[scene.rival]))
    if position.melded[scene.rival] == 0:
        _settle(scene, RIVAL_MINIMUM + min(5, position.minimum // 30))
    _settle(scene, STOCK + _STOCK_STEPS[min(43, position.stock // players)])
    _settle(scene, TABLE + players * 7 + teams)
    rules = (
        position.take_with_wild,
        position.take_onto_meld,
        position.add_to_books,
        position.whole_table,
        position.reshuffle,
    )
    for index in range(len(rules)):
        if rules[index]:
            _settle(scene, HOUSE_RULE + 1 + index)
    _settle(
        scene,
        PILE_HOLDS
        + min(3, position.pile[TWO] + position.pile[JOKER]) * 4
        + min(3, position.pile[BLACK_THREE]),
    )
    _settle(
        scene,
        WILD_SUPPLY + min(7, (scene.unseen[TWO] + scene.unseen[JOKER]) * 36 // max(1, scene.unseen_count)),
    )
    _describe_stops(position, scene)
    _guess_partners(position, scene)
