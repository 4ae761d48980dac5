"""A game of Bid, card by card."""

from gamenight.engine.cards import DECK, JOKER, SUIT_NAMES, Card, Cards, by_suit, pretty
from gamenight.engine.errors import IllegalMove
from gamenight.engine.notation import Deal
from gamenight.engine.sheet import Sheet
from gamenight.engine.state import Chance, State, with_item
from gamenight.engine.words import count, named
from gamenight.games.bid.rules.notation import Bid, BidMove, Play
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import (
    RoundScore,
    Trick,
    barred_bid,
    best_card,
    check_bid,
    dealer_of,
    playable,
    score_round,
    score_sheet,
    totals,
)
from gamenight.games.bid.rules.view import BidView, Phase

_AWAITED = {
    "deal": "The cards have not been dealt.",
    "bid": "It is time to bid.",
    "play": "It is time to play.",
}


class BidState(State[BidOptions, BidMove]):
    def __init__(self, options: BidOptions, players: int, first: int) -> None:
        super().__init__(options, players, first)
        self.schedule = options.schedule(players)
        self.rounds: tuple[RoundScore, ...] = ()
        self._totals = (0,) * players
        self._begin_round()

    @property
    def scores(self) -> tuple[int, ...]:
        return self._totals

    @property
    def trump(self) -> str | None:
        return self.turned[1] if self.turned else self.options.set_trump(self.round)

    @property
    def barred(self) -> int | None:
        if self.phase != "bid" or self.seat != self.dealer:
            return None
        return barred_bid(self.options, self.cards, sum(bid or 0 for bid in self.bids))

    def chance_move(self, chance: Chance) -> Deal | None:
        if self.phase != "deal":
            return None
        return Deal.off_the_top(chance.shuffle(DECK, "deal"), self._packet_sizes())

    def view(self, seat: int | None) -> BidView:
        hand = () if seat is None else self.hands[seat]
        return BidView(
            seat=seat,
            turn=self.turn,
            scores=self.scores,
            options=self.options,
            phase=self.phase,
            schedule=self.schedule,
            round=self.round,
            cards=self.cards,
            dealer=self.dealer,
            turned=self.turned,
            trump=self.trump,
            hand=hand,
            playable=playable(hand, self.trick.cards) if self.phase == "play" and seat == self.turn else (),
            bids=self.bids,
            barred=self.barred,
            taken=self.taken,
            trick=self.trick,
            tricks=self.tricks,
            last_round=self.rounds[-1] if self.rounds else None,
        )

    def sheet(self) -> Sheet:
        return score_sheet(self.rounds, self.players)

    def hidden_cards(self) -> tuple[dict[str, Cards], ...]:
        return tuple({"Hand": hand} for hand in self.hands)

    def _begin_round(self) -> None:
        self.phase: Phase = "deal"
        self.round = len(self.rounds)
        self.cards = self.schedule[self.round]
        self.dealer = dealer_of(self.first, self.round, self.players)
        self.seat = (self.dealer + 1) % self.players
        self.turned: Card | None = None
        self.hands: tuple[Cards, ...] = ((),) * self.players
        self.bids: tuple[int | None, ...] = (None,) * self.players
        self.taken = (0,) * self.players
        self.trick = Trick(self.seat, ())
        self.tricks: tuple[Trick, ...] = ()

    def _packet_sizes(self) -> list[int]:
        turned = self.options.trump == "turned" and self.cards * self.players < len(DECK)
        return [self.cards] * self.players + [1] * turned

    def _play(self, move: BidMove) -> None:
        match self.phase, move:
            case "deal", Deal() as deal:
                self._deal(deal)
            case "bid", Bid(tricks):
                self._bid(tricks)
            case "play", Play(card):
                self._play_card(card)
            case _:
                raise IllegalMove(_AWAITED[self.phase], "bidding")

    def _deal(self, deal: Deal) -> None:
        sizes, dealt = self._packet_sizes(), deal.shuffled()
        packets = deal.packets if deal.packets[-1] else deal.packets[:-1]
        if [len(packet) for packet in packets] != sizes:
            turned = ", then one turned card" if len(sizes) > self.players else ", and no card is turned"
            raise IllegalMove(
                f"This deal is {self.players} hands of {count(self.cards, 'card')}{turned}.", "deal"
            )
        if len(set(dealt)) != len(dealt) or JOKER in dealt:
            raise IllegalMove("A deal comes from one deck with no jokers, so no card comes twice.", "deal")
        self.hands = tuple(by_suit(packet) for packet in packets[: self.players])
        self.turned = dealt[-1] if len(sizes) > self.players else None
        self.phase = "bid"
        trump = f"{SUIT_NAMES[self.trump].title()} are trump." if self.trump else "There is no trump."
        dealt_out = f"{count(self.cards, 'card')} each. {trump}"
        to_dealer = ((self.dealer, f"You dealt {dealt_out}"),)
        self._tell("deal", f"{named(self.dealer)} deals {dealt_out}", to_you=to_dealer, reveals=True)

    def _bid(self, tricks: int) -> None:
        check_bid(tricks, self.cards, self.barred)
        self.bids = with_item(self.bids, self.seat, tricks)
        self._tell("bid", f"@ bids {tricks}.", f"You bid {tricks}.")
        if self.seat == self.dealer:
            self.phase = "play"
        self.seat = (self.seat + 1) % self.players

    def _play_card(self, card: Card) -> None:
        hand, played = self.hands[self.seat], self.trick.cards
        if card not in hand:
            raise IllegalMove(f"You do not hold the {pretty(card)}.", "play")
        if card not in playable(hand, played):
            suit = SUIT_NAMES[played[0][1]]
            raise IllegalMove(
                f"{suit.title()} were led and you hold {suit}, so you must follow suit.", "play"
            )
        self.hands = with_item(self.hands, self.seat, tuple(other for other in hand if other != card))
        does, did = ("plays", "played") if played else ("leads", "led")
        self._tell("play", f"@ {does} {pretty(card)}.", f"You {did} {pretty(card)}.", cards=(card,))
        self.trick = Trick(self.trick.leader, (*played, card))
        self.seat = (self.seat + 1) % self.players
        if self.seat == self.trick.leader:
            self._take_trick()

    def _take_trick(self) -> None:
        leader, played = self.trick.leader, self.trick.cards
        best = best_card(played, self.trump)
        self.seat = (leader + best) % self.players
        self.taken = with_item(self.taken, self.seat, self.taken[self.seat] + 1)
        self.tricks += (Trick(leader, played, self.seat),)
        self.trick = Trick(self.seat, ())
        by_seat = tuple(played[(seat - leader) % self.players] for seat in range(self.players))
        won = f"the trick with {pretty(played[best])}."
        self._tell("trick", f"@ takes {won}", f"You took {won}", cards=by_seat)
        if len(self.tricks) == self.cards:
            self._score_round()

    def _score_round(self) -> None:
        score = score_round(self.options, [bid or 0 for bid in self.bids], self.taken)
        self.rounds += (score,)
        self._totals = totals(self.rounds, self.players)
        made = [seat for seat in range(self.players) if score.bids[seat] == score.taken[seat]]
        over = f"Round {len(self.rounds)} is over."
        to_you = tuple((seat, f"{over} {named(*made, you=seat)} made your bid.") for seat in made)
        to_you += tuple(
            (seat, f"{over} You missed your bid and lost {-points:,}.")
            for seat, points in enumerate(score.points)
            if points < 0
        )
        self._tell("round", f"{over} {named(*made) or 'Nobody'} made their bid.", to_you=to_you)
        if len(self.rounds) == len(self.schedule):
            self._finish()
        else:
            self._begin_round()
