"""A beginner: lays what it can, often overlooks the pile, and does not think about its discards."""

from random import Random

from gamenight.bots.hand_and_foot.meld_plan import MeldPlan
from gamenight.bots.hand_and_foot.outlook import is_seven
from gamenight.bots.hand_and_foot.tactics import closing_books, emptying, first_take, opening, prizes_sevens
from gamenight.games.hand_and_foot.melds import is_wild
from gamenight.games.hand_and_foot.notation import Discard, Draw, HandAndFootMove
from gamenight.games.hand_and_foot.view import HandAndFootView

CHANCE_TO_NOTICE_PILE = 0.3


def choose(view: HandAndFootView, rng: Random) -> HandAndFootMove:
    start = MeldPlan.start(view)
    if view.phase == "draw":
        take = first_take(start) if rng.random() < CHANCE_TO_NOTICE_PILE else None
        return take.move if take else Draw()
    if plan := opening(start):
        plan = emptying(plan) or closing_books(plan, max_wilds=2)
        if plan.groups:
            return plan.move
    threes = [card for card in view.hand if card[0] == "3"]
    naturals = [card for card in view.hand if not is_wild(card)]
    loose = [card for card in naturals if len(start.naturals(card[0])) < 3]
    if prizes_sevens(start):
        loose = [card for card in loose if not is_seven(card)]
    return Discard(rng.choice(threes or loose or naturals or view.hand[:1]))
