"""A sound player, by rules of thumb: it keeps pairs for the pile, and wilds for emptying its hand."""

from gamenight.engine.cards import Card
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.rough_odds import black_threes_cost, likely_turns, turns_in_stock
from gamenight.games.hand_and_foot.bots.tactics import (
    closing_books,
    delays_foot,
    emptying,
    first_take,
    keeps_team_waiting,
    melding_pairs,
    only_feet_needed,
    opening,
    prizes_sevens,
)
from gamenight.games.hand_and_foot.rules.melds import (
    BOOK,
    MELD_RANKS,
    SMALLEST_MELD,
    is_black_three,
    is_wild,
    open_meld,
)
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove
from gamenight.games.hand_and_foot.rules.scoring import CARD_POINTS
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

SHORT_STOCK = 2  # turns each
PILE_CARD_VALUE = 30  # points
KEPT_WILDS = 4
PILE_WORTH_BLOCKING, RICH_PILE = 3, 12  # cards
FEW_CARDS = 4
LATELY = 3  # turns
# What a discard costs. A risk counts in full on a rich pile.
BREAKS_PAIR, BREAKS_SET, FITS_MELD = 3, 4, 50
SURE_TO_BE_TAKEN, SEEN_TO_BE_SAFE = 5, -1.5


def choose(view: HandAndFootView) -> HandAndFootMove:
    start = MeldPlan.start(view)
    if view.phase == "draw":
        take = first_take(start)
        return take.move if take and _wants_pile(take) else Draw()
    plan = _melds(start)
    return plan.move if plan and plan.groups else Discard(_discard(start))


def _wants_pile(take: MeldPlan) -> bool:
    view = take.view
    under = view.pile_under_top
    threes = sum(map(is_black_three, under))
    gain = PILE_CARD_VALUE * (len(under) + 1 - threes)
    return black_threes_cost(view.options, threes, likely_turns(view)) <= gain and not delays_foot(take)


def _melds(start: MeldPlan) -> MeldPlan | None:
    view = start.view
    plan = start if start.opens else opening(start)
    if plan is None:
        return None
    if emptied := emptying(plan):
        return emptied
    if keeps_team_waiting(plan):
        return melding_pairs(plan.with_naturals())
    others_may_go_out = any(may for team, may in enumerate(view.may_go_out) if team != view.team)
    if others_may_go_out or (turns_in_stock(view) <= SHORT_STOCK and not view.options.reshuffle):
        return closing_books(plan.with_naturals())
    plan = plan.with_naturals() if view.may_go_out[view.team] else _keeping_pairs(plan)
    if plan.in_foot and only_feet_needed(plan, books_short=1):
        plan = melding_pairs(plan)
    return closing_books(plan, kept_wilds=KEPT_WILDS)


def _keeping_pairs(plan: MeldPlan) -> MeldPlan:
    """Every natural, but for a pair of each rank that has a meld and would not close it."""
    for rank in MELD_RANKS:
        held, room = len(plan.naturals(rank)), plan.room(rank)
        keeps_pair = 2 <= held < room and (room < BOOK or held >= SMALLEST_MELD + 2)
        plan = plan.with_rank(rank, keep=2 * keeps_pair)
    return plan


def _discard(plan: MeldPlan) -> Card:
    view = plan.view
    threes = [card for card in plan.hand if is_black_three(card)]
    naturals = [card for card in plan.hand if not is_wild(card) and card not in threes]
    if not naturals:
        return min(plan.hand, key=CARD_POINTS.__getitem__)
    card = min(naturals, key=lambda card: (_discard_cost(plan, card), CARD_POINTS[card]))
    # One black 3 can wait for a pile that is worth blocking.
    saves_three = (
        len(threes) == 1
        and view.pile_size < PILE_WORTH_BLOCKING
        and len(plan.hand) > FEW_CARDS
        and _discard_cost(plan, card) <= 0
        and not (keeps_team_waiting(plan) or view.options.black_three)
    )
    return threes[0] if threes and not saves_three else card


def _discard_cost(plan: MeldPlan, card: Card) -> float:
    view, rank = plan.view, card[0]
    held = len(plan.naturals(rank))
    wanted = plan.room(rank) < BOOK or (rank == "7" and prizes_sevens(plan))
    cost = FITS_MELD * wanted + (0 if held == 1 else BREAKS_PAIR if held == 2 else BREAKS_SET)
    return cost + _risk(view, rank) * min(1, (view.pile_size + 1) / RICH_PILE)


def _risk(view: HandAndFootView, rank: str) -> float:
    """That the next player takes the pile with this rank on top."""
    following, memory = view.next_seat, view.memory
    if following in view.teams[view.team]:  # in uneven teams
        return 0
    has_meld = open_meld(view.melds[following % len(view.teams)], rank) is not None
    has_pair = sum(card[0] == rank and not is_wild(card) for card in memory.held[following]) >= 2
    if has_pair or (has_meld and view.options.take_onto_meld and not view.frozen):
        return SURE_TO_BE_TAKEN
    lately = memory.discards[following][-LATELY:] + memory.passed[following][-LATELY:]
    # Players lay the ranks that they have open, so they seldom hold a pair of them.
    return SEEN_TO_BE_SAFE * (has_meld + any(card[0] == rank and not is_wild(card) for card in lately))
