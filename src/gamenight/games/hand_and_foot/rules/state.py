"""A game of Hand and Foot: the deal, the turns and the end of each round."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import Self

from gamenight.engine.cards import Card, Cards, by_rank, pretty
from gamenight.engine.errors import IllegalMove
from gamenight.engine.notation import Deal
from gamenight.engine.sheet import Sheet
from gamenight.engine.state import Chance, State, with_item
from gamenight.engine.words import count, listing, named, number_text
from gamenight.games.hand_and_foot.rules.melds import (
    Melds,
    blocks_pile,
    book_in_words,
    books,
    is_black_three,
    is_frozen,
    is_red_three,
    is_wild,
    laying_in_words,
    wild_books,
)
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, HandAndFootMove, Meld, Shuffle, Take
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import (
    UNSEEN,
    Tally,
    TeamScore,
    books_needed,
    points_of,
    score_sheet,
    score_team,
    tally_of,
    totals,
    wild_books_needed,
)
from gamenight.games.hand_and_foot.rules.view import HandAndFootView, Memory, Phase

_AWAITED = {
    "deal": "The cards have not been dealt.",
    "shuffle": "The pile must be shuffled into a new stock first.",
    "draw": "First draw from the stock or take the pile.",
    "play": "You have already drawn. Meld if you like, then discard.",
}


def without(cards: Cards, gone: Iterable[Card]) -> Cards:
    rest = list(cards)
    for card in gone:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


class HandAndFootState(State[HandAndFootOptions, HandAndFootMove]):
    def __init__(self, options: HandAndFootOptions, players: int, first: int) -> None:
        super().__init__(options, players, first)
        self.teams = options.sides(players)
        self.rounds: tuple[tuple[TeamScore, ...], ...] = ()
        self._totals = (0,) * players
        self._begin_round()

    @property
    def scores(self) -> tuple[int, ...]:
        return self._totals

    @property
    def team(self) -> int:
        return self.seat % len(self.teams)

    def chance_move(self, chance: Chance) -> Deal | Shuffle | None:
        if self.phase == "deal":
            cards = chance.shuffle(self.options.full_decks(self.players), "deal")
            return Deal.off_the_top(cards, [*self._packet_sizes(), len(cards)])
        return Shuffle(chance.shuffle(self.pile[:-1], "shuffle")) if self.phase == "shuffle" else None

    def as_seen(self) -> Self:
        state, reshuffled = copy(self), len(self.pile[:-1]) * self.options.reshuffle
        state.stock = (UNSEEN,) * (len(self.stock) + reshuffled)
        state.feet = tuple((UNSEEN,) * len(foot) for foot in self.feet)
        return state

    def view(self, seat: int | None) -> HandAndFootView:
        hand = () if seat is None else self.hands[seat]
        top, frozen = self.pile[-1] if self.pile else None, is_frozen(self.pile)
        feet_needed = tuple(map(self._feet_needed, self.teams))
        return HandAndFootView(
            seat=seat,
            turn=self.turn,
            scores=self.scores,
            options=self.options,
            phase=self.phase,
            round=self.round,
            minimum=self.options.minimums[self.round],
            teams=self.teams,
            hand=hand,
            fresh=() if seat is None else self.fresh[seat],
            hand_sizes=tuple(map(len, self.hands)),
            in_foot=self.in_foot,
            melds=self.melds,
            red_threes=tuple(map(len, self.red_threes)),
            books_needed=self._books_needed,
            wild_books_needed=self._wild_books_needed,
            top=top,
            pile_size=len(self.pile),
            frozen=frozen,
            stock_size=len(self.stock),
            last_round=self.rounds[-1] if self.rounds else (),
            pile_blocked=top is not None and blocks_pile(top),
            feet_needed=feet_needed,
            may_go_out=tuple(
                not any((feet, wild, *lacking))
                for feet, wild, lacking in zip(
                    feet_needed, self._wild_books_needed, self._books_needed, strict=True
                )
            ),
            memory=Memory(self.pile, self.held, self.discards, self.passed, self.last_melded),
        )

    def sheet(self) -> Sheet:
        return score_sheet(self.rounds, self.teams)

    def hidden_cards(self) -> tuple[dict[str, Cards], ...]:
        return tuple(
            {"Foot": hand} if in_foot else {"Hand": hand, "Foot": foot}
            for hand, foot, in_foot in zip(self.hands, self.feet, self.in_foot, strict=True)
        )

    def _feet_needed(self, team: tuple[int, ...]) -> int:
        seats = range(self.players) if self.options.in_their_foot == "table" else team
        return sum(not self.in_foot[seat] for seat in seats)

    def _begin_round(self) -> None:
        nothing: tuple[Cards, ...] = ((),) * self.players
        self.phase: Phase = "deal"
        self.round = len(self.rounds)
        self.seat = (self.first + self.round) % self.players
        self.hands = self.feet = self.fresh = nothing
        self.held = self.discards = self.passed = self.last_melded = nothing
        self.in_foot = (False,) * self.players
        self.melds: tuple[Melds, ...] = ((),) * len(self.teams)
        self.red_threes: tuple[Cards, ...] = ((),) * len(self.teams)
        self.stock: Cards = ()
        self.pile: Cards = ()
        self._books_needed = (books_needed(self.options, 0, 0),) * len(self.teams)
        self._wild_books_needed = (self.options.wild_books,) * len(self.teams)
        # While a reshuffle is due: the cards that the seat has still to draw, and the phase to go back to.
        self._interrupted: tuple[int, Phase] = (0, "draw")

    def _packet_sizes(self) -> list[int]:
        return [self.options.hand_size, self.options.foot_size] * self.players

    def _play(self, move: HandAndFootMove) -> None:
        match self.phase, move:
            case "deal", Deal() as deal:
                self._deal(deal)
            case "shuffle", Shuffle(stock):
                self._reshuffle(stock)
            case "draw", Draw():
                self._draw()
            case ("draw", Take() as laying) | ("play", Meld() as laying):
                self._lay(laying)
            case "play", Discard(card):
                self._discard(card)
            case _:
                raise IllegalMove(_AWAITED[self.phase], "turn")

    def _deal(self, deal: Deal) -> None:
        options = self.options
        if [len(packet) for packet in deal.packets[:-1]] != self._packet_sizes():
            raise IllegalMove(
                f"A deal is a Hand of {options.hand_size} and a Foot of {options.foot_size} "
                f"for each of {self.players} players, then the stock.",
                "table",
            )
        if Counter(deal.shuffled()) != Counter(options.full_decks(self.players)):
            raise IllegalMove(
                f"A deal holds exactly {count(options.deck_count(self.players), 'full deck')}.", "table"
            )
        self.hands = tuple(map(by_rank, deal.packets[:-1:2]))
        self.feet = tuple(map(by_rank, deal.packets[1:-1:2]))
        self.stock = deal.packets[-1]
        minimum = options.minimums[self.round]
        self._tell("deal", f"Round {self.round + 1} is dealt. It takes {minimum} to open.", reveals=True)
        for _ in range(self.players):
            hand, self.hands = self.hands[self.seat], with_item(self.hands, self.seat, ())
            if not self._draw_cards(self._receive(hand), "draw"):
                return
            self.seat = (self.seat + 1) % self.players
        self.fresh = ((),) * self.players
        if options.turned_card:
            self._turn_up()
        self._begin_turn()

    def _turn_up(self) -> None:
        for index, card in enumerate(self.stock):
            if not is_wild(card) and not is_red_three(card):
                self.pile, self.stock = (card,), self.stock[index + 1 :] + self.stock[:index]
                self._tell("turn-up", f"The {pretty(card)} is turned to start the pile.", cards=(card,))
                return

    def _receive(self, cards: Cards) -> int:
        """Give cards to the seat on turn. Returns how many were red 3s, which go face up."""
        reds = tuple(filter(is_red_three, cards))
        kept = without(cards, reds)
        self.hands = with_item(self.hands, self.seat, by_rank(self.hands[self.seat] + kept))
        self.fresh = with_item(self.fresh, self.seat, by_rank(self.fresh[self.seat] + kept))
        if reds:
            self.red_threes = with_item(self.red_threes, self.team, self.red_threes[self.team] + reds)
            threes = "a red 3" if len(reds) == 1 else f"{len(reds)} red 3s"
            self._tell("red-three", f"@ lays down {threes}.", f"You laid down {threes}.")
        return len(reds)

    def _draw_cards(self, owed: int, then: Phase) -> bool:
        """Draw from the stock, replacing red 3s. False if the stock ran out first."""
        while owed:
            if not self.stock:
                self._run_out(owed, then)
                return False
            card, self.stock = self.stock[:1], self.stock[1:]
            owed += self._receive(card) - 1
        self.phase = then
        return True

    def _run_out(self, owed: int, then: Phase) -> None:
        if self.options.reshuffle and len(self.pile) > 1:
            self.phase, self._interrupted = "shuffle", (owed, then)
        else:
            self._tell("stock-out", "The stock has run out.")
            self._score_round(went_out=False)

    def _reshuffle(self, stock: Cards) -> None:
        if Counter(stock) != Counter(self.pile[:-1]):
            raise IllegalMove("The new stock is exactly the pile without its top card.", "stock")
        self.stock, self.pile = stock, self.pile[-1:]
        self._tell("shuffle", "The pile is shuffled into a new stock.")
        owed, then = self._interrupted
        if owed:
            self._draw_cards(owed, then)
        else:
            self._begin_turn()

    def _begin_turn(self) -> None:
        self.phase = "draw"
        self.fresh = with_item(self.fresh, self.seat, ())
        self.last_melded = with_item(self.last_melded, self.seat, ())
        if not self.stock:
            self._run_out(0, "draw")
        elif not self.hands[self.seat]:
            self._pick_up_foot()

    def _pick_up_foot(self) -> None:
        foot, self.feet = self.feet[self.seat], with_item(self.feet, self.seat, ())
        self.in_foot = with_item(self.in_foot, self.seat, True)
        self.discards, self.passed, self.last_melded = (
            with_item(shown, self.seat, ()) for shown in (self.discards, self.passed, self.last_melded)
        )
        self._tell("foot", "@ picks up their Foot.", "You picked up your Foot.", reveals=True)
        self._draw_cards(self._receive(foot), self.phase)

    def _draw(self) -> None:
        self.passed = with_item(self.passed, self.seat, self.passed[self.seat] + self.pile[-1:])
        self._tell("draw", "@ draws from the stock.", "You drew from the stock.", reveals=True)
        self._draw_cards(self.options.draw, "play")

    def _remove_from_hand(self, cards: Cards) -> None:
        seat = self.seat
        self.hands = with_item(self.hands, seat, without(self.hands[seat], cards))
        self.fresh = with_item(self.fresh, seat, without(self.fresh[seat], cards))
        self.held = with_item(self.held, seat, without(self.held[seat], cards))

    def _lay(self, move: Meld | Take) -> None:
        view = self.view(self.seat)
        before, melds = self.melds[self.team], view.melds_after(move)
        own = tuple(card for group in move.groups for card in group.cards)
        self._remove_from_hand(own)
        self.last_melded = with_item(self.last_melded, self.seat, self.last_melded[self.seat] + own)
        self.melds = with_item(self.melds, self.team, melds)
        self._books_needed = with_item(
            self._books_needed, self.team, books_needed(self.options, *books(melds))
        )
        self._wild_books_needed = with_item(
            self._wild_books_needed, self.team, wild_books_needed(self.options, wild_books(melds))
        )
        self.phase = "play"
        if isinstance(move, Take):
            taken = view.cards_under_top + 1
            self.pile, under, top = self.pile[:-taken], self.pile[-taken:-1], self.pile[-1]
            self._receive(under)
            self.held = with_item(self.held, self.seat, self.held[self.seat] + under)
            what = f"{count(taken, 'card')} from the pile with the {pretty(top)}."
            self._tell("take", f"@ takes {what}", f"You took {what}", cards=(top,), reveals=bool(under))
        if own:
            verbs = (("melds", "melded") if before else ("opens with", "opened with")), ("adds", "added")
            parts = [*zip(verbs, laying_in_words(before, melds), strict=True)]
            does, did = (
                ", and ".join(f"{verb[tense]} {listing(what)}" for verb, what in parts if what)
                for tense in (0, 1)
            )
            self._tell("meld", f"@ {does}.", f"You {did}.", cards=own)
        for index, meld in enumerate(melds):
            if meld.is_book and not (index < len(before) and before[index].is_book):
                book = book_in_words(meld)
                self._tell("book", f"@ closes {book}.", f"You closed {book}.")
        if self.hands[self.seat]:
            return
        if self.in_foot[self.seat]:
            self._go_out(" without a discard")
        else:
            self._pick_up_foot()

    def _go_out(self, how: str = "") -> None:
        self._tell("out", f"@ goes out{how}!", f"You went out{how}!")
        self._score_round(went_out=True)

    def _discard(self, card: Card) -> None:
        if card not in self.hands[self.seat]:
            raise IllegalMove(f"You do not hold the {pretty(card)}.", "turn")
        self._remove_from_hand((card,))
        self.pile += (card,)
        self.discards = with_item(self.discards, self.seat, (*self.discards[self.seat], card))
        what = f"{pretty(card)}{', which freezes the pile' if is_wild(card) else ''}."
        self._tell("discard", f"@ discards {what}", f"You discarded {what}", cards=(card,))
        # `melds_after` lets nobody come down to a Foot's last card unless they may go out.
        if self.in_foot[self.seat] and not self.hands[self.seat]:
            self._go_out()
        else:
            self.seat = (self.seat + 1) % self.players
            self._begin_turn()

    def tally(self, team: int, went_out: bool = False) -> Tally:
        """What a team would count if the round ended now."""
        hands = [card for seat in self.teams[team] for card in self.hands[seat]]
        feet = [card for seat in self.teams[team] for card in self.feet[seat]]
        return replace(
            tally_of(self.melds[team]),
            black_threes=sum(map(is_black_three, hands + feet)),
            left=points_of(hands + feet),
            red_threes=len(self.red_threes[team]) + sum(map(is_red_three, hands)),
            red_threes_caught=sum(map(is_red_three, feet)),
            went_out=went_out,
        )

    def _score_round(self, went_out: bool) -> None:
        scores = tuple(
            score_team(self.options, self.tally(team, went_out and team == self.team))
            for team in range(len(self.teams))
        )
        self.rounds += (scores,)
        self._totals = totals(self.rounds, self.teams)

        def results(you: int | None = None) -> str:
            teams = (
                f"{named(*seats, you=you)} {number_text(score.points)}"
                for seats, score in zip(self.teams, scores, strict=True)
            )
            return f"Round {len(self.rounds)} is over: {'; '.join(teams)}."

        to_you = tuple((seat, results(seat)) for seat in range(self.players))
        self._tell("round", results(), to_you=to_you, reveals=True)
        if len(self.rounds) == len(self.options.minimums):
            self.phase = "play"
            self._finish()
        else:
            self._begin_round()
