"""Determinization: sample the hidden hands from a seat's view, and play the round out in the kernel."""

import numpy as np

from gamenight.bots.arrays import Ints
from gamenight.engine.cards import SUITS
from gamenight.games.bid.bots.kernel.bitboards import NO_TRUMP, NUMBERS, bitboard
from gamenight.games.bid.bots.kernel.mcmc import sample_deals
from gamenight.games.bid.bots.kernel.network import load_networks
from gamenight.games.bid.bots.kernel.playouts import play_out
from gamenight.games.bid.bots.kernel.policy import BID_SIGMA, evaluate_bids, evaluate_cards
from gamenight.games.bid.bots.kernel.position import POSITION, fill_history, top_of_run
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.scoring import is_restricted

BidOrPlay = Bid | Play


def move_number(move: BidOrPlay) -> int:
    return move.tricks if isinstance(move, Bid) else NUMBERS[move.card]


class DealSampler:
    def __init__(self, knowledge: SeatKnowledge, seed: int) -> None:
        view, players = knowledge.view, knowledge.players
        order = [(view.dealer + 1 + place) % players for place in range(players)]
        bids = [bid for seat in order if (bid := view.bids[seat]) is not None]
        plays = list(knowledge.plays())
        self.moves = np.array([*bids, *(NUMBERS[card] for _, card, _ in plays)], np.int64)
        self.history = np.zeros(len(self.moves) + 1, POSITION)
        start = self.history[0]
        start["players"] = start["to_bid"] = players
        start["seat"], start["tricks_left"] = order[0], view.cards
        start["trump"] = SUITS.index(view.trump) if view.trump else NO_TRUMP
        start["gone"] = bitboard([view.turned] if view.turned else [])
        start["restricted"] = is_restricted(view.options, view.cards)
        start["tricks_pay"] = view.options.missed_trick_points + view.options.miss_penalty > 0
        start["overtrick_points"] = view.options.missed_trick_points - view.options.miss_penalty
        fill_history(self.history, self.moves)
        self.position = self.history[-1]
        self.position["hands"][knowledge.seat] = bitboard(view.hand)
        self._sizes = np.zeros(players, np.int64)
        for seat in knowledge.others:
            self._sizes[seat] = knowledge.tricks_left - (seat not in knowledge.to_follow)
        self._bidding, self._playing = load_networks()
        self._random = np.random.default_rng(abs(seed))

    def sample(self, chains: int) -> tuple[Ints, Ints]:
        """Likely deals, each with a playout seed that all moves share (common random numbers)."""
        self.position["rng_state"] = self._random.integers(2**63)
        deals = sample_deals(self.history, self.moves, self._sizes, chains, self._bidding, self._playing)
        return deals, self._random.integers(2**63, size=len(deals))

    def policy_probability(self, move: BidOrPlay) -> float:
        """The probability that the policy network gives a move, with no search."""
        if isinstance(move, Bid):
            evaluate_bids(self.position, self._bidding, BID_SIGMA)
            return float(self._bidding["probabilities"][move.tricks])
        evaluate_cards(self.position, self._playing)
        return float(self._playing["probabilities"][top_of_run(self.position, move_number(move))])

    def play_out(self, move: BidOrPlay, deals: Ints, seeds: Ints) -> tuple[Ints, Ints]:
        return play_out(self.position, move_number(move), deals, seeds, self._bidding, self._playing)
