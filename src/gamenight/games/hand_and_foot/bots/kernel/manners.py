"""Bonuses and penalties in points, set and not trained, that make the expert a partner whom people can read.

It lays the naturals that will go down, but for a pair to take the pile with, and leaves room on its melds
for a partner whom the team is waiting for.
"""

from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.features import DRAWING
from gamenight.games.hand_and_foot.bots.kernel.position import TWO, Position
from gamenight.games.hand_and_foot.bots.kernel.turn_state import (
    CLEAN,
    DIRTY,
    HELD_BACK,
    LOOSE_PAIRS,
    ROOM,
    SET_POINTS,
    TurnState,
)
from gamenight.games.hand_and_foot.bots.meld_plan import CARDS_FOR_A_TAKE, PAIR
from gamenight.games.hand_and_foot.rules.melds import BOOK

HELD_BACK_PENALTY, MILD_PENALTY = 110, 10  # a card; more if it is discarded or would close a book
WILD_DISCARD_PENALTY = 60
LAST_CHANCE_BONUS = 100  # for each book closed while an opponent is about to go out
STUCK_CARD_PENALTY = 200  # in a Hand that the team is waiting for, for each card that has no place to go
ROOM_BONUS, OWN_ROOM_BONUS = 100, 25  # for each of `ROOM`, left by that Hand's partners and by itself
STARVED_PENALTY = 300  # with a draw of one, for each card short of what it takes to get the pile


@compiled(fastmath=True, eager=True)
def manners_bonus(
    position: Position, turn: TurnState, is_open: bool, left: int, wilds: int, stuck: int, books_needed: int
) -> float:
    """For a turn that leaves so many cards, wilds and stuck cards in hand, and so many books to make."""
    totals, context = turn.totals, turn.context
    has_books = context.books_short + position.wild_books_needed == 0 and position.players > position.teams
    bonus = LAST_CHANCE_BONUS * context.threatened * (totals[CLEAN] + totals[DIRTY])
    bonus -= WILD_DISCARD_PENALTY * (turn.discard == TWO)
    if has_books and context.in_foot and context.partner_in_hand:
        bonus += ROOM_BONUS * totals[ROOM]
    elif (is_open or totals[SET_POINTS] >= position.minimum) and turn.discard != DRAWING:
        bonus -= (MILD_PENALTY if turn.holds_back else HELD_BACK_PENALTY) * totals[HELD_BACK]
    if has_books and not context.in_foot:
        # A pair is sooner placed than two single cards, and a spare wild places the next pair.
        relief = 0.7 * min(abs(wilds - totals[LOOSE_PAIRS]), 2)
        bonus += OWN_ROOM_BONUS * totals[ROOM] - STUCK_CARD_PENALTY * (stuck - relief + 4 * (left > 0))
    wild_books, wild_length = divmod(position.wild_length + turn.on_wild_meld, BOOK)
    toward_wild_book = BOOK if wild_books else wild_length
    bonus += turn.wild_urge * toward_wild_book + turn.kept_wild_bonus * min(wilds, BOOK - toward_wild_book)
    if position.draw == 1 and left:  # only taking the pile can refill the hand
        enough = CARDS_FOR_A_TAKE if context.in_foot and books_needed else PAIR
        bonus -= STARVED_PENALTY * max(0, enough - left)
    return float(bonus)
