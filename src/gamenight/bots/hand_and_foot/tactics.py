"""Rules of thumb that the levels share: opening, taking the pile and spending wilds."""

from gamenight.bots.hand_and_foot.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.melds import BOOK


def ranks_to_keep_clean(plan: MeldPlan) -> set[str]:
    """The ranks of the longest clean melds, one for each clean book that the team still needs."""
    return set([meld.rank for meld in plan.open_melds if meld.is_clean][: plan.needs[0]])


def lay_one_wild(plan: MeldPlan, spared: set[str]) -> MeldPlan | None:
    """Spend a wild: on a pair if there is one, else on a meld, dirty and long ones first."""
    for rank in plan.pairs():
        if more := plan.laying(rank, 2, 1):
            return more
    for meld in sorted(plan.open_melds, key=lambda meld: meld.is_clean):
        if meld.rank not in spared and (more := plan.laying(meld.rank, 0, 1)):
            return more
    return None


def opening(plan: MeldPlan) -> MeldPlan | None:
    """Every natural, and as few wilds as reach the minimum."""
    plan = plan.with_naturals()
    while not plan.opens:
        more = lay_one_wild(plan, ranks_to_keep_clean(plan)) or lay_one_wild(plan, set())
        if more is None:
            return None
        plan = more
    return plan


def all_takes(plan: MeldPlan) -> list[MeldPlan]:
    """The least that takes the pile, in each way that leaves the team a clean meld if it needs one.

    The other melds wait until the pile's cards have arrived."""
    takes = (take if take.opens else opening(take) for take in plan.takes())
    return [
        take
        for take in takes
        if take
        and (ranks_to_keep_clean(take) or not ranks_to_keep_clean(plan) or take.needs[0] < plan.needs[0])
    ]


def first_take(plan: MeldPlan) -> MeldPlan | None:
    return next(iter(all_takes(plan)), None)


def closing_books(plan: MeldPlan, max_wilds: int = BOOK // 2) -> MeldPlan:
    """Finish books with wilds, sparing the melds that have to stay clean."""
    for meld in plan.open_melds:
        room = plan.room(meld.rank)
        if meld.rank not in ranks_to_keep_clean(plan) and room <= max_wilds:
            plan = plan.laying(meld.rank, 0, room) or plan
    return plan


def spending_wilds(plan: MeldPlan) -> MeldPlan:
    """Every wild that has a place, outside the melds that have to stay clean."""
    while plan.wilds and (more := lay_one_wild(plan, ranks_to_keep_clean(plan))):
        plan = more.with_naturals()
    return plan


def emptying(plan: MeldPlan) -> MeldPlan | None:
    """A way into the Foot, or out of the round, in this turn."""
    plan = plan.with_naturals()
    for start in (closing_books(plan), plan):
        end = spending_wilds(start)
        if end.cards_left <= 1:
            return end
    return None
