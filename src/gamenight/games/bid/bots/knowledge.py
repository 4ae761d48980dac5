"""What the seat on turn can work out for certain from its view."""

from collections.abc import Iterator
from functools import cached_property

from gamenight.engine.cards import DECK, SUITS, Card, Cards, height
from gamenight.games.bid.rules.scoring import best_card, points_for
from gamenight.games.bid.rules.view import BidView


class SeatKnowledge:
    def __init__(self, view: BidView) -> None:
        if view.seat is None or view.seat != view.turn or view.phase == "deal":
            raise ValueError("Only the seat on turn has a move to choose, and only after the deal.")
        self.view = view
        self.seat = view.seat
        self.players = len(view.scores)
        self.others = tuple((self.seat + step) % self.players for step in range(1, self.players))
        self.to_follow = self.others[: self.players - 1 - len(view.trick.cards)]
        self.tricks_left = len(view.hand)  # the current one included
        self.tricks_needed = self.tricks_needed_by(self.seat)

    def tricks_needed_by(self, seat: int) -> int:
        """The tricks that a seat still needs: less than 0 once it has too many."""
        return (self.view.bids[seat] or 0) - self.view.taken[seat]

    def plays(self) -> Iterator[tuple[int, Card, str]]:
        """Each card played this round, in order: by whom, and to which suit led."""
        for trick in (*self.view.tricks, self.view.trick):
            for place, card in enumerate(trick.cards):
                yield (trick.leader + place) % self.players, card, trick.cards[0][1]

    @cached_property
    def unseen(self) -> dict[str, Cards]:
        """By suit, the cards in other hands together with those never dealt."""
        seen = {*self.view.hand, self.view.turned, *(card for _, card, _ in self.plays())}
        return {suit: tuple(card for card in DECK if card[1] == suit and card not in seen) for suit in SUITS}

    @cached_property
    def voids(self) -> frozenset[tuple[int, str]]:
        """Each seat and suit where the seat has failed to follow."""
        return frozenset((seat, led) for seat, card, led in self.plays() if card[1] != led)

    def held(self, suit: str | None) -> Cards:
        """This seat's cards of a suit, highest first."""
        return tuple(sorted((card for card in self.view.hand if card[1] == suit), key=height, reverse=True))

    def unseen_above(self, card: Card) -> int:
        """How many unseen cards of its suit outrank a card."""
        return sum(height(other) > height(card) for other in self.unseen[card[1]])

    def beats_trick(self, card: Card) -> bool:
        """Whether a card beats everything in the trick so far."""
        played = self.view.trick.cards
        return best_card((*played, card), self.view.trump) == len(played)

    def is_sure_to_take(self, card: Card) -> bool:
        """Whether a card takes this trick however the unseen cards lie."""
        trump = self.view.trump
        trumps_out = trump is not None and card[1] != trump and bool(self.unseen[trump])
        return self.beats_trick(card) and not (self.to_follow and (self.unseen_above(card) or trumps_out))

    @cached_property
    def sure_tricks(self) -> int:
        """The tricks that this hand cannot help taking: each higher trump can capture only one of its own."""
        captured = 0
        trumps = self.held(self.view.trump)
        on_table = [card for card in self.view.trick.cards if card[1] == self.view.trump]
        for card in trumps:
            higher = self.unseen_above(card) + any(height(top) > height(card) for top in on_table)
            if higher > captured:
                captured += 1
        return len(trumps) - captured

    @property
    def can_make_bid(self) -> bool:
        return self.sure_tricks <= self.tricks_needed <= self.tricks_left

    @property
    def plays_for_bid(self) -> bool:
        """Whether the bid can be made and pays best. Some house rules pay more for extra tricks."""
        options, taken = self.view.options, self.view.taken[self.seat]
        bid = taken + self.tricks_needed
        most = max(points_for(options, bid, tricks) for tricks in range(taken, taken + self.tricks_left + 1))
        return self.can_make_bid and points_for(options, bid, bid) >= most

    @property
    def overtrick_cost(self) -> int:
        """What each further trick loses, once this seat is sure to take too many. 0 if it loses nothing."""
        options = self.view.options
        cost = max(0, options.miss_penalty - options.missed_trick_points)
        return cost if self.sure_tricks > self.tricks_needed else 0
