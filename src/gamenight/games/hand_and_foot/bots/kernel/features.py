"""The value network's inputs: sparse one-hot features, each of which selects a row of first-layer weights.

All ranks share their rows. Changing a feature means training the network again. A table that it
never met is shown to it as the most similar one that it did, with the nearest seats and teams.
"""

from itertools import accumulate
from math import prod
from typing import Annotated, Any

import numpy as np

from gamenight.bots.arrays import struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.position import (
    BLACK_THREE,
    JOKER,
    KINDS,
    MAX_AGE,
    POINTS,
    RANKS,
    RED_THREE,
    SEVENS,
    TWO,
    Position,
)
from gamenight.games.hand_and_foot.rules.melds import BOOK

# A turn's `discard` is a kind of card, or one of these: it ends by picking up the Foot, or is yet to draw.
INTO_FOOT, DRAWING = KINDS, KINDS + 1
DISCARD_CASES = DRAWING + 1

# The shape of each feature's table of rows. The names below are the tables' first rows, in the same order.
FEATURE_SHAPES = (
    (8, 5, 4), (5, 5, 7), (4, 3, 4, 3), (4, 2, 3, 3, 2),
    (4, 2, 3, 4, 4, 2), (4, 4, 4, 5), (5, 10, 2), (5, 5, 4, 4),
    (10, 3, 2), (4, 5, 2), (16, 2, 2), (3, 4, 2, 2, 2), (12, 8), (10, 2, 2), (12, 2), (12,),
    (5, 8), (5, 4, 4, 4),
    (3, 2, 16), (3, 4), (3, 4, 2, 2), (10,), (6,), (16,), (7, 7), (6,), (4, 4), (8,),
    (4, 12, 3), (5, 4, 2, 3), (10, 10), (10, 2, 4), (4, 5, 4), (16, 2, 6), (5, 2, 8), (7, 3, 4), (4, 2, 5, 4),
    (4, 5, 4, 3, 3, 2), (2, 4, 3, 5, 4),
    (5, 16, 2, 2), (5, 3, 5, 8), (5, 11, 4), (5, 3, 5, 4), (5, 6, 8), (5, 11, 4), (5, 6, 4, 2),
)  # fmt: skip
(
    HELD_AND_MELD, HELD_AND_SUPPLY, HELD_AND_PILE, HELD_AND_OTHERS,
    HELD_AND_LOOKS, HELD_AND_PREVIOUS, OUR_BOOK_WITH_PILE, THEIR_BOOK_WITH_PILE,
    WILDS_HELD, JOKERS_AND_THREES, CARDS_HELD, BOOKS_NEEDED, PAIRS_AND_PILE, CARDS_STUCK,
    MELDS_OPEN, SHORT_OF_OPENING,
    TOP_AND_PILE, TOP_AND_NEXT_HAND,
    SEAT_CARDS, SEAT_WILDS, OPPONENT_NEEDS, OPPONENT_BOOKS, OPPONENT_MINIMUM,
    STOCK, TABLE, HOUSE_RULE, PILE_HOLDS, WILD_SUPPLY,
    TAKE_HOLDING, TAKE_MELD, TAKE_DISCARDED, TAKE_PASSED, TAKE_MELDED, TAKE_CARDS, TAKE_NEEDS,
    TAKE_OPENING, TAKE_RULES,
    HELD_AND_STAGE, TEAM_PROGRESS,
    DRAW_AND_CARDS, WILD_MELD, WILDS_AND_STOCK, THEIR_WILD_MELD, SEVENS_MELD, SEVENS_AND_STOCK, THEIR_SEVENS,
    FEATURE_ROWS,
) = accumulate(map(prod, FEATURE_SHAPES), initial=0)  # fmt: skip

