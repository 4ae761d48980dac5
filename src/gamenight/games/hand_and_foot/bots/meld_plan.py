"""A turn's melds, worked out a few cards at a time and then laid as one move."""

from dataclasses import dataclass, replace
from typing import Self

from gamenight.engine.cards import JOKER, Cards
from gamenight.engine.errors import IllegalMove
from gamenight.games.hand_and_foot.rules.melds import (
    BOOK,
    MELD_RANKS,
    SMALLEST_MELD,
    Group,
    Melds,
    books,
    check_take,
    is_wild,
    lay,
    open_meld,
)
from gamenight.games.hand_and_foot.rules.notation import Meld, Take
from gamenight.games.hand_and_foot.rules.scoring import RANK_POINTS, books_needed, points_of
from gamenight.games.hand_and_foot.rules.state import without
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

PAIR = 2
CARDS_FOR_A_TAKE = PAIR + 1  # one is to spare


@dataclass(frozen=True)
class MeldPlan:
    """Every step goes through the real rules, so a plan is legal once it meets the opening minimum."""

    view: HandAndFootView
    hand: Cards  # what is left of the cards held, without any that a take will bring
    melds: Melds
    groups: tuple[Group, ...] = ()
    taking: bool = False
    all_in: bool = False  # whether it may leave as few cards as the rules allow

    @classmethod
    def start(cls, view: HandAndFootView, all_in: bool = False) -> Self:
        return cls(view, view.hand, view.melds[view.team], all_in=all_in)

    def naturals(self, rank: str) -> Cards:
        return tuple(card for card in self.hand if card[0] == rank and card != JOKER)

    @property
    def wilds(self) -> Cards:
        """Jokers first: they count most on the table and cost most in the hand."""
        return tuple(card for card in reversed(self.hand) if is_wild(card))

    @property
    def open_melds(self) -> list[Group]:
        """Longest first."""
        return sorted((meld for meld in self.melds if not meld.is_book), key=lambda meld: -len(meld.cards))

    @property
    def needs(self) -> tuple[int, int]:
        """The clean and dirty books that the team would still lack."""
        return books_needed(self.view.options, *books(self.melds))

    @property
    def cards_left(self) -> int:
        return len(self.hand) + self.taking * self.view.cards_under_top

    @property
    def in_foot(self) -> bool:
        return self.view.in_foot[self.view.on_turn]

    @property
    def goes_out(self) -> bool:
        return self.in_foot and self.cards_left <= 1

    @property
    def opens(self) -> bool:
        """Whether the team is open after this plan."""
        laid = sum(points_of(meld.cards) for meld in self.melds)
        return bool(self.view.melds[self.view.team]) or (bool(self.melds) and laid >= self.view.minimum)

    @property
    def move(self) -> Meld | Take:
        return Take(self.groups) if self.taking else Meld(self.groups)

    def room(self, rank: str) -> int:
        meld = open_meld(self.melds, rank)
        return BOOK - len(meld.cards) if meld else BOOK

    def pairs(self) -> list[str]:
        """Ranks held exactly twice that have no meld to join, highest points first."""
        ranks = [rank for rank in MELD_RANKS if len(self.naturals(rank)) == 2 and self.room(rank) == BOOK]
        return sorted(ranks, key=lambda rank: -RANK_POINTS[rank])

    def laying(self, rank: str, naturals: int, wilds: int = 0) -> Self | None:
        """This plan with more cards laid, if the rules allow it."""
        cards = self.naturals(rank)[:naturals] + (self.wilds[:wilds] if wilds else ())
        if len(cards) < max(1, naturals + wilds):
            return None
        try:
            melds = lay(self.view.options, self.melds, Group(rank, cards))
        except IllegalMove:
            return None
        groups = list(self.groups)
        earlier = [index for index, group in enumerate(groups) if group.rank == rank]
        if earlier and open_meld(self.melds, rank):
            groups[earlier[-1]] = Group(rank, groups[earlier[-1]].cards + cards)
        else:
            groups.append(Group(rank, cards))
        return self._after(cards, melds, tuple(groups))

    def taking_with(self, naturals: int, wilds: int = 0) -> Self | None:
        """The take that begins with these cards, if the rules allow it."""
        view, rank = self.view, (self.view.top or " ")[0]
        cards = self.naturals(rank)[:naturals] + self.wilds[:wilds]
        if view.top is None or len(cards) < naturals + wilds:
            return None
        try:
            fits = check_take(view.options, self.melds, view.top, view.frozen, Group(rank, cards))
            melds = lay(view.options, self.melds, Group(rank, (view.top, *cards)), fits)
        except IllegalMove:
            return None
        return replace(self, taking=True)._after(cards, melds, (Group(rank, cards),))

    def takes(self) -> list[Self]:
        """Each way to start a take, those that spend no wild first."""
        ways = (self.taking_with(2), self.taking_with(0), self.taking_with(1, 1))
        return [way for way in ways if way]

    def with_rank(self, rank: str, keep: int = 0) -> Self:
        """As many naturals of a rank as will go down, but for `keep` of them."""
        spare = len(self.naturals(rank)) - keep
        room = self.room(rank)
        if room == BOOK and spare < SMALLEST_MELD and not self.view.options.add_to_books:
            return self
        for naturals in range(min(spare, room), 0, -1):
            if plan := self.laying(rank, naturals):
                return plan.with_rank(rank, keep)
        return self

    def with_naturals(self) -> Self:
        """Every natural that will go down. Books come first, since a Foot must keep cards back."""
        plan = self
        for rank in sorted(MELD_RANKS, key=lambda rank: self.room(rank) - len(self.naturals(rank))):
            plan = plan.with_rank(rank)
        return plan

    def _after(self, cards: Cards, melds: Melds, groups: tuple[Group, ...]) -> Self | None:
        plan = replace(self, hand=without(self.hand, cards), melds=melds, groups=groups)
        left = plan.cards_left
        if self.view.options.draw == 1 and not self.all_in and left <= self._cards_to_keep(plan):
            return None
        if not plan.in_foot or left > 1:
            return plan
        must_discard = not left and not self.view.options.out_without_discard
        return None if must_discard or self.view.short_of_going_out(melds) else plan

    def _cards_to_keep(self, after: Self) -> int:
        """Besides the discard. With a draw of one, only taking the pile can refill a hand."""
        closes_book = sum(meld.is_book for meld in after.melds) > sum(meld.is_book for meld in self.melds)
        starves = self.in_foot and any(after.needs) and not (closes_book or after.taking)
        return 0 if not self.opens else CARDS_FOR_A_TAKE if starves else PAIR
