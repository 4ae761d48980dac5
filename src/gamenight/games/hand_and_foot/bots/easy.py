"""A beginner: lays what it can, often overlooks the pile, and does not think about its discards."""

from random import Random

from gamenight.engine.cards import Cards
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.tactics import (
    closing_books,
    emptying,
    first_take,
    melding_pairs,
    only_feet_needed,
    opening,
    prizes_sevens,
)
from gamenight.games.hand_and_foot.rules.melds import is_wild
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

CHANCE_TO_NOTICE_PILE = 0.3


def choose(view: HandAndFootView, rng: Random) -> HandAndFootMove:
    start = MeldPlan.start(view)
    if view.phase == "draw":
        take = first_take(start) if rng.random() < CHANCE_TO_NOTICE_PILE else None
        return take.move if take else Draw()
    if plan := opening(start):
        # A wild spent on a book is one fewer to empty the hand with, and a closed book takes no more cards.
        plan = emptying(plan) or (
            melding_pairs(plan) if only_feet_needed(plan) else closing_books(plan, max_wilds=1)
        )
        if plan.groups:
            return plan.move
    return Discard(rng.choice(_cards_to_spare(start)))


def _cards_to_spare(plan: MeldPlan) -> Cards:
    threes = tuple(card for card in plan.hand if card[0] == "3")
    naturals = tuple(card for card in plan.hand if not is_wild(card))
    loose = tuple(
        card
        for card in naturals
        if len(plan.naturals(card[0])) < (2 if only_feet_needed(plan) else 3)
        and not (card[0] == "7" and prizes_sevens(plan))
    )
    return threes or loose or naturals or plan.hand[:1]