# Counts are put in buckets that widen as they grow.
_HAND_BUCKETS = np.searchsorted([0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 18, 22, 27], np.arange(29))
_PILE_BUCKETS = np.searchsorted([1, 2, 3, 5, 7, 10, 15], np.arange(17))
_STOCK_BUCKETS = np.searchsorted([0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 22, 27, 32, 37, 42], np.arange(44))
_AGE_BUCKETS = np.searchsorted([0, 2, 5], np.arange(MAX_AGE + 1))
_UNKNOWN_BUCKETS = np.searchsorted([1, 3, 5, 8, 12], np.arange(14))
_POINT_BUCKETS = np.unique(POINTS[:RANKS], return_inverse=True)[1]
_EXPECTED_EDGES = np.array([0.01, 0.07, 0.14, 0.22, 0.3, 0.4, 0.5, 0.62, 0.76, 0.92, 1.15])
# For a wild book, or a book of 7s over another clean one. A bonus between two of these counts as the lower.
TRAINED_BONUSES = (0, 500, 1_000, 1_500, 2_500)

MAX_FIXED_ROWS, RANK_ROWS, DISCARD_ROWS, TAKE_ROWS, VARIANT_ROWS = 32, 9, 2, 9, 7
TURN_CONTEXT = struct_dtype(
    team="i4",
    opponent="i4",  # the next opponent's team
    in_foot="?",
    others_ready="?",  # everyone else who has to be in their Foot is there
    partner_in_hand="?",
    threatened="?",  # an opponent may well go out before this seat's next turn
    stage="i4",  # how near this team and the next are to going out, and whether this seat is in its Foot
    pile_bucket="i4",
    stock_bucket="i4",
    unseen=("i4", KINDS),
    unseen_count="i4",
    supply=("i4", RANKS),
    partners_hold=("i4", RANKS),
    previous_seat=("i4", RANKS),  # what the seat before has shown of this rank, and its team's meld
    their_cards=("i4", RANKS),  # the next opponents' meld of this rank, and what they are known to hold
    discard_rows=("i4", (DISCARD_CASES, DISCARD_ROWS)),
    fixed_rows=("i4", MAX_FIXED_ROWS),
    fixed_count="i4",
)
TurnContext = Annotated[Any, TURN_CONTEXT]  # what no choice in this turn can change


