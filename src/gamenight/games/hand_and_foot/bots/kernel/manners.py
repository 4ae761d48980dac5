"""Bonuses and penalties in points, set and not trained, that make the expert a partner whom people can read.

It lays the naturals that will go down, but for a pair to take the pile with, and leaves room on its melds
for a partner whom the team is waiting for.
"""

from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.features import DRAWING, books_short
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
from gamenight.games.hand_and_foot.rules.melds import BOOK, SMALLEST_MELD

HELD_BACK_PENALTY = 110  # for each card that could go down
FITTING_DISCARD, BOOK_HELD_BACK = 2, 3  # count as so many such cards
WILD_DISCARD_PENALTY = 60
LAST_CHANCE_BONUS = 100  # for each book closed while an opponent is about to go out
STUCK_CARD_PENALTY = 200  # in a Hand that the team is waiting for, for each card that has no place to go
FOOT_MISSED, SOONER_PLACED = 4, 0.7  # count as so many such cards, more and fewer
ROOM_BONUS = 100  # for each place that its partners leave it on the melds
# The places that a meld counts for: just by being open, at most for its room, and for a card known to fit.
OPEN_MELD, USEFUL_PLACES, PARTNERS_CARD = 3, 3, 2
NEEDED_WILD_BONUS = 200  # for each wild laid toward a wild book that the team needs
STARVED_PENALTY = 300  # with a draw of one, for each card short of what it takes to get the pile


@compiled(fastmath=True, eager=True)
def held_back(held: int, discarded: int, length: int) -> int:
    """How many cards of a rank a turn holds back from an open meld of this length, or from a new one."""
    keeps_pair = held == PAIR and 0 < length < BOOK - PAIR
    cards = held * (not keeps_pair) + FITTING_DISCARD * discarded
    fits = length > 0 or held + discarded >= SMALLEST_MELD
    return cards * fits + BOOK_HELD_BACK * (length + held + discarded >= BOOK)


@compiled(fastmath=True, eager=True)
def room(length: int, partners_hold: int) -> int:
    """The places that an open meld has for the last cards of a Hand."""
    return (OPEN_MELD + min(BOOK - length, USEFUL_PLACES) + PARTNERS_CARD * partners_hold) * (length > 0)


@compiled(fastmath=True, eager=True)
def manners_bonus(
    position: Position, turn: TurnState, is_open: bool, left: int, wilds: int, stuck: int, books_needed: int
) -> float:
    """For a turn that leaves so many cards, wilds and stuck cards in hand, and so many books to make."""
    totals, context = turn.totals, turn.context
    has_books = books_short(position, context.team) == 0 and position.players > position.teams
    bonus = LAST_CHANCE_BONUS * context.threatened * (totals[CLEAN] + totals[DIRTY])
    bonus -= WILD_DISCARD_PENALTY * (turn.discard == TWO)
    if has_books and context.in_foot and context.partner_in_hand:
        bonus += ROOM_BONUS * totals[ROOM]
    elif (is_open or totals[SET_POINTS] >= position.minimum) and turn.discard != DRAWING:
        bonus -= HELD_BACK_PENALTY * totals[HELD_BACK]
    if has_books and not context.in_foot:
        # A pair is sooner placed than two single cards, and a spare wild places the next pair.
        relief = SOONER_PLACED * min(abs(wilds - totals[LOOSE_PAIRS]), 2)
        bonus -= STUCK_CARD_PENALTY * (stuck + FOOT_MISSED * (left > 0) - relief)
        bonus -= HELD_BACK_PENALTY * PAIR * min(wilds, totals[LOOSE_PAIRS])
    wilds_short = max(0, position.wild_books * BOOK - position.wild_cards[context.team])
    bonus += NEEDED_WILD_BONUS * min(turn.on_wild_meld, wilds_short)
    if position.draw == 1 and left:  # only taking the pile can refill the hand
        enough = CARDS_FOR_A_TAKE if context.in_foot and books_needed else PAIR
        bonus -= STARVED_PENALTY * max(0, enough - left)
    return float(bonus)
