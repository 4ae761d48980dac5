"""How fast the Bid bots are, in CPU time on one core.

    python -m benchmarks.bid_speed

Playouts are compared with OpenSpiel's from the same first bid of a 10-card round for four. Moves are timed
at every table size, in the first round of the largest deal and of the usual one.
"""

import time
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from random import Random

import numpy as np
import pyspiel

from benchmarks.bid_ismcts import SIMULATIONS, UCT, ViewResampler, ismcts_move
from gamenight.bots import arena
from gamenight.bots.advice import LEVELS, Cache
from gamenight.bots.bid import BOTS
from gamenight.bots.bid.deal_sampler import DealSampler
from gamenight.bots.bid.kernel.mcmc import CHAIN_LENGTH
from gamenight.bots.bid.knowledge import SeatKnowledge
from gamenight.games.bid import GAME
from gamenight.games.bid.notation import Bid
from gamenight.games.bid.options import BidOptions
from gamenight.games.cards import DECK

CACHE = Cache(Path())  # Bid stores nothing
HOUSE_RULES = {"dealer_restriction": "never", "bonus": 5, "missed_trick_points": 1}


def seconds(task: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    task(*arguments)
    return time.process_time() - started


def playouts() -> None:
    view = next(arena.play(GAME.rules(), ["easy"] * 4, 0, CACHE)).after.view(0)
    sampler, state = DealSampler(SeatKnowledge(view), 0), ViewResampler(view, Random(0))()
    chains = SIMULATIONS // CHAIN_LENGTH
    deals = sampler.sample(chains)
    native = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), UCT, SIMULATIONS)

    tasks = {
        "expert, playouts alone": lambda: sampler.play_out(Bid(2), *deals),
        "expert, a deal sampled for each": lambda: sampler.play_out(Bid(2), *sampler.sample(chains)),
        "OpenSpiel, Python ISMCTS": lambda: ismcts_move(view, 0),
        "OpenSpiel, C++ ISMCTS (peeks)": lambda: native.step(state),
    }
    # Taking turns spreads a busy machine's noise evenly.
    times = np.median([[seconds(task) for task in tasks.values()] for _ in range(15)], axis=0)
    for name, each, taken in zip(tasks, [chains * CHAIN_LENGTH] * 2 + [SIMULATIONS] * 2, times, strict=True):
        print(f"{name:40} {each / taken:9,.0f} playouts a second")


def moves() -> None:
    everything = {level: [] for level in LEVELS}
    for players in BidOptions.table_sizes:
        views = [
            step.before.view(step.before.seat)
            for seed, spec in enumerate(({}, HOUSE_RULES, {"max_cards": len(DECK) // players}))
            for step in takewhile(
                lambda step: not step.before.rounds,
                arena.play(GAME.rules(spec), ["medium"] * players, seed, CACHE),
            )
        ]
        views = [view for view in views if view.phase != "deal" and len(view.playable) != 1]
        for level, times in everything.items():
            times += [seconds(BOTS.advise, view, level, 0, CACHE) for view in views]
        print(f"expert, {players} players: {spread(everything['expert'][-len(views) :])}")
    for level, times in everything.items():
        print(f"{level}, every table: {spread(times)}")


def spread(times: list[float]) -> str:
    middle, p99, most = 1_000 * np.quantile(times, [0.5, 0.99, 1])
    return f"{len(times)} decisions, median {middle:.2f} ms, p99 {p99:.2f} ms, longest {most:.2f} ms"


def reviews() -> None:
    for players, spec in ((4, {}), (8, {}), (2, {"max_cards": 26, "down_and_up": True})):
        steps = list(arena.play(GAME.rules(spec), (["easy", "medium"] * 4)[:players], 0, CACHE))
        print(f"review, {players} players, {len(steps):,} moves: {seconds(BOTS.review, steps, CACHE):.1f} s")


if __name__ == "__main__":
    print(f"prepare: {seconds(BOTS.prepare, BidOptions(), 4, CACHE):.1f} s")
    playouts()
    moves()
    reviews()
