from dataclasses import dataclass
from typing import Literal

from gamenight.engine.cards import Card, Cards
from gamenight.engine.state import View
from gamenight.games.bid.rules.notation import Bid, BidMove, Play
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import RoundScore, Trick

Phase = Literal["deal", "bid", "play"]


@dataclass(frozen=True)
class BidView(View):
    options: BidOptions
    phase: Phase
    schedule: tuple[int, ...]
    round: int  # from 0
    cards: int  # dealt to each player this round
    dealer: int
    turned: Card | None
    trump: str | None
    hand: Cards
    playable: Cards  # empty unless this seat is to play
    bids: tuple[int | None, ...]
    barred: int | None  # while the dealer is to bid
    taken: tuple[int, ...]
    trick: Trick
    tricks: tuple[Trick, ...]  # this round's finished ones
    last_round: RoundScore | None = None

    def legal_bids(self) -> list[int]:
        return [bid for bid in range(self.cards + 1) if bid != self.barred]

    def safe_move(self) -> BidMove:
        return Bid(self.legal_bids()[0]) if self.phase == "bid" else Play(self.playable[0])
