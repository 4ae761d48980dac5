"""One way to play a turn, changed a rank at a time, and what it is worth."""

from typing import Annotated, Any

import numpy as np

from gamenight.bots.hand_and_foot.kernel import features
from gamenight.bots.hand_and_foot.kernel.compiler import kernel, record
from gamenight.bots.hand_and_foot.kernel.features import (
    DRAWING,
    INTO_FOOT,
    SCENE,
    hand_step,
    rank_rows,
    set_scene,
)
from gamenight.bots.hand_and_foot.kernel.network import (
    CLEAN_BOOKS,
    DIRTY_BOOKS,
    FEET_CAUGHT,
    FORECASTS,
    GOING_OUT,
    WIDTH,
    Network,
)
from gamenight.bots.hand_and_foot.kernel.position import (
    BLACK_THREE,
    JOKER,
    KINDS,
    POINTS,
    RANKS,
    TWO,
    Position,
)
from gamenight.games.hand_and_foot.melds import BOOK, SMALLEST_MELD

REFUSED = -1e9
PLAY_ON, GO_OUT = range(2)
RANK_ROWS, HAND_ROWS = 4, 10

# What each rank adds to the turn's totals.
TOTALS = 16
(
    LAID, SPENT, LAID_POINTS, CLEAN, DIRTY,
    PAIRS, SINGLES, LOOSE_PAIRS, OPEN, SET_POINTS,
    KEPT_CLEAN, SOILED, IDLE_CARDS, IDLE_BOOKS, PARTNER_SERVED, WASTED,
) = range(TOTALS)  # fmt: skip

# Where the network sees little in it, the expert plays as a good partner would. These are in points.
IDLE_CARD = 6  # against holding a card that could be melded
IDLE_BOOK = 25  # against holding the cards that close a book
STAYING_SHUT = 30  # against not opening
WILD_THROWN = 30
FIT_THROWN = np.array([0, 0, 0, 20, 40, 100, 400])  # against discarding what a meld of this length could take
SERVING_PARTNER = 200  # for melds that take the whole of a partner's Hand, and less for part of it

# `value` is the margin that the round should end with, and `appeal` has the leanings above added.
CHOICE = record(value="f8", appeal="f8", naturals=("i4", RANKS), wilds=("i4", RANKS), stop="i4")
TURN = record(
    layer=("f4", WIDTH),  # the sum of the settled rows and those of every rank
    outputs=("f4", WIDTH),
    prices=("f8", FORECASTS),
    scene=SCENE,
    banked="f8",  # the margin on the table, counting the cards in hand as if melded
    others_caught="f8",  # what the other seats' cards add to it if the round ends now
    hand_size="i4",
    hand_points="i4",
    stop="i4",  # the kind discarded, with TWO for any wild; or INTO_FOOT or DRAWING
    parts=("i4", (RANKS, TOTALS)),
    totals=("i4", TOTALS),
    rank_rows=("i4", (RANKS, RANK_ROWS)),
    hand_rows=("i4", HAND_ROWS),
    least_before=("i4", RANKS + 1),  # the wilds that the lower ranks must and can take, to empty a hand
    most_before=("i4", RANKS + 1),
    best=(CHOICE, 2),  # so far, to play on and to go out
)
Turn = Annotated[Any, TURN]


@kernel
def meld_after(
    position: Position, team: int, rank: int, naturals: int, wilds: int
) -> tuple[int, int, int, int]:
    """The open meld's length (-1 if refused) and wilds, and the clean and dirty books closed.

    Naturals go down first, and any wilds join the last group."""
    length, soil = int(position.lengths[team, rank]), int(position.wilds[team, rank])
    clean = dirty = 0
    while length + naturals >= BOOK:
        naturals -= BOOK - length
        clean, dirty = clean + (soil == 0), dirty + (soil > 0)
        length = soil = 0
    if length == 0 and 0 < naturals + wilds < SMALLEST_MELD:
        joins_book = (
            position.add_to_books and wilds == 0 and (position.has_book[team, rank] or clean + dirty > 0)
        )
        return 0 if joins_book else -1, 0, clean, dirty
    length, soil = length + naturals + wilds, soil + wilds
    if length > BOOK or 2 * soil > length:
        return -1, 0, 0, 0
    return (0, 0, clean, dirty + 1) if length == BOOK else (length, soil, clean, dirty)


