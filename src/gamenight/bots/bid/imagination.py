"""From a seat's view to the kernel and back: imagine the hidden hands, and play the round out."""

import numpy as np

from gamenight.bots.bid.kernel.bitboards import NO_TRUMP, NUMBERS, bitboard
from gamenight.bots.bid.kernel.deals import likely_deals
from gamenight.bots.bid.kernel.instinct import BID_SPREAD, weigh_bids, weigh_cards
from gamenight.bots.bid.kernel.network import trained
from gamenight.bots.bid.kernel.playouts import play_out
from gamenight.bots.bid.kernel.position import POSITION, Integers, retrace, top_of_run
from gamenight.bots.bid.outlook import Outlook
from gamenight.games.bid.notation import Bid, Play
from gamenight.games.bid.scoring import is_restricted
from gamenight.games.cards import SUITS

Choice = Bid | Play


def number_of(choice: Choice) -> int:
    return choice.tricks if isinstance(choice, Bid) else NUMBERS[choice.card]


class Imagination:
    def __init__(self, outlook: Outlook, seed: int) -> None:
        view, players = outlook.view, outlook.players
        order = [(view.dealer + 1 + place) % players for place in range(players)]
        bids = [bid for seat in order if (bid := view.bids[seat]) is not None]
        plays = list(outlook.plays())
        self.moves = np.array([*bids, *(NUMBERS[card] for _, card, _ in plays)], np.int64)
        self.past = np.zeros(len(self.moves) + 1, POSITION)
        start = self.past[0]
        start["players"] = start["to_bid"] = players
        start["seat"], start["left"] = order[0], view.cards
        start["trump"] = SUITS.index(view.trump) if view.trump else NO_TRUMP
        start["gone"] = bitboard([view.turned] if view.turned else [])
        start["restricted"] = is_restricted(view.options, view.cards)
        start["tricks_pay"] = view.options.missed_trick_points > 0
        retrace(self.past, self.moves)
        self.now = self.past[-1]
        self.now["hands"][outlook.seat] = bitboard(view.hand)
        self._sizes = np.zeros(players, np.int64)
        for seat in outlook.others:
            self._sizes[seat] = outlook.left - (seat not in outlook.to_follow)
        self._bidding, self._playing = trained()
        self._random = np.random.default_rng(abs(seed))

    def deals(self, walks: int) -> tuple[Integers, Integers]:
        """Likely deals, each with the luck that every move will meet in it, so that moves compare fairly."""
        self.now["luck"] = self._random.integers(2**63)
        deals = likely_deals(self.past, self.moves, self._sizes, walks, self._bidding, self._playing)
        return deals, self._random.integers(2**63, size=len(deals))

    def instinct_for(self, choice: Choice) -> float:
        """How likely the move is to come to mind without a search."""
        if isinstance(choice, Bid):
            weigh_bids(self.now, self._bidding, BID_SPREAD)
            return float(self._bidding["odds"][choice.tricks])
        weigh_cards(self.now, self._playing)
        return float(self._playing["odds"][top_of_run(self.now, number_of(choice))])

    def play_out(self, choice: Choice, deals: Integers, luck: Integers) -> tuple[Integers, Integers]:
        return play_out(self.now, number_of(choice), deals, luck, self._bidding, self._playing)
