from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import computed_field

from gamenight.engine.cards import Card, Cards, pretty
from gamenight.engine.errors import IllegalMove
from gamenight.engine.sheet import Sides
from gamenight.engine.state import ForBots, View
from gamenight.engine.words import listing
from gamenight.games.hand_and_foot.rules.melds import (
    TOP_SEVEN,
    Group,
    MeldKind,
    Melds,
    books,
    check_take,
    is_wild,
    kind_of,
    lay,
    wild_books,
)
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove, Meld, Take
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import (
    TeamScore,
    books_in_words,
    books_needed,
    points_of,
    score_team,
    tally_of,
    wild_books_needed,
)

# draw: the turn opens, from the stock or the pile. play: meld, then discard.
Phase = Literal["deal", "shuffle", "draw", "play"]


@dataclass(frozen=True)
class HandAndFootConstants:
    points: dict[Card, int]
    book: int
    smallest_meld: int


@dataclass(frozen=True)
class Memory:
    """What a watchful player remembers of this round. Every card in it was once face up."""

    pile: Cards  # from the bottom
    held: tuple[Cards, ...]  # for each seat, cards that it took with the pile and has not played since
    # The rest are for each seat, since it picked up the Hand or Foot that it now holds.
    discards: tuple[Cards, ...]  # in order
    passed: tuple[Cards, ...]  # the top cards that it left lying when it drew
    last_melded: tuple[Cards, ...]  # in its latest turn


@dataclass(frozen=True)
class HandAndFootView(View):
    options: HandAndFootOptions
    phase: Phase
    round: int  # from 0
    minimum: int
    teams: Sides  # seat s plays for team s % len(teams)
    hand: Cards  # the cards this seat holds, be they its Hand or its Foot
    fresh: Cards  # those of them that arrived in its latest turn
    hand_sizes: tuple[int, ...]
    in_foot: tuple[bool, ...]
    melds: tuple[Melds, ...]  # for each team
    red_threes: tuple[int, ...]  # for each team, face up
    books_needed: tuple[tuple[int, int], ...]  # for each team, clean and dirty
    wild_books_needed: tuple[int, ...]  # for each team
    top: Card | None
    pile_size: int
    frozen: bool
    stock_size: int
    last_round: tuple[TeamScore, ...]  # for each team; empty in the first round
    take_with: Cards | None  # the fewest of this seat's cards that match the pile's top card, if any do
    pile_blocked: bool  # its top card cannot be taken by anyone
    feet_needed: tuple[int, ...]  # for each team, the players who must still reach their Foot
    may_go_out: tuple[bool, ...]  # for each team
    memory: ForBots[Memory]

    @property
    def on_turn(self) -> int:
        """The seat on turn, or 0 once the game is over."""
        return self.turn or 0

    @property
    def next_seat(self) -> int:
        return (self.on_turn + 1) % len(self.in_foot)

    @property
    def team(self) -> int:
        """The team on turn."""
        return self.on_turn % len(self.teams)

    @property
    def cards_under_top(self) -> int:
        """How many cards a take brings into the player's hand."""
        taken = self.pile_size if self.options.pile_taken == "whole" else min(self.pile_size, TOP_SEVEN)
        return max(0, taken - 1)

    @property
    def pile_under_top(self) -> Cards:
        """Those cards, from the bottom, as a watchful player remembers them."""
        return self.memory.pile[-self.cards_under_top - 1 : -1]

    @computed_field
    @property
    def on_table(self) -> tuple[int, ...]:
        """For each team, what its books, melds and face-up red 3s are worth."""
        tallies = (
            replace(tally_of(melds), red_threes=reds)
            for melds, reds in zip(self.melds, self.red_threes, strict=True)
        )
        return tuple(score_team(self.options, tally).points for tally in tallies)

    @computed_field
    @property
    def meld_kinds(self) -> tuple[tuple[MeldKind, ...], ...]:
        """For each of `melds`, the kind of book that it is, or is on its way to."""
        return tuple(tuple(kind_of(self.options, meld) for meld in melds) for melds in self.melds)

    def safe_move(self) -> HandAndFootMove:
        if self.phase == "draw":
            return Draw()
        return Discard(min(self.hand, key=lambda card: (is_wild(card), points_of([card]))))

    def short_of_going_out(self, melds: Melds) -> list[str]:
        """What the team on turn would still lack with these melds, in a player's words."""
        wild = wild_books_needed(self.options, wild_books(melds))
        lacking = books_in_words(*books_needed(self.options, *books(melds)), wild)
        if self.feet_needed[self.team]:
            whole_table = self.options.in_their_foot == "table"
            lacking.append(f"everyone {'at the table' if whole_table else 'on the team'} in their Foot")
        return lacking

    def melds_after(self, move: Meld | Take) -> Melds:
        """The team's melds after the seat on turn makes this move. The player can see all that decides it."""
        own = [card for group in move.groups for card in group.cards]
        if missing := Counter(own) - Counter(self.hand):
            card = next(iter(missing))
            raise IllegalMove(
                f"You do not hold {'another' if card in self.hand else 'the'} {pretty(card)}.", "melds"
            )
        before = melds = self.melds[self.team]
        groups, left, always_fits = list(move.groups), len(self.hand) - len(own), False
        if isinstance(move, Take):
            always_fits = check_take(self.options, melds, self.top, self.frozen, groups[0])
            groups[0] = Group(groups[0].rank, (*self.memory.pile[-1:], *groups[0].cards))
            left += self.cards_under_top
        for index, group in enumerate(groups):
            melds = lay(self.options, melds, group, always_fits and index == 0)

        laid = sum(points_of(group.cards) for group in groups)
        if not before and laid < self.minimum:
            who = "Your team needs" if len(self.teams[self.team]) > 1 else "You need"
            raise IllegalMove(f"{who} {self.minimum} to open. These melds make {laid}.", "opening")
        if self.in_foot[self.on_turn] and left < 2:
            if left == 0 and not self.options.out_without_discard:
                raise IllegalMove(
                    "Keep a card to discard: the last card of a Foot is never melded.", "going-out"
                )
            if lacking := self.short_of_going_out(melds):
                raise IllegalMove(
                    "Keep two cards, one to discard and one to hold. "
                    f"Going out still needs {listing(lacking)}.",
                    "going-out",
                )
        return melds
