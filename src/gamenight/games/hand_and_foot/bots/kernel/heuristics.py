"""Bonuses and penalties in points, set and not trained, that make the expert a better partner."""

import numpy as np

from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.position import TWO, Position
from gamenight.games.hand_and_foot.bots.kernel.turn_state import (
    CLEAN,
    DIRTY,
    DISCARD_PENALTY,
    OPEN,
    PARTNER_FIT,
    UNCLOSED_BOOKS,
    UNMELDED_CARDS,
    TurnState,
)
from gamenight.games.hand_and_foot.bots.meld_plan import CARDS_FOR_A_TAKE
from gamenight.games.hand_and_foot.rules.melds import BOOK

UNMELDED_CARD_PENALTY = 6  # for holding a card that could be melded
UNCLOSED_BOOK_PENALTY = 25  # for holding the cards that close a book
NOT_OPENING_PENALTY = 30
WILD_DISCARD_PENALTY = 60
MELDABLE_DISCARD_PENALTY = np.array([0, 0, 0, 200, 200, 220, 400])  # by the meld's length
PARTNER_FIT_BONUS = 200  # for melds that take the whole of a partner's Hand, and less for part of it
# While a team waits for a player to reach their Foot, by the books that it still needs as the turn begins.
STUCK_CARD_PENALTY = np.array([70, 20, 0])  # for that player, for each card that only a discard gets rid of
OPEN_MELD_BONUS = np.array([120, 10, 0])  # for the whole team
LAST_CHANCE_BONUS = 200  # for each book closed while an opponent is about to go out
FEW_CARDS = 2
STARVED_FOOT_PENALTY = 150  # with a draw of one, for each card short of what it takes to get the pile


@compiled(fastmath=True, eager=True)
def _books_short(position: Position, team: int) -> int:
    clean, dirty = position.clean_books - position.clean[team], position.dirty_books - position.dirty[team]
    return int(max(0, clean) + max(0, dirty))


@compiled(fastmath=True, eager=True)
def set_urgency(position: Position, turn: TurnState) -> None:
    turn.books_short = min(2, _books_short(position, turn.context.team) + position.wild_books_needed)
    turn.threatened = False
    for team in range(position.teams):
        may_go_out, few_cards = team != turn.context.team and _books_short(position, team) == 0, False
        for seat in range(team, position.players, position.teams):
            may_go_out &= position.in_foot[seat] > 0
            few_cards |= position.hand_sizes[seat] <= FEW_CARDS
        turn.threatened |= may_go_out and few_cards


@compiled(fastmath=True, eager=True)
def heuristic_bonus(
    position: Position, turn: TurnState, is_open: bool, left: int, wilds: int, stuck: int, books_needed: int
) -> float:
    """For a turn that leaves so many cards, wilds and stuck cards in hand, and so many books to make."""
    totals, discard = turn.totals, turn.discard
    in_foot, others_ready = turn.context.in_foot, turn.context.others_ready
    wild_books, wild_length = divmod(position.wild_length + turn.on_wild_meld, BOOK)
    bonus = (
        PARTNER_FIT_BONUS * totals[PARTNER_FIT] / 100
        - WILD_DISCARD_PENALTY * (discard == TWO)
        - totals[DISCARD_PENALTY]
    )
    bonus -= (
        UNMELDED_CARD_PENALTY * totals[UNMELDED_CARDS]
        + UNCLOSED_BOOK_PENALTY * totals[UNCLOSED_BOOKS]
        + NOT_OPENING_PENALTY * (not is_open)
    )
    if position.players > position.teams and not (in_foot and others_ready):
        urgency = turn.books_short
        bonus += OPEN_MELD_BONUS[urgency] * totals[OPEN]
        bonus -= STUCK_CARD_PENALTY[urgency] * (stuck + 3 * (left > 0)) * (not in_foot)
    bonus += LAST_CHANCE_BONUS * turn.threatened * (totals[CLEAN] + totals[DIRTY])
    toward_wild_book = BOOK if wild_books else wild_length
    bonus += turn.wild_urge * toward_wild_book + turn.kept_wild_bonus * min(wilds, BOOK - toward_wild_book)
    if position.draw == 1 and in_foot and books_needed:
        bonus -= STARVED_FOOT_PENALTY * max(0, CARDS_FOR_A_TAKE - left)
    return float(bonus)