@kernel
def lay_rank(position: Position, network: Network, turn: Turn, rank: int, naturals: int, wilds: int) -> bool:
    """Change what the turn lays on one rank. False, with nothing changed, if the rules refuse."""
    team, thrown = turn.scene.team, turn.stop == rank
    held = position.hand[rank] - naturals - thrown
    length, soil, clean, dirty = meld_after(position, team, rank, naturals, wilds)
    if length < 0 or held < 0:
        return False
    before = position.lengths[team, rank]
    was_clean = before > 0 and position.wilds[team, rank] == 0
    soiled = was_clean and wilds > 0 and before + naturals < BOOK
    out_there = turn.scene.unseen[rank] + position.pile[rank] + turn.scene.partners_hold[rank]
    could_close = before + position.hand[rank] + out_there >= BOOK
    homeless = length == 0 and not (position.add_to_books and position.has_book[team, rank])
    parts = (  # in the order of the totals
        naturals,
        wilds,
        naturals * POINTS[rank],
        clean,
        dirty,
        1 * (held >= 2),
        1 * (homeless and held == 1),
        1 * (homeless and held == 2),
        1 * (length > 0),
        held * POINTS[rank] * (held >= SMALLEST_MELD),
        1 * (was_clean and could_close and not soiled),
        1 * (soiled and could_close),
        held * (length > 0 or held >= SMALLEST_MELD),
        (length + held + thrown) // BOOK,
        turn.scene.partner_share[rank] * (length > 0),
        thrown * FIT_THROWN[length],
    )
    for index in range(TOTALS):
        turn.totals[index] += parts[index] - turn.parts[rank, index]
        turn.parts[rank, index] = parts[index]
    rows = rank_rows(position, turn.scene, rank, held, length, soil, thrown)
    for index in range(RANK_ROWS):
        new, old = rows[index], turn.rank_rows[rank, index]
        if new != old:
            turn.rank_rows[rank, index] = new
            for unit in range(WIDTH):
                turn.layer[unit] += network.rows[new, unit] - network.rows[old, unit]
    return True


@kernel
def _count_up(position: Position, turn: Turn) -> None:
    scene, rival_weight = turn.scene, -1 / (position.teams - 1)
    turn.hand_size = turn.hand_points = unseen_points = 0
    for kind in range(KINDS):
        turn.hand_size += position.hand[kind]
        turn.hand_points += position.hand[kind] * POINTS[kind]
        unseen_points += scene.unseen[kind] * POINTS[kind]
    turn.banked, turn.others_caught = turn.hand_points, 0
    for team in range(position.teams):
        bonuses = (
            position.clean[team] * turn.prices[CLEAN_BOOKS] + position.dirty[team] * turn.prices[DIRTY_BOOKS]
        )
        turn.banked += (bonuses + position.melded[team]) * (1 if team == scene.team else rival_weight)
    a_card = unseen_points / max(1, scene.unseen_count)
    for seat in range(position.players):
        cost = 0.0 if position.in_foot[seat] else position.foot_size * a_card - turn.prices[FEET_CAUGHT]
        if seat != position.seat:
            cost += position.hand_sizes[seat] * a_card
            for kind in range(KINDS):
                cost += position.known[seat, kind] * (POINTS[kind] - a_card)
        turn.others_caught -= cost * (1 if seat % position.teams == scene.team else rival_weight)


@kernel
def begin(position: Position, network: Network, turn: Turn) -> None:
    """Start from laying nothing, with no discard chosen."""
    scene = turn.scene
    set_scene(position, scene)
    _count_up(position, turn)
    turn.stop = INTO_FOOT
    for ending in (PLAY_ON, GO_OUT):
        turn.best[ending].value = turn.best[ending].appeal = REFUSED
    # Every rank starts on row 0, which `lay_rank` then swaps for its own.
    for unit in range(WIDTH):
        turn.layer[unit] = network.rows[0, unit] * np.float32(RANKS * RANK_ROWS)
    for index in range(scene.settled_count):
        row = scene.settled_rows[index]
        for unit in range(WIDTH):
            turn.layer[unit] += network.rows[row, unit]
    for rank in range(RANKS):
        for index in range(RANK_ROWS):
            turn.rank_rows[rank, index] = 0
        lay_rank(position, network, turn, rank, 0, 0)


@kernel
def foresee(network: Network, turn: Turn) -> float:
    rows, on = network.rows, turn.hand_rows
    margin = np.float32(0)
    for unit in range(WIDTH):
        signal = turn.layer[unit]
        for index in range(HAND_ROWS):
            signal += rows[on[index], unit]
        # Flat below 0, a parabola up to 1 and straight beyond, so that facts can multiply.
        slope = min(max(signal, np.float32(0)), np.float32(1))
        margin += turn.outputs[unit] * slope * (signal - np.float32(0.5) * slope)
    return float(margin)


@kernel
def _keep_if_best(turn: Turn, ending: int, value: float, leaning: float) -> float:
    best, appeal = turn.best[ending], value + leaning
    if appeal > best.appeal + 0.01:  # so that rounding never breaks a tie
        best.value, best.appeal, best.stop = value, appeal, turn.stop
        for rank in range(RANKS):
            best.naturals[rank], best.wilds[rank] = turn.parts[rank, LAID], turn.parts[rank, SPENT]
    return appeal


