from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pydantic import computed_field

from gamenight.engine.cards import Card, Cards, pretty
from gamenight.engine.errors import IllegalMove
from gamenight.engine.sheet import Sides
from gamenight.engine.state import ForBots, Move, View
from gamenight.engine.words import listing
from gamenight.games.hand_and_foot.rules.melds import (
    MELD_RANKS,
    TOP_SEVEN,
    WILD_RANK,
    Group,
    MeldKind,
    Melds,
    books,
    check_take,
    is_wild,
    kind_of,
    lay,
    ways_to_lay,
    wild_books,
    wilds_in,
)
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove, Meld, Take
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import (
    UNSEEN,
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


def _cards_of(groups: tuple[Group, ...]) -> Cards:
    return tuple(card for group in groups for card in group.cards)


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

    @computed_field
    @property
    def take_with(self) -> Cards | None:
        """The cards that begin a legal take, if this seat can make one now. Opening may need more."""
        return self._take.groups[0].cards if isinstance(self._take, Take) else None

    @computed_field
    @property
    def why_no_take(self) -> tuple[str, str | None] | None:
        """The reason and its rule, if this seat must draw from the stock."""
        return (self._take.reason, self._take.rule) if isinstance(self._take, IllegalMove) else None

    @cached_property
    def _take(self) -> Take | IllegalMove | None:
        """A legal take, or else the refusal of the one that comes nearest."""
        if self.phase != "draw" or self.seat is None or self.seat != self.turn:
            return None
        refusals: dict[str | None, IllegalMove] = {}
        for take in self._takes():
            try:
                self.melds_after(take)
            except IllegalMove as refusal:
                refusals.setdefault(refusal.rule, refusal)
            else:
                return take
        if "opening" in refusals:
            why = f"To take the pile you must open with {self.minimum}, and your cards cannot make that."
            return IllegalMove(why, "opening")
        return refusals.get("going-out") or next(iter(refusals.values()))

    def _takes(self) -> Iterator[Take]:
        """Takes to try, the simplest first. If any take is legal, one of these is."""
        rank = (self.top or "3")[0]
        naturals = tuple(card for card in self.hand if card[0] == rank and not is_wild(card))
        wilds = tuple(sorted(filter(is_wild, self.hand), key=lambda card: -points_of([card])))
        pairs = (naturals[:2], (), naturals[:1] + wilds[-1:], naturals[:1] + wilds[:1])
        firsts = [Group(rank, cards) for cards in dict.fromkeys(pairs) if len(cards) != 1]
        yield from (Take((first,)) for first in firsts)
        for first in firsts:
            try:
                melds = self._lay_first(first)
            except IllegalMove:
                continue
            rest = Counter(self.hand) - Counter(first.cards)
            yield from (Take((first, *more)) for more in self._richer(melds, tuple(rest.elements())))

    def _richer(self, melds: Melds, cards: Cards) -> Iterator[tuple[Group, ...]]:
        """Ways to lay these cards, rank by rank, going on from the richest for each number of wilds."""
        wilds = tuple(sorted(filter(is_wild, cards), key=lambda card: -points_of([card])))
        richest: dict[int, tuple[Group, ...]] = {0: ()}
        for rank in MELD_RANKS + WILD_RANK:
            naturals = tuple(card for card in cards if card[0] == rank and not is_wild(card))
            for used, groups in list(richest.items()):
                for more in ways_to_lay(self.options, melds, rank, naturals, wilds[used:]):
                    laid = _cards_of(groups + more)
                    yield groups + more
                    if points_of(laid) > points_of(_cards_of(richest.get(wilds_in(laid), ()))):
                        richest[wilds_in(laid)] = groups + more

    def preview(self, move: Move) -> str:
        """`out`, `foot` or `laid`. A meld that is set out early is judged as it would be after the draw."""
        has_drawn = self.seat == self.turn and self.phase == "play"
        if not isinstance(move, Meld | Take):
            raise IllegalMove("Only a meld or a take has a preview.")
        if isinstance(move, Take) and (has_drawn or self.seat != self.turn):
            raise IllegalMove("The pile is taken only as your turn begins.", "turn")
        coming = 0 if has_drawn or isinstance(move, Take) else self.options.draw
        view = replace(self, turn=self.seat, hand=self.hand + (UNSEEN,) * coming)
        view.melds_after(move)
        if view._cards_left(move):
            return "laid"
        return "out" if view.in_foot[view.on_turn] else "foot"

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

    def _cards_left(self, move: Meld | Take) -> int:
        return len(self.hand) - len(_cards_of(move.groups)) + isinstance(move, Take) * self.cards_under_top

    def _lay_first(self, first: Group) -> Melds:
        """The team's melds with the pile's top card, and the cards that take it."""
        melds = self.melds[self.team]
        always_fits = check_take(self.options, melds, self.top, self.frozen, first)
        return lay(
            self.options, melds, Group(first.rank, (*self.memory.pile[-1:], *first.cards)), always_fits
        )

    def melds_after(self, move: Meld | Take) -> Melds:
        """The team's melds after the seat on turn makes this move. The player can see all that decides it."""
        own = _cards_of(move.groups)
        if missing := Counter(own) - Counter(self.hand):
            card = next(iter(missing))
            raise IllegalMove(
                f"You do not hold {'another' if card in self.hand else 'the'} {pretty(card)}.", "melds"
            )
        before = melds = self.melds[self.team]
        groups, left, laid = move.groups, self._cards_left(move), points_of(own)
        if isinstance(move, Take):
            melds, groups = self._lay_first(groups[0]), groups[1:]
            laid += points_of(self.memory.pile[-1:])
        for group in groups:
            melds = lay(self.options, melds, group)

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
