"""Rounds that may never end: how every level gets one moving, and warnings for the rules that cause them."""

from random import Random

from gamenight.engine.bots import Advice
from gamenight.engine.cards import Card
from gamenight.games.hand_and_foot.bots.explain import advice_for, describe_move
from gamenight.games.hand_and_foot.bots.meld_plan import PAIR, MeldPlan
from gamenight.games.hand_and_foot.bots.tactics import (
    closing_books,
    emptying,
    first_take,
    melding_pairs,
    opening,
)
from gamenight.games.hand_and_foot.rules.melds import BOOK, is_black_three, is_wild, wilds_in
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import CARD_POINTS
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

STALLED = 12  # turns with one Hand or Foot
RANDOM_DISCARDS = 0.1  # a share, so that no card that another seat needs is held forever


def has_stalled(view: HandAndFootView) -> bool:
    endless = view.options.draw == 1 and view.options.reshuffle
    return endless and len(view.memory.discards[view.on_turn]) >= STALLED


def finishing_advice(view: HandAndFootView, rng: Random) -> Advice:
    """Play just to go out. Only the pile adds cards, so pairs come before wilds until the books are made."""
    start = MeldPlan.start(view)
    needs_cards = any(start.needs) or view.wild_books_needed[view.team] > 0 or not start.open_melds

    def worth(card: Card) -> float:
        if is_wild(card):
            return 0.5 if needs_cards and len(view.hand) - len(start.wilds) <= PAIR else 99
        fits = start.room(card[0]) < BOOK and not needs_cards
        to_open = CARD_POINTS[card] / 15 * (not start.opens)
        return 0 if is_black_three(card) else len(start.naturals(card[0])) + 3 * fits + to_open + rng.random()

    if view.phase == "draw":
        take = first_take(start)
        # A pile that is larger than the stock would leave the others too little to draw.
        takes = take and needs_cards and view.cards_under_top <= view.stock_size
        move: HandAndFootMove = take.move if take and takes else Draw()
    else:
        plan = opening(start) or start
        plan = emptying(plan) or melding_pairs(closing_books(plan) if needs_cards else plan)
        card = rng.choice(view.hand) if rng.random() < RANDOM_DISCARDS else min(view.hand, key=worth)
        move = plan.move if plan.groups and plan.opens else Discard(card)
    if isinstance(move, Discard) and len(view.hand) > 1:
        words, why = describe_move(view, move), "round has stalled, so change a card"
        return Advice(move, f"{words}: the {why}.", f"{words}. The {why}.")
    return advice_for(view, move)


def stall_warnings(options: HandAndFootOptions) -> list[str]:
    warnings = []
    if options.draw == 1 and options.reshuffle:
        warnings.append(
            "With one card drawn and one discarded, a reshuffled stock never runs out, so a round in which "
            "nobody can go out would never end. Draw two, or do not reshuffle."
        )
    players = options.teams or options.table_sizes[0]
    needed, wilds = BOOK * options.wild_books + options.dirty_books, wilds_in(options.full_decks(players))
    if options.wild_books and 2 * needed > wilds:
        warnings.append(
            f"Going out takes at least {needed} wilds, and the decks for {players} players hold {wilds}, so "
            f"{'nobody could' if needed > wilds else 'a team would seldom'} go out at that table. "
            "Ask for fewer wild books, or use more decks."
        )
    return warnings
