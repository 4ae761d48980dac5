"""The arena's `greedy` level: it opens, takes the pile, melds and goes out as soon as it can.

Wilds finish books, and go down freely once it has three other cards. Either way it spares its longest
clean meld until the team has a clean book. It discards a 3, or else the cheapest card of the rank that it
holds fewest of.
"""

from gamenight.engine.cards import Card
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.tactics import closing_books, first_take, opening, spending_wilds
from gamenight.games.hand_and_foot.rules.melds import is_wild
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove
from gamenight.games.hand_and_foot.rules.scoring import CARD_POINTS
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

FEW_CARDS = 3  # with no more than this besides its wilds, it spends them freely


def choose(view: HandAndFootView) -> HandAndFootMove:
    start = MeldPlan.start(view, all_in=True)
    if view.phase == "draw":
        take = first_take(start)
        return take.move if take else Draw()
    if plan := opening(start):
        plan = closing_books(plan).with_naturals()
        if len(plan.hand) - len(plan.wilds) <= FEW_CARDS:
            plan = spending_wilds(plan)
        if plan.groups:
            return plan.move

    def discard_order(card: Card) -> tuple[bool, bool, int, int]:
        return card[0] != "3", is_wild(card), len(start.naturals(card[0])), CARD_POINTS[card]

    return Discard(min(view.hand, key=discard_order))
