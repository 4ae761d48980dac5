"""Flat Monte Carlo search with racing: all moves meet the same deals, and those clearly behind drop out.

There is no search tree. The budget counts simulated moves, so that a slow computer plays as well.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.engine.cards import SUITS
from gamenight.games.bid.bots.kernel.bitboards import NO_TRUMP, NUMBERS, bitboard
from gamenight.games.bid.bots.kernel.mcmc import CHAIN_LENGTH, PLAYS_AS_EVIDENCE, sample_deals
from gamenight.games.bid.bots.kernel.network import load_networks
from gamenight.games.bid.bots.kernel.policy import BID_SIGMA, evaluate_bids, evaluate_cards, play_out
from gamenight.games.bid.bots.kernel.position import POSITION, fill_history, top_of_run
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.win_chances import win_chances
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import is_restricted, points_for

BidOrPlay = Bid | Play
MIN_CHAINS = 8  # before any move drops out
MAX_BIDS, SHORTLIST_CHAINS = 5, 2  # more bids than this are cut down after this many chains
SIGNIFICANT_Z = 3.0  # standard errors by which a difference counts as real
POINT_VALUE = 0.0005  # in chance to win, so that points still matter once a game is decided


def move_number(move: BidOrPlay) -> int:
    return move.tricks if isinstance(move, Bid) else NUMBERS[move.card]


class DealSampler:
    """Determinization: samples the hidden hands from a seat's view, and plays rounds out in the kernel."""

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


@dataclass
class MoveStats:
    """One move's results, as a mean for each MCMC chain, since only the chains are independent."""

    move: BidOrPlay
    chances: list[float] = field(default_factory=list)  # to win the game
    points: list[float] = field(default_factory=list)
    makes: list[Floats] = field(default_factory=list)  # for each seat

    @property
    def utilities(self) -> list[float]:
        return [
            chance + POINT_VALUE * points for chance, points in zip(self.chances, self.points, strict=True)
        ]

    @property
    def utility(self) -> float:
        return float(np.mean(self.utilities))

    @property
    def mean_points(self) -> float:
        return float(np.mean(self.points))

    def chance_made(self, seat: int) -> float:
        return float(np.mean(self.makes, axis=0)[seat])


def paired_difference(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    """The mean difference over the chains that two moves shared, and its standard error."""
    shared = min(len(ours), len(theirs))
    gaps = np.subtract(ours[:shared], theirs[:shared])
    return float(gaps.mean()), float(gaps.std(ddof=1)) / sqrt(shared)


def race_moves(
    knowledge: SeatKnowledge, moves: Sequence[BidOrPlay], seed: int, work: int, keep: int = 1
) -> list[MoveStats]:
    """Best first. `work` counts simulated moves. The best `keep` moves never drop out."""
    sampler = DealSampler(knowledge, seed)
    running, dropped = [MoveStats(move) for move in moves], list[MoveStats]()
    if len(running) > MAX_BIDS and knowledge.view.phase == "bid":
        running = _shortlist(knowledge, sampler, running)
    chains = MIN_CHAINS
    while chains:
        deals, seeds = sampler.sample(chains)
        for stats in running:
            _add_results(knowledge, stats, *sampler.play_out(stats.move, deals, seeds))
        work -= chains * _work_per_chain(knowledge, len(running))
        running.sort(key=lambda stats: -stats.utility)
        for stats in reversed(running[keep:]):
            gap, error = paired_difference(running[0].utilities, stats.utilities)
            if gap >= SIGNIFICANT_Z * error:
                dropped.insert(0, stats)
        running = [stats for stats in running if all(stats is not out for out in dropped)]
        affordable = max(0, work) // _work_per_chain(knowledge, len(running))
        chains = min(affordable, len(running[0].points)) if len(running) > 1 else 0
    return running + dropped


def _shortlist(knowledge: SeatKnowledge, sampler: DealSampler, bids: list[MoveStats]) -> list[MoveStats]:
    """Most bids on a large hand are hopeless, and a few chains show which."""
    deals, seeds = sampler.sample(SHORTLIST_CHAINS)
    for stats in bids:
        _add_results(knowledge, stats, *sampler.play_out(stats.move, deals, seeds))
    return [MoveStats(stats.move) for stats in sorted(bids, key=lambda stats: -stats.mean_points)[:MAX_BIDS]]


def min_work(knowledge: SeatKnowledge) -> int:
    """About what a race costs before any move drops out, whatever its budget."""
    return MIN_CHAINS * _work_per_chain(knowledge, len(knowledge.view.playable) or MAX_BIDS)


def _work_per_chain(knowledge: SeatKnowledge, moves: int) -> int:
    players, tricks_left = knowledge.players, knowledge.tricks_left
    swaps = players + players * tricks_left // 3
    evidence = 1 + min(PLAYS_AS_EVIDENCE, len(knowledge.view.tricks))
    # A move takes longer to choose from a larger hand.
    return CHAIN_LENGTH * (moves * players * tricks_left + swaps * evidence) * (10 + tricks_left) // 10


@lru_cache(maxsize=64)
def _points_table(options: BidOptions, cards: int) -> Floats:
    tricks = range(cards + 1)
    return np.array([[points_for(options, bid, taken) for taken in tricks] for bid in tricks], np.float64)


def _add_results(knowledge: SeatKnowledge, stats: MoveStats, bids: Ints, taken: Ints) -> None:
    view, seat = knowledge.view, knowledge.seat
    points = _points_table(view.options, view.cards)[bids, taken]
    chances = win_chances(points + view.scores, view.options, view.schedule[view.round + 1 :])
    stats.chances.extend(chances[:, seat].reshape(-1, CHAIN_LENGTH).mean(axis=1))
    stats.points.extend(points[:, seat].reshape(-1, CHAIN_LENGTH).mean(axis=1))
    stats.makes.extend((bids == taken).reshape(-1, CHAIN_LENGTH, knowledge.players).mean(axis=1))
