"""Rules of thumb that the levels share: opening, taking the pile and spending wilds."""

from dataclasses import replace

from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.rough_odds import chance_of_more_wilds, likely_turns, sevens_premium
from gamenight.games.hand_and_foot.rules.melds import BOOK, SMALLEST_MELD, WILD_RANK, wild_books
from gamenight.games.hand_and_foot.rules.scoring import wild_books_needed

WILDS_A_DIRTY_BOOK = 3
HOPELESS = 0.05  # a chance below which even a wild book that is needed is given up


def ranks_to_keep_clean(plan: MeldPlan) -> set[str]:
    """The ranks of the longest clean melds, one for each clean book that the team still needs."""
    return set([meld.rank for meld in plan.open_melds if meld.is_clean][: plan.needs[0]])


def prizes_sevens(plan: MeldPlan) -> bool:
    return sevens_premium(plan.view.options) > 0 and likely_turns(plan.view) >= 1


def ranks_to_spare(plan: MeldPlan) -> set[str]:
    """The ranks that get no wild."""
    return ranks_to_keep_clean(plan) | ({"7"} if prizes_sevens(plan) else set())


def wants_wild_book(plan: MeldPlan) -> bool:
    """Whether the team needs one, or the wilds that it still takes would earn less elsewhere."""
    options, room = plan.view.options, plan.room(WILD_RANK)
    if not options.wild_book:
        return False
    chance = chance_of_more_wilds(plan.view, room - len(plan.wilds))
    pays = chance * options.wild_book > room * options.dirty_bonus / WILDS_A_DIRTY_BOOK
    return pays or (wild_books_needed(options, wild_books(plan.melds)) > 0 and chance > HOPELESS)


def building_wild_book(plan: MeldPlan) -> MeldPlan:
    """As many wilds as will go on a wild meld, if the team wants one."""
    if wants_wild_book(plan):
        for wilds in range(min(len(plan.wilds), plan.room(WILD_RANK)), 0, -1):
            if more := plan.laying(WILD_RANK, 0, wilds):
                return building_wild_book(more)
    return plan


def lay_one_wild(plan: MeldPlan, spared: set[str]) -> MeldPlan | None:
    """Spend a wild: on a pair if there is one, else on a meld, dirty and long ones first."""
    for rank in plan.pairs():
        if rank not in spared and (more := plan.laying(rank, 2, 1)):
            return more
    for meld in sorted(plan.open_melds, key=lambda meld: meld.is_clean):
        if meld.rank not in spared and (more := plan.laying(meld.rank, 0, 1)):
            return more
    return None


def opening(plan: MeldPlan) -> MeldPlan | None:
    """Every natural, and a wild meld that the team wants, or else as few wilds as reach the minimum."""
    plan = plan.with_naturals()
    if not plan.opens and (with_wild_meld := building_wild_book(plan)).opens:
        return with_wild_meld
    while not plan.opens:
        more = lay_one_wild(plan, ranks_to_spare(plan)) or lay_one_wild(plan, set())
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
    def dirties_sevens(take: MeldPlan) -> bool:
        return take.groups[0].rank == "7" and not take.groups[0].is_clean and prizes_sevens(take)

    return next((take for take in all_takes(plan) if not dirties_sevens(take)), None)


def closing_books(plan: MeldPlan, max_wilds: int = BOOK // 2, kept_wilds: int = 0) -> MeldPlan:
    """Finish books with wilds, sparing the melds that have to stay clean. A wild book comes first."""
    plan = building_wild_book(plan)
    if wants_wild_book(plan):
        return plan
    for meld in plan.open_melds:
        room = plan.room(meld.rank)
        if meld.rank not in ranks_to_spare(plan) and room <= min(max_wilds, len(plan.wilds) - kept_wilds):
            plan = plan.laying(meld.rank, 0, room) or plan
    return plan


def melding_pairs(plan: MeldPlan) -> MeldPlan:
    """A wild on each pair. More melds are more places for the team to play off its Hands."""
    if not wants_wild_book(plan):
        for rank in plan.pairs():
            if rank not in ranks_to_spare(plan):
                plan = plan.laying(rank, 2, 1) or plan
    return plan


def only_feet_needed(plan: MeldPlan, books_short: int = 0) -> bool:
    """Whether the team has its books, or all but so many, and one of its players is still in their Hand."""
    view = plan.view
    in_feet = all(view.in_foot[seat] for seat in view.teams[view.team])
    return sum(plan.needs) <= books_short and plan.opens and not in_feet


def keeps_team_waiting(plan: MeldPlan) -> bool:
    return only_feet_needed(plan) and not plan.in_foot


def delays_foot(take: MeldPlan) -> bool:
    """Whether the pile would bring cards with no place to go, to a player whom the team is waiting for."""
    view = take.view
    before = MeldPlan.start(view)
    after = MeldPlan(view, take.hand + view.pile_under_top, take.melds)
    return keeps_team_waiting(before) and _stuck_cards(after) > _stuck_cards(before)


def _stuck_cards(plan: MeldPlan) -> int:
    plan = melding_pairs(plan.with_naturals())
    return len(plan.hand) - len(plan.wilds)


def spending_wilds(plan: MeldPlan) -> MeldPlan:
    """Every wild that has a place, outside the melds that have to stay clean."""
    while plan.wilds and (
        more := lay_one_wild(plan, ranks_to_spare(plan)) or plan.laying(WILD_RANK, 0, SMALLEST_MELD)
    ):
        plan = more.with_naturals()
    return plan


def emptying(plan: MeldPlan) -> MeldPlan | None:
    """A way into the Foot, or out of the round, in this turn."""
    plan = replace(plan, all_in=True).with_naturals()
    for start in (closing_books(plan), plan):
        end = spending_wilds(start)
        if end.cards_left <= 1:
            return end
    return None
