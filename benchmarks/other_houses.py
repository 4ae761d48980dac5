"""One `expert` side among `medium` ones, in the arena, under each rule of other houses and under several.

python -m benchmarks.other_houses
python -m benchmarks.other_houses --only wild_book --scale 10
"""

import argparse
import time
from collections.abc import Iterator
from itertools import islice
from math import ceil, sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from gamenight.bots.advice import Cache
from gamenight.bots.arena import Z95, contest
from gamenight.bots.common.arrays import Floats
from gamenight.games import GAMES
from gamenight.games.game import Rules

Changes = dict[str, Any]
WILD_BOOK = {"wild_book": 1_500, "wild_books": 1}
# For each game: what shortens it, the games to a row, and each row's players and rules.
MATCHES: dict[str, tuple[Changes, int, list[tuple[int, Changes]]]] = {
    "farkle": (
        {"target": 5_000},
        400,
        [
            (2, {"full_house": 1_250}),
            (2, {"short_straight": 750}),
            (2, {"minimum_every_turn": True}),
            (2, {"three_farkles": 1_000}),
            (
                3,
                {
                    "full_house": 1_250,
                    "short_straight": 750,
                    "minimum_every_turn": True,
                    "three_farkles": 1_000,
                },
            ),
        ],
    ),
    "bid": (
        {"max_cards": 5},
        45,
        [
            (3, {"start_low": True}),
            (3, {"trump": "spades"}),
            (3, {"trump": "rotating"}),
            (3, {"made_trick_points": 10}),
            (3, {"miss_penalty": 10}),
            (3, {"start_low": True, "trump": "rotating", "made_trick_points": 5, "miss_penalty": 5}),
        ],
    ),
    "hand-and-foot": (
        {"minimums": [90]},
        80,
        [
            (7, {}),
            (8, {}),
            (5, {"teams": 2}),
            (4, {"teams": 4}),
            (4, {"draw": 1}),
            (4, {"draw": 3}),
            (4, {"most_wilds": 1}),
            (4, {"wild_book": 1_500}),
            (4, WILD_BOOK),
            (4, {"sevens_book": 1_500}),
            (4, {"black_three": 100}),
            (4, {"out_without_discard": True}),
            (
                6,
                WILD_BOOK
                | {"most_wilds": 2, "sevens_book": 3_000, "black_three": 300, "out_without_discard": True},
            ),
        ],
    ),
}


def totals(rules: Rules, players: int, deals: int, seed: int, cache: Cache) -> Iterator[tuple[float, float]]:
    """The expert's wins and lead over the mean opponent so far, after each deal has gone round the sides."""
    sides = len(rules.options.sides(players))
    games = contest(rules, ["expert", *["medium"] * (sides - 1)], players, deals * sides, seed, cache)
    for expert, medium in islice(games, sides - 1, None, sides):
        yield expert.wins / sides, (expert.points - medium.points) / sides


def interval(values: Floats) -> tuple[float, float]:
    return float(values.mean()), Z95 * float(values.std(ddof=1)) / sqrt(len(values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the rows whose game or rules have this word")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print("| Game | Players | Rules | Games | Wins (an even share) | Lead in points |\n" + "| --- " * 6 + "|")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for game, (short, games, rows) in MATCHES.items():
            for players, changes in rows:
                words = " ".join(f"{name}={value}".lower() for name, value in changes.items())
                if arguments.only not in f"{game} {words}":
                    continue
                rules = GAMES[game].rules(short | changes)
                sides = len(rules.options.sides(players))
                deals = max(2, ceil(arguments.scale * games / sides))
                # The games of one deal share its luck, so they count as one sample.
                running = [(0, 0), *totals(rules, players, deals, arguments.seed, Cache(Path(folder)))]
                (wins, wins_error), (lead, lead_error) = map(interval, np.diff(running, axis=0).T)
                share = f"{wins:.0%} ± {100 * wins_error:.0f} ({1 / sides:.0%})"
                print(
                    f"| {rules.game.title} | {players} | {words and f'`{words}`'} | {deals * sides} "
                    f"| {share} | {lead:+,.0f} ± {lead_error:,.0f} |",
                    flush=True,
                )
    print(f"Intervals are 95%. {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