@kernel
def weigh(position: Position, network: Network, turn: Turn) -> float:
    """The turn's appeal, or REFUSED. The best so far is kept in `turn.best`."""
    scene, totals, stop = turn.scene, turn.totals, turn.stop
    in_foot, others_ready = scene.in_foot, scene.others_ready
    discards = stop < KINDS
    wilds = position.hand[TWO] + position.hand[JOKER] - totals[SPENT] - (stop == TWO)
    left = turn.hand_size - totals[LAID] - totals[SPENT] - discards
    jokers_laid = min(totals[SPENT], position.hand[JOKER])
    points = totals[LAID_POINTS] + jokers_laid * POINTS[JOKER] + (totals[SPENT] - jokers_laid) * POINTS[TWO]
    was_open = position.melded[scene.team] > 0
    clean = max(0, position.clean_books - position.clean[scene.team] - totals[CLEAN])
    dirty = max(0, position.dirty_books - position.dirty[scene.team] - totals[DIRTY])
    goes_out = in_foot and left == 0
    if wilds < 0 or (stop == INTO_FOOT and left > 0) or (not was_open and 0 < points < position.minimum):
        return REFUSED
    if goes_out and not (discards and others_ready and clean + dirty == 0):
        return REFUSED
    # A partner is counting on the last clean meld. Only the seat's last turn is reason enough to spoil it.
    last_turn = position.stock <= 2 * (position.players - 1) and not position.reshuffle
    if clean and totals[SOILED] and not totals[KEPT_CLEAN] and not (last_turn and totals[DIRTY]):
        return REFUSED

    jokers = min(wilds, position.hand[JOKER] - jokers_laid)
    thrown = POINTS[JOKER if jokers + jokers_laid < position.hand[JOKER] else stop] if discards else 0
    bonuses = totals[CLEAN] * turn.prices[CLEAN_BOOKS] + totals[DIRTY] * turn.prices[DIRTY_BOOKS]
    value = turn.banked - thrown + bonuses
    if goes_out:
        return _keep_if_best(turn, GO_OUT, value + turn.others_caught + turn.prices[GOING_OUT], 0.0)
    if discards and position.stock == 0 and not position.reshuffle:
        caught = 2 * (turn.hand_points - points - thrown)  # they count against, and were banked as if melded
        return _keep_if_best(turn, PLAY_ON, value + turn.others_caught - caught, 0.0)

    threes, is_open = position.hand[BLACK_THREE] - (stop == BLACK_THREE), was_open or points > 0
    stuck = threes + totals[SINGLES] + 2 * max(0, totals[LOOSE_PAIRS] - wilds)
    standing = in_foot * 2 + others_ready
    rows = turn.hand_rows
    rows[0] = features.WILDS_HELD + (min(wilds, 9) * 3 + min(dirty, 2)) * 2 + in_foot
    rows[1] = features.JOKERS_AND_THREES + (min(jokers, 3) * 5 + min(threes, 4)) * 2 + in_foot
    rows[2] = features.CARDS_HELD + hand_step(left) * 4 + standing
    rows[3] = features.BOOKS_NEEDED + ((min(clean, 2) * 4 + min(dirty, 3)) * 4 + standing) * 2 + is_open
    rows[4] = features.PAIRS_AND_PILE + totals[PAIRS] * 8 + scene.pile_step
    rows[5] = features.CARDS_STUCK + (min(stuck, 9) * 2 + in_foot) * 2 + (clean + dirty == 0)
    if is_open:
        rows[6] = features.MELDS_OPEN + totals[OPEN] * 2 + others_ready
    else:
        in_reach = totals[SET_POINTS] + jokers * POINTS[JOKER] + (wilds - jokers) * POINTS[TWO]
        in_reach += 20 * min(wilds, totals[LOOSE_PAIRS])
        rows[6] = features.SHORT_OF_OPENING + min(11, max(0, (position.minimum - in_reach + 59) // 15))
    for index in range(3):
        rows[7 + index] = scene.stop_rows[stop, index]
    value += foresee(network, turn)
    if stop == DRAWING:
        return float(value)
    leaning = SERVING_PARTNER * totals[PARTNER_SERVED] / 100 - WILD_THROWN * (stop == TWO) - totals[WASTED]
    leaning -= IDLE_CARD * totals[IDLE_CARDS] + IDLE_BOOK * totals[IDLE_BOOKS] + STAYING_SHUT * (not is_open)
    return _keep_if_best(turn, PLAY_ON, value, leaning)
