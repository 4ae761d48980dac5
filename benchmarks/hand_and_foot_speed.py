"""CPU time for a move and for a review, at each table size and under each house rule.

python -m benchmarks.hand_and_foot_speed
"""

import argparse
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.hand_and_foot_strength import CACHE
from gamenight.bots.arena import play
from gamenight.bots.hand_and_foot import BOTS
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.record import Step

SWITCHES = {name: True for name, field in HandAndFootOptions.model_fields.items() if field.default is False}
CHOICES = {"pile_taken": "top_seven", "in_their_foot": "table"}
LARGEST = {"decks": 12, "hand_size": 25, "foot_size": 25, "clean_books": 7, "dirty_books": 7}


def tables() -> Iterator[tuple[str, int, dict[str, Any]]]:
    for players in HandAndFootOptions.table_sizes:
        yield "house", players, {}
    for name, value in (SWITCHES | CHOICES).items():
        yield name, 6 if name == "six_as_pairs" else 4, {name: value}
    for players in (2, 6):
        yield "every switch, largest deal", players, SWITCHES | LARGEST


def move_times(steps: Iterator[Step], kept: list[Step]) -> Iterator[float]:
    """In milliseconds, with the rules' own work of making the view and playing the move."""
    start = time.process_time()
    for step in steps:
        if not step.move.shuffled():
            yield 1_000 * (time.process_time() - start)
        kept.append(step)
        start = time.process_time()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", default="expert")
    parser.add_argument("--games", type=int, default=2, help="at each table")
    arguments = parser.parse_args()
    start = time.process_time()
    BOTS.prepare(HandAndFootOptions(), 4, CACHE)
    print(f"prepare: {time.process_time() - start:.1f} s")
    print(f"{'rules':28} players  moves  mean ms  p99 ms  most ms  review s")
    for name, players, changes in tables():
        times: list[float] = []
        for seed in range(arguments.games):
            steps: list[Step] = []
            times += move_times(play(GAME.rules(changes), [arguments.level] * players, seed, CACHE), steps)
        start = time.process_time()
        BOTS.review(steps, CACHE)
        figures = f"{np.mean(times):8.1f} {np.percentile(times, 99):7.1f} {max(times):8.1f}"
        print(
            f"{name:28} {players:7} {len(times):6} {figures} {time.process_time() - start:9.1f}", flush=True
        )


if __name__ == "__main__":
    main()
