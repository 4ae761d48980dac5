"""One way to play a turn, changed a rank at a time, and what it is worth."""

import numpy as np

from gamenight.bots.compiler import compiled
from gamenight.bots.vectors import Vector, add_scaled, dot, load, multiply, store
from gamenight.games.hand_and_foot.bots.kernel import features
from gamenight.games.hand_and_foot.bots.kernel.features import (
    DISCARD_ROWS,
    INTO_FOOT,
    RANK_ROWS,
    TAKE_ROWS,
    TRAINED_BONUSES,
    books_needed,
    draw_row,
    hand_bucket,
    rank_rows,
    set_context,
    sevens_rows,
    take_rows,
    wild_book_rows,
)
from gamenight.games.hand_and_foot.bots.kernel.manners import held_back, manners_bonus, room
from gamenight.games.hand_and_foot.bots.kernel.network import (
    CLEAN_BOOKS,
    DIRTY_BOOKS,
    FEET_CAUGHT,
    GOING_OUT,
    IF_LEFT,
    IF_TAKEN,
    Network,
    activate,
    add_rows,
    sum_rows,
)
from gamenight.games.hand_and_foot.bots.kernel.position import (
    BLACK_THREE,
    JOKER,
    KINDS,
    POINTS,
    RANKS,
    SEVENS,
    TWO,
    Position,
)
from gamenight.games.hand_and_foot.bots.kernel.turn_state import (
    CLEAN,
    DIRTY,
    GO_OUT,
    HAND_ROWS,
    ILLEGAL,
    KEPT_CLEAN,
    LAID_POINTS,
    LOOSE_PAIRS,
    MADE_DIRTY,
    NATURALS_LAID,
    OPEN,
    PAIRS,
    PLAY_ON,
    SET_POINTS,
    SINGLES,
    TOTALS,
    WILDS_LAID,
    TurnState,
)
from gamenight.games.hand_and_foot.rules.melds import BOOK, SMALLEST_MELD

JOKER_EXTRA = POINTS[JOKER] - POINTS[TWO]


@compiled(fastmath=True, eager=True)
def meld_after(
    position: Position, team: int, rank: int, naturals: int, wilds: int
) -> tuple[int, int, int, int]:
    """The open meld's length (-1 if refused) and wilds, and the clean and dirty books closed.

    Naturals go down first, and any wilds join the last group."""
    length, wild_count = int(position.lengths[team, rank]), int(position.wilds[team, rank])
    clean = dirty = 0
    while length + naturals >= BOOK:
        naturals -= BOOK - length
        clean, dirty = clean + (wild_count == 0), dirty + (wild_count > 0)
        length = wild_count = 0
    if length == 0 and 0 < naturals + wilds < SMALLEST_MELD:
        has_book = position.has_book[team, rank] or clean + dirty > 0
        return 0 if position.add_to_books and has_book and wilds == 0 else -1, 0, clean, dirty
    length, wild_count = length + naturals + wilds, wild_count + wilds
    if length > BOOK or 2 * wild_count > length or wild_count > position.most_wilds:
        return -1, 0, 0, 0
    return (0, 0, clean, dirty + 1) if length == BOOK else (length, wild_count, clean, dirty)