@compiled(fastmath=True, eager=True)
def books_needed(position: Position, team: int) -> tuple[int, int, int]:
    """The clean, dirty and wild books that a team lacks for going out."""
    clean, dirty = position.clean_books - position.clean[team], position.dirty_books - position.dirty[team]
    return max(0, clean), max(0, dirty), max(0, position.wild_books - position.wild_cards[team] // BOOK)


@compiled(fastmath=True, eager=True)
def books_short(position: Position, team: int) -> int:
    return sum(books_needed(position, team))


@compiled(fastmath=True, eager=True)
def hand_bucket(cards: int) -> int:
    return int(_HAND_BUCKETS[min(cards, 28)])


@compiled(fastmath=True, eager=True)
def _meld_shape(length: int, wilds: int) -> int:
    return max(0, length - 2) * 4 + wilds


@compiled(fastmath=True, eager=True)
def _meld_class(length: int, wilds: int) -> int:
    return 0 if length == 0 else 1 + (length > 4) + 2 * (wilds > 0)


@compiled(fastmath=True, eager=True)
def rank_rows(
    position: Position, context: TurnContext, rank: int, held: int, length: int, wilds: int, discarded: int
) -> tuple[int, ...]:
    """The rows for one rank, given the cards of it left in hand and the team's open meld."""
    seat, few, their_length = position.seat, min(held, 3), position.lengths[context.opponent, rank]
    in_pile, played = position.pile[rank] + discarded, position.hand[rank] - held
    theirs, has_book = (their_length > 0) + (their_length > 4), position.has_book[context.team, rank]
    others = (_POINT_BUCKETS[rank] * 3 + context.partners_hold[rank]) * 2 + has_book
    # What the table has seen of this seat's cards, and so whether the rank looks safe to discard to it.
    shown = min(2, max(0, position.known[seat, rank] - played))
    thrown = 0 if discarded else _AGE_BUCKETS[min(position.since_discarded[seat, rank] + 1, MAX_AGE)]
    melded = played > discarded or position.last_melded[seat, rank] > 0
    looks = ((shown * 4 + thrown) * 4 + _AGE_BUCKETS[position.since_passed[seat, rank]]) * 2 + melded
    return (
        HELD_AND_MELD + min(held, 7) * 20 + _meld_shape(length, wilds),
        HELD_AND_SUPPLY + (min(held, 4) * 5 + _meld_class(length, wilds)) * 7 + context.supply[rank],
        HELD_AND_PILE + ((few * 3 + (length > 0) + (wilds > 0)) * 4 + min(in_pile, 3)) * 3 + theirs,
        HELD_AND_OTHERS + (few * 2 + (length > 0)) * 18 + others,
        HELD_AND_LOOKS + (few * 2 + (length > 0)) * 96 + looks,
        HELD_AND_PREVIOUS + few * 80 + context.previous_seat[rank],
        OUR_BOOK_WITH_PILE + (min(in_pile, 4) * 10 + min(held + length, 9)) * 2 + (wilds > 0),
        THEIR_BOOK_WITH_PILE + min(in_pile, 4) * 80 + context.their_cards[rank],
        HELD_AND_STAGE + (few * 20 + _meld_shape(length, wilds)) * 18 + context.stage,
    )


@compiled(fastmath=True, eager=True)
def _set_discard_rows(position: Position, context: TurnContext) -> None:
    """The rows for each discard, as the pile's top card."""
    following = (position.seat + 1) % position.players
    for discard in range(RANKS, DISCARD_CASES):
        blocker = 1 if discard <= JOKER else 2 if discard <= RED_THREE else 3 + discard - INTO_FOOT
        context.discard_rows[discard, 0] = TOP_AND_PILE + blocker * 8 + context.pile_bucket
        context.discard_rows[discard, 1] = HOUSE_RULE  # the row that is always on
    for rank in range(RANKS):
        shape = _meld_shape(position.lengths[context.opponent, rank], position.wilds[context.opponent, rank])
        context.discard_rows[rank, 0] = TOP_AND_PILE + context.pile_bucket
        known, in_pile = min(position.known[following, rank], 3), min(position.pile[rank], 3)
        context.discard_rows[rank, 1] = TOP_AND_NEXT_HAND + (shape * 4 + known) * 4 + in_pile


@compiled(fastmath=True, eager=True)
def take_rows(position: Position, context: TurnContext, rank: int) -> tuple[int, ...]:
    """The rows from which the network tells whether the next seat would take the pile with this rank."""
    seat, team = (position.seat + 1) % position.players, context.opponent
    cards, in_foot = position.hand_sizes[seat], position.in_foot[seat]
    unknown, others_know = cards or position.foot_size, 0
    for kind in range(KINDS):
        unknown -= position.known[seat, kind]
    for other in range(team, position.players, position.teams):
        others_know += position.known[other, rank] * (other != seat)
    known, length = min(position.known[seat, rank], 3), position.lengths[team, rank]
    expected = unknown * context.unseen[rank] / max(1, context.unseen_count)
    likely = 0
    for edge in _EXPECTED_EDGES:
        likely += expected > edge
    stage = 2 if cards == 0 else in_foot  # 2: it is about to pick up its Foot
    is_open, meld = position.melded[team] > 0, _meld_class(length, position.wilds[team, rank])
    clean, dirty, _ = books_needed(position, team)
    needs = min(2, clean) + min(2, dirty)
    unfrozen = position.pile[TWO] + position.pile[JOKER] == 0
    easier = unfrozen * (position.take_with_wild + 2 * position.take_onto_meld)
    ours = _meld_class(position.lengths[context.team, rank], position.wilds[context.team, rank])
    return (
        TAKE_HOLDING + (known * 12 + likely) * 3 + stage,
        TAKE_MELD + (_meld_shape(length, position.wilds[team, rank]) * 2 + position.has_book[team, rank]) * 3
        + min(others_know, 2),
        TAKE_DISCARDED + position.since_discarded[seat, rank] * 10 + position.turns_held[seat],
        TAKE_PASSED + (position.since_passed[seat, rank] * 2 + is_open) * 4 + known,
        TAKE_MELDED + (min(position.last_melded[seat, rank], 3) * 5 + meld) * 4 + known,
        TAKE_CARDS + (hand_bucket(cards) * 2 + in_foot) * 6 + _UNKNOWN_BUCKETS[min(unknown, 13)],
        TAKE_NEEDS + (needs * 2 + in_foot) * 8 + context.pile_bucket,
        TAKE_OPENING + ((0 if is_open else 1 + min(5, position.minimum // 30)) * 3 + _POINT_BUCKETS[rank]) * 4
        + min(3, position.known[seat, TWO] + position.known[seat, JOKER]),
        TAKE_RULES + ((easier * 2 + (length > 0)) * 5 + ours) * 4 + min(position.pile[rank], 3),
    )  # fmt: skip


@compiled(fastmath=True, eager=True)
def _bonus_class(bonus: int) -> int:
    found = 0
    for trained in TRAINED_BONUSES[1:]:
        found += bonus >= trained
    return found


@compiled(fastmath=True, eager=True)
def draw_row(position: Position, context: TurnContext, left: int, books: int) -> int:
    """For a draw other than two, and a turn that leaves so many cards, and so many books to make."""
    cards = (position.draw - 1) * 16 + hand_bucket(left)
    return int(DRAW_AND_CARDS + (cards * 2 + context.in_foot) * 2 + (books > 0))


@compiled(fastmath=True, eager=True)
def _wild_meld_class(position: Position, wild_cards: int) -> int:
    needed = min(2, max(0, position.wild_books - wild_cards // BOOK))
    return int((_bonus_class(position.wild_book) * 3 + needed) * 5 + max(0, wild_cards % BOOK - 2))


@compiled(fastmath=True, eager=True)
def wild_book_rows(position: Position, context: TurnContext, laid: int, held: int) -> tuple[int, ...]:
    """For a turn that lays so many wilds on the wild meld, and keeps so many."""
    ours, stock = position.wild_cards[context.team] + laid, context.stock_bucket // 4
    return (
        WILD_MELD + _wild_meld_class(position, ours) * 8 + min(held, 7),
        WILDS_AND_STOCK + (_bonus_class(position.wild_book) * 11 + min(ours % BOOK + held, 10)) * 4 + stock,
        THEIR_WILD_MELD + _wild_meld_class(position, position.wild_cards[context.opponent]) * 4 + stock,
    )


@compiled(fastmath=True, eager=True)
def sevens_rows(
    position: Position, context: TurnContext, held: int, length: int, wilds: int, discarded: int
) -> tuple[int, ...]:
    """Given the 7s left in hand and the team's open meld of them."""
    bonus, other, stock = _bonus_class(position.sevens_premium), context.opponent, context.stock_bucket // 4
    theirs = 5 if position.wilds[other, SEVENS] else max(0, position.lengths[other, SEVENS] - 2)
    return (
        SEVENS_MELD + (bonus * 6 + (5 if wilds else max(0, length - 2))) * 8 + min(held, 7),
        SEVENS_AND_STOCK + (bonus * 11 + min(held + length * (not wilds), 10)) * 4 + stock,
        THEIR_SEVENS + ((bonus * 6 + theirs) * 4 + min(position.pile[SEVENS], 3)) * 2 + discarded,
    )


@compiled(fastmath=True, eager=True)
def _progress(position: Position, team: int) -> tuple[int, int]:
    """How near a team is to going out: in steps from 0 to 2, and as an index of a table of (4, 3, 5, 4)."""
    in_hand, fewest, melds = 0, 99, 0
    for seat in range(team, position.players, position.teams):
        in_hand += not position.in_foot[seat]
        fewest = min(fewest, position.hand_sizes[seat] if seat != position.seat else fewest)
    for rank in range(RANKS):
        melds += position.lengths[team, rank] > 0
    short = min(3, books_short(position, team))
    index = ((short * 3 + min(2, in_hand)) * 5 + min(4, fewest // 2)) * 4 + min(3, melds // 2)
    return min(2, (short + 2 * in_hand) // 2), index


@compiled(fastmath=True, eager=True)
def _add_fixed_row(context: TurnContext, row: int) -> None:
    context.fixed_rows[context.fixed_count] = row
    context.fixed_count += 1


@compiled(fastmath=True, eager=True)
def set_context(position: Position, context: TurnContext) -> None:
    seat, players, teams = position.seat, position.players, position.teams
    context.team, context.opponent = seat % teams, (seat + 1) % players % teams
    if context.opponent == context.team:
        context.opponent = (seat + 1) % teams
    context.in_foot, context.others_ready, context.partner_in_hand = position.in_foot[seat], True, False
    context.threatened = context.unseen_count = context.fixed_count = pile = 0
    for kind in range(KINDS):
        unshown = max(0, position.hand[kind] - position.known[seat, kind])
        context.unseen[kind] = max(0, position.hidden[kind] - unshown)
        context.unseen_count += context.unseen[kind]
        pile += position.pile[kind]
    context.pile_bucket = _PILE_BUCKETS[min(pile + 1, 7 if position.top_seven else 16)]

    previous = (seat + players - 1) % players
    for rank in range(RANKS):
        partners = opponents = 0
        for other in range(context.team, players, teams):
            partners += position.known[other, rank] * (other != seat)
        for other in range(context.opponent, players, teams):
            opponents += position.known[other, rank]
        context.partners_hold[rank] = min(partners, 2)
        context.supply[rank] = min(6, context.unseen[rank] * 5 // (3 * position.decks))
        thrown = _AGE_BUCKETS[position.since_discarded[previous, rank]]
        meld = _meld_class(position.lengths[previous % teams, rank], position.wilds[previous % teams, rank])
        context.previous_seat[rank] = (min(position.known[previous, rank], 3) * 4 + thrown) * 5 + meld
        shape = _meld_shape(position.lengths[context.opponent, rank], position.wilds[context.opponent, rank])
        context.their_cards[rank] = shape * 4 + min(opponents, 3)

    for step in range(1, players):
        other = (seat + step) % players
        is_partner = other % teams == context.team
        role = 0 if is_partner else 1 if step == 1 else 2
        if (is_partner or position.whole_table) and not position.in_foot[other]:
            context.others_ready = False
            context.partner_in_hand |= is_partner and position.hand_sizes[other] > 0
        if not is_partner and position.in_foot[other] and position.hand_sizes[other] <= 2:
            context.threatened |= books_short(position, other % teams) == 0
        if step >= position.trained_players:
            continue
        cards = position.in_foot[other] * 16 + hand_bucket(position.hand_sizes[other])
        wilds = position.known[other, TWO] + position.known[other, JOKER]
        _add_fixed_row(context, SEAT_CARDS + role * 32 + cards)
        _add_fixed_row(context, SEAT_WILDS + role * 4 + min(3, wilds))

    for step in range(1, position.trained_teams):
        team, all_in_foot = (seat + step) % teams, True
        for other in range(team, players, teams):
            all_in_foot &= position.in_foot[other]
        clean, dirty, _ = books_needed(position, team)
        needs = min(2, clean) * 4 + min(3, dirty)
        _add_fixed_row(context, OPPONENT_NEEDS + (needs * 2 + (position.melded[team] > 0)) * 2 + all_in_foot)

    ours, theirs = _progress(position, context.team), _progress(position, context.opponent)
    context.stage = (ours[0] * 3 + theirs[0]) * 2 + context.in_foot
    _add_fixed_row(context, TEAM_PROGRESS + ours[1])
    _add_fixed_row(context, TEAM_PROGRESS + 240 + theirs[1])
    their_books = position.clean[context.opponent] + position.dirty[context.opponent]
    _add_fixed_row(context, OPPONENT_BOOKS + min(9, their_books))
    if position.melded[context.opponent] == 0:
        _add_fixed_row(context, OPPONENT_MINIMUM + min(5, position.minimum // 30))
    context.stock_bucket = _STOCK_BUCKETS[min(43, 2 * position.stock // (position.draw * players))]
    _add_fixed_row(context, STOCK + context.stock_bucket)
    _add_fixed_row(context, TABLE + position.trained_players * 7 + position.trained_teams)
    rules = (
        position.take_with_wild,
        position.take_onto_meld,
        position.add_to_books,
        position.whole_table,
        position.reshuffle,
    )
    for index in range(len(rules)):
        if rules[index]:
            _add_fixed_row(context, HOUSE_RULE + 1 + index)
    in_pile, unseen = position.pile[TWO] + position.pile[JOKER], context.unseen[TWO] + context.unseen[JOKER]
    _add_fixed_row(context, PILE_HOLDS + min(3, in_pile) * 4 + min(3, position.pile[BLACK_THREE]))
    _add_fixed_row(context, WILD_SUPPLY + min(7, unseen * 36 // max(1, context.unseen_count)))
    _set_discard_rows(position, context)
