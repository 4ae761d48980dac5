"""A sound player, by rules of thumb: it works toward the books that its team needs, and goes out."""

from gamenight.bots.hand_and_foot.meld_plan import MeldPlan
from gamenight.bots.hand_and_foot.outlook import black_threes_cost, likely_turns, turns_in_stock
from gamenight.bots.hand_and_foot.tactics import (
    closing_books,
    emptying,
    first_take,
    opening,
    prizes_sevens,
    ranks_to_keep_clean,
)
from gamenight.games.cards import Card
from gamenight.games.hand_and_foot.melds import BOOK, MELD_RANKS, is_black_three, is_wild, open_meld
from gamenight.games.hand_and_foot.notation import Discard, Draw, HandAndFootMove
from gamenight.games.hand_and_foot.scoring import CARD_POINTS
from gamenight.games.hand_and_foot.view import HandAndFootView

PILE_WORTH_A_PAIR = 4  # cards
SHORT_STOCK = 2  # turns each
PILE_CARD_VALUE = 30  # points


def choose(view: HandAndFootView) -> HandAndFootMove:
    start = MeldPlan.start(view)
    if view.phase == "draw":
        take = first_take(start)
        return take.move if take and _wants_pile(take) else Draw()
    plan = _melds(start)
    return (
        plan.move
        if plan and plan.groups
        else Discard(min(view.hand, key=lambda card: _discard_order(start, card)))
    )


def _wants_pile(take: MeldPlan) -> bool:
    view = take.view
    under = view.memory.pile[-view.cards_under_top - 1 : -1]
    threes = sum(map(is_black_three, under))
    gain = PILE_CARD_VALUE * (len(under) + 1 - threes)
    if black_threes_cost(view.options, threes, likely_turns(view)) > gain:
        return False
    # A team that could go out has no time to play off a handful of new cards.
    ready = take.in_foot and not view.short_of_going_out(view.melds[view.team])
    return not ready or view.pile_size <= PILE_WORTH_A_PAIR


def _melds(start: MeldPlan) -> MeldPlan | None:
    view = start.view
    plan = start if start.opens else opening(start)
    if plan is None:
        return None
    if emptied := emptying(plan):
        return emptied
    last_turns = turns_in_stock(view) <= SHORT_STOCK
    if last_turns or plan.in_foot or view.pile_size < PILE_WORTH_A_PAIR:
        return closing_books(plan.with_naturals())
    for rank in MELD_RANKS:
        # A pair can take the pile, unless the meld needs it now.
        held, room = len(plan.naturals(rank)), plan.room(rank)
        keeps_pair = held == 2 and held < room < BOOK and rank not in ranks_to_keep_clean(plan)
        plan = plan if keeps_pair else plan.with_rank(rank)
    return closing_books(plan)


def _discard_order(plan: MeldPlan, card: Card) -> tuple[int, int, bool, int]:
    """A sort key: the card to discard comes first."""
    if card[0] == "3" or is_wild(card):
        return (3 if is_wild(card) else 0, 0, False, CARD_POINTS[card])
    view, rank = plan.view, card[0]
    # Opponents have laid the ranks that they have open, so they seldom hold a pair of them.
    following = ((view.turn or 0) + 1) % len(view.in_foot) % len(view.teams)
    takeable = bool(open_meld(view.melds[following], rank)) == (
        view.options.take_onto_meld and not view.frozen
    )
    risky = takeable and following != view.team  # in uneven teams, a partner may be next
    wanted = plan.room(rank) < BOOK or (rank == "7" and prizes_sevens(plan))
    return (1 + wanted, len(plan.naturals(rank)), risky, CARD_POINTS[card])