@compiled(fastmath=True, eager=True)
def lay_rank(
    position: Position, network: Network, turn: TurnState, rank: int, naturals: int, wilds: int
) -> bool:
    """Change what the turn lays on one rank. False, with nothing changed, if the rules refuse."""
    team, discarded = turn.context.team, turn.discard == rank
    held = position.hand[rank] - naturals - discarded
    length, wild_count, clean, dirty = meld_after(position, team, rank, naturals, wilds)
    if length < 0 or held < 0:
        return False
    before = position.lengths[team, rank]
    was_clean = before > 0 and position.wilds[team, rank] == 0
    made_dirty = was_clean and wilds > 0 and before + naturals < BOOK
    available = turn.context.unseen[rank] + position.pile[rank] + turn.context.partners_hold[rank]
    could_close = before + position.hand[rank] + available >= BOOK
    has_no_meld = length == 0 and not (position.add_to_books and position.has_book[team, rank])
    parts = (  # in the order of the totals
        naturals,
        wilds,
        naturals * POINTS[rank],
        clean,
        dirty,
        1 * (held >= 2),
        1 * (has_no_meld and held == 1),
        1 * (has_no_meld and held == 2),
        1 * (length > 0),
        held * POINTS[rank] * (held >= SMALLEST_MELD),
        1 * (was_clean and could_close and not made_dirty),
        1 * (made_dirty and could_close),
        held_back(held, discarded, length),
        room(length, turn.context.partners_hold[rank]),
    )
    for index in range(TOTALS):
        turn.totals[index] += parts[index] - turn.parts[rank, index]
        turn.parts[rank, index] = parts[index]
    rows = rank_rows(position, turn.context, rank, held, length, wild_count, discarded)
    now = sum_rows(network, rows, RANK_ROWS)
    change = add_scaled(now, -1, load(turn.rank_sums, rank))
    store(turn.rank_sums, rank, now)
    store(turn.accumulator, 0, add_scaled(load(turn.accumulator, 0), 1, change))
    for index in range(RANK_ROWS):
        turn.rank_rows[rank, index] = rows[index]
    return True


@compiled(fastmath=True, eager=True)
def lay_wild_meld(position: Position, turn: TurnState, wilds: int) -> bool:
    """Change what the turn lays on the wild meld. False, with nothing changed, if the rules refuse."""
    length = (position.wild_cards[turn.context.team] + wilds) % BOOK
    if wilds and (not position.wild_book or 0 < length < SMALLEST_MELD):
        return False
    turn.totals[WILDS_LAID] += wilds - turn.on_wild_meld
    turn.on_wild_meld = wilds
    return True


@compiled(fastmath=True, eager=True)
def table_points(position: Position, team: int) -> int:
    """A team's cards on the table, and what its wild books and books of 7s add."""
    wild_books = position.wild_cards[team] // BOOK * position.wild_book
    return int(position.melded[team] + wild_books + position.sevens[team] * position.sevens_premium)


@compiled(fastmath=True, eager=True)
def _set_margins(position: Position, turn: TurnState) -> None:
    context, opponent_weight = turn.context, -1 / (position.teams - 1)
    turn.hand_size = turn.hand_points = unseen_points = 0
    for kind in range(KINDS):
        turn.hand_size += position.hand[kind]
        turn.hand_points += position.hand[kind] * POINTS[kind]
        unseen_points += context.unseen[kind] * POINTS[kind]
    unseen_points += context.unseen[BLACK_THREE] * position.black_three
    turn.table_margin, turn.others_caught = turn.hand_points, 0
    for team in range(position.teams):
        points = table_points(position, team) + position.clean[team] * turn.point_values[CLEAN_BOOKS]
        points += position.dirty[team] * turn.point_values[DIRTY_BOOKS]
        turn.table_margin += points * (1 if team == context.team else opponent_weight)
    mean_card_points = unseen_points / max(1, context.unseen_count)
    unopened_foot = position.foot_size * mean_card_points - turn.point_values[FEET_CAUGHT]
    for seat in range(position.players):
        cost = 0.0 if position.in_foot[seat] else unopened_foot
        if seat != position.seat:
            cost += position.hand_sizes[seat] * mean_card_points
            cost += position.known[seat, BLACK_THREE] * position.black_three
            for kind in range(KINDS):
                cost += position.known[seat, kind] * (POINTS[kind] - mean_card_points)
        turn.others_caught -= cost * (1 if seat % position.teams == context.team else opponent_weight)


@compiled(fastmath=True, eager=True)
def _set_take_chances(position: Position, network: Network, turn: TurnState) -> None:
    # In uneven teams a partner may be next, and then no discard is a risk.
    to_opponent = (position.seat + 1) % position.players % position.teams != turn.context.team
    for rank in range(RANKS):
        turn.take_chances[rank] = 0
        if to_opponent and position.hand[rank]:
            units = activate(sum_rows(network, take_rows(position, turn.context, rank), TAKE_ROWS))
            turn.take_chances[rank] = 1 / (1 + np.exp(-dot(load(network.take_output, 0), units)))


