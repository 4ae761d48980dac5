"""One level's margin over another, a round, through the real rules. Each deal is played from both sides.

python -m benchmarks.hand_and_foot_strength expert greedy
python -m benchmarks.hand_and_foot_strength expert released
"""

import argparse
import json
import time
from collections.abc import Callable
from math import sqrt
from pathlib import Path
from statistics import mean
from tempfile import gettempdir
from typing import cast

import numpy as np

from benchmarks.released_expert import ReleasedExpert
from gamenight.bots.arena import Z95, final_state
from gamenight.bots.arrays import Floats
from gamenight.engine.bots import Cache
from gamenight.engine.game import Rules
from gamenight.engine.state import AnyState
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.rules.state import HandAndFootState

CACHE = Cache(Path(gettempdir()))  # these bots keep nothing in it


def play_each_side(
    play: Callable[..., AnyState], rules: Rules, players: int, level: str, opponent: str, seed: int
) -> tuple[list[list[float]], float]:
    """From each side, the level's lead over its mean opponent in each deal; and its share of the wins."""
    teams = len(rules.options.sides(players))
    leads, wins = [], 0
    for team in range(teams):
        seated = [level if seat % teams == team else opponent for seat in range(players)]
        end = cast(HandAndFootState, play(rules, seated, seed, CACHE))
        points = [[score.points for score in scores] for scores in end.rounds]
        leads.append([(teams * each[team] - sum(each)) / (teams - 1) for each in points])
        wins += team in end.winners
    return leads, wins / teams


def interval(values: Floats, places: int = 0) -> str:
    return f"{values.mean():,.{places}f} ± {Z95 * values.std(ddof=1) / sqrt(values.size):,.{places}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level")
    parser.add_argument("opponent")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--rules", type=json.loads, default={}, help='such as {"add_to_books": true}')
    parser.add_argument("--seed", type=int, default=1_000_000)
    arguments = parser.parse_args()
    rules = GAME.rules(arguments.rules)
    minimums = rules.resolved()["minimums"]
    seeds = range(arguments.seed, arguments.seed + arguments.deals // len(minimums))
    play = ReleasedExpert().final_state if arguments.opponent == "released" else final_state
    results = [
        play_each_side(play, rules, arguments.players, arguments.level, arguments.opponent, seed)
        for seed in seeds
    ]
    leads = np.array([leads for leads, _ in results])  # by game, side and round
    deals = leads.mean(axis=1)  # the sides of one deal share its luck, so they count as one sample
    print(f"{arguments.level} over {arguments.opponent}: {interval(deals)} a round (95%), {deals.size} deals")
    for number, minimum in enumerate(minimums):
        print(f"  to open {minimum}: {interval(deals[:, number])}")
    wins = mean(wins for _, wins in results)
    print(f"  wins {wins:.1%} of games; a round's lead has a standard deviation of {leads.std():,.0f}")
    print(f"  {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