@compiled(fastmath=True, eager=True)
def begin_turn(position: Position, network: Network, turn: TurnState) -> None:
    """Start from laying nothing, with no discard chosen."""
    context = turn.context
    set_context(position, context)
    _set_margins(position, turn)
    _set_take_chances(position, network, turn)
    turn.discard = INTO_FOOT
    lay_wild_meld(position, turn, 0)
    for best in turn.best:
        best.value = best.utility = ILLEGAL
    fixed = sum_rows(network, context.fixed_rows, context.fixed_count)
    store(turn.accumulator, 0, fixed)
    for rank in range(RANKS):
        store(turn.rank_sums, rank, multiply(fixed, 0))
        lay_rank(position, network, turn, rank, 0, 0)


@compiled(fastmath=True)
def hidden_units(network: Network, turn: TurnState) -> Vector:
    return activate(add_rows(network, load(turn.accumulator, 0), turn.hand_rows, turn.hand_row_count))


@compiled(fastmath=True, eager=True)
def evaluate(network: Network, turn: TurnState) -> float:
    units, take_chance = hidden_units(network, turn), turn.take_chances[turn.discard]
    return dot(add_scaled(load(turn.outputs, IF_LEFT), take_chance, load(turn.outputs, IF_TAKEN)), units)


@compiled(fastmath=True, eager=True)
def _keep_if_best(turn: TurnState, ending: int, value: float, bonus: float) -> float:
    """A turn within a hair of a listed one counts as the same, so rounding never breaks a tie."""
    utility, place = value + bonus, ending
    end = len(turn.best) if ending == PLAY_ON else PLAY_ON
    while place < end and utility < turn.best[place].utility - 0.01:
        place += 1
    if place < end and utility > turn.best[place].utility + 0.01:
        for later in range(end - 1, place, -1):
            turn.best[later] = turn.best[later - 1]
        best = turn.best[place]
        best.value, best.utility, best.discard = value, utility, turn.discard
        best.on_wild_meld = turn.on_wild_meld
        for rank in range(RANKS):
            best.naturals[rank] = turn.parts[rank, NATURALS_LAID]
            best.wilds[rank] = turn.parts[rank, WILDS_LAID]
    return utility


@compiled(fastmath=True)
def _add_hand_rows(turn: TurnState, rows: tuple[int, ...]) -> None:
    for row in rows:
        turn.hand_rows[turn.hand_row_count] = row
        turn.hand_row_count += 1


@compiled(fastmath=True, eager=True)
def _set_variant_rows(position: Position, turn: TurnState, left: int, wilds: int, books: int) -> None:
    """The rows that only other rules than the house rules use."""
    context, turn.hand_row_count = turn.context, HAND_ROWS
    if position.draw != 2:
        _add_hand_rows(turn, (draw_row(position, context, left, books),))
    if position.wild_book:
        _add_hand_rows(turn, wild_book_rows(position, context, turn.on_wild_meld, wilds))
    if position.sevens_premium >= TRAINED_BONUSES[1]:
        laid, discarded = turn.parts[SEVENS], turn.discard == SEVENS
        meld = meld_after(position, context.team, SEVENS, laid[NATURALS_LAID], laid[WILDS_LAID])
        held = position.hand[SEVENS] - laid[NATURALS_LAID] - discarded
        _add_hand_rows(turn, sevens_rows(position, context, held, meld[0], meld[1], discarded))


@compiled(fastmath=True, eager=True)
def rate_turn(position: Position, network: Network, turn: TurnState) -> float:
    """The turn's utility, or ILLEGAL. The best so far is kept in `turn.best`."""
    context, totals, discard = turn.context, turn.totals, turn.discard
    in_foot, others_ready = context.in_foot, context.others_ready
    discards = discard < KINDS
    wilds = position.hand[TWO] + position.hand[JOKER] - totals[WILDS_LAID] - (discard == TWO)
    left = turn.hand_size - totals[NATURALS_LAID] - totals[WILDS_LAID] - discards
    jokers_laid = min(totals[WILDS_LAID], position.hand[JOKER])
    points = totals[LAID_POINTS] + totals[WILDS_LAID] * POINTS[TWO] + jokers_laid * JOKER_EXTRA
    was_open = position.melded[context.team] > 0
    wild_books = (position.wild_cards[context.team] % BOOK + turn.on_wild_meld) // BOOK
    clean, dirty, wild = books_needed(position, context.team)
    # To the network, a wild book that is needed is one more book that takes wilds.
    clean, dirty = max(0, clean - totals[CLEAN]), max(0, dirty - totals[DIRTY]) + max(0, wild - wild_books)
    goes_out = in_foot and left == 0
    if wilds < 0 or (discard == INTO_FOOT and left > 0) or (not was_open and 0 < points < position.minimum):
        return ILLEGAL
    if goes_out and not ((discards or position.out_without_discard) and others_ready and clean + dirty == 0):
        return ILLEGAL
    # The team needs its last clean meld, so only the seat's last turn may put a wild on it.
    last_turn = position.stock <= position.draw * (position.players - 1) and not position.reshuffle
    if clean and totals[MADE_DIRTY] and not totals[KEPT_CLEAN] and not (last_turn and totals[DIRTY]):
        return ILLEGAL

    jokers = min(wilds, position.hand[JOKER] - jokers_laid)
    discarded = JOKER if jokers + jokers_laid < position.hand[JOKER] else discard
    discard_points = POINTS[discarded] if discards else 0
    bonuses = totals[CLEAN] * turn.point_values[CLEAN_BOOKS] + totals[DIRTY] * turn.point_values[DIRTY_BOOKS]
    bonuses += wild_books * position.wild_book + turn.parts[SEVENS, CLEAN] * position.sevens_premium
    threes = position.hand[BLACK_THREE] - (discard == BLACK_THREE)
    value = turn.table_margin - discard_points + bonuses
    if goes_out:
        return _keep_if_best(turn, GO_OUT, value + turn.others_caught + turn.point_values[GOING_OUT], 0.0)
    if discards and position.stock == 0 and not position.reshuffle:
        # Cards left in hand count against the team, and `table_margin` counted them as if melded.
        caught = 2 * (turn.hand_points - points - discard_points) + threes * position.black_three
        return _keep_if_best(turn, PLAY_ON, value + turn.others_caught - caught, 0.0)

    is_open = was_open or points > 0
    stuck = threes + totals[SINGLES] + 2 * max(0, totals[LOOSE_PAIRS] - wilds)
    foot_status = in_foot * 2 + others_ready
    rows = turn.hand_rows
    rows[0] = features.WILDS_HELD + (min(wilds, 9) * 3 + min(dirty, 2)) * 2 + in_foot
    rows[1] = features.JOKERS_AND_THREES + (min(jokers, 3) * 5 + min(threes, 4)) * 2 + in_foot
    rows[2] = features.CARDS_HELD + hand_bucket(left) * 4 + foot_status
    rows[3] = features.BOOKS_NEEDED + ((min(clean, 2) * 4 + min(dirty, 3)) * 4 + foot_status) * 2 + is_open
    rows[4] = features.PAIRS_AND_PILE + totals[PAIRS] * 8 + context.pile_bucket
    rows[5] = features.CARDS_STUCK + (min(stuck, 9) * 2 + in_foot) * 2 + (clean + dirty == 0)
    if is_open:
        rows[6] = features.MELDS_OPEN + totals[OPEN] * 2 + others_ready
    else:
        in_reach = totals[SET_POINTS] + wilds * POINTS[TWO] + jokers * JOKER_EXTRA
        in_reach += 20 * min(wilds, totals[LOOSE_PAIRS])
        rows[6] = features.SHORT_OF_OPENING + min(11, max(0, (position.minimum - in_reach + 59) // 15))
    for index in range(DISCARD_ROWS):
        rows[7 + index] = context.discard_rows[discard, index]
    _set_variant_rows(position, turn, left, wilds, clean + dirty)
    value += evaluate(network, turn)
    bonus = manners_bonus(position, turn, is_open, left, wilds, stuck, clean + dirty)
    return _keep_if_best(turn, PLAY_ON, value, bonus)
