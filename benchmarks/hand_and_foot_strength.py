"""One level's margin over another, a round, through the real rules. Each deal is played from both sides.

python -m benchmarks.hand_and_foot_strength expert greedy
"""

import argparse
import json
import time
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from tempfile import gettempdir
from typing import cast

from gamenight.bots.advice import Cache
from gamenight.bots.arena import Z95, final_state
from gamenight.games.game import Rules
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.state import HandAndFootState

CACHE = Cache(Path(gettempdir()))  # these bots keep nothing in it


def margins(rules: Rules, players: int, level: str, rival: str, seed: int) -> tuple[list[float], float]:
    """For each deal of one game, the level's lead over its mean rival; and its share of the wins."""
    teams = len(rules.options.sides(players))
    leads, wins = [], 0
    for team in range(teams):
        seated = [level if seat % teams == team else rival for seat in range(players)]
        end = cast(HandAndFootState, final_state(rules, seated, seed, CACHE))
        points = [[score.points for score in scores] for scores in end.rounds]
        leads.append([(teams * each[team] - sum(each)) / (teams - 1) for each in points])
        wins += team in end.winners
    return [mean(deal) for deal in zip(*leads, strict=True)], wins / teams


def interval(values: list[float]) -> str:
    return f"{mean(values):+,.0f} ± {Z95 * stdev(values) / sqrt(len(values)):,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level")
    parser.add_argument("rival")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--rules", type=json.loads, default={}, help='such as {"add_to_books": true}')
    parser.add_argument("--seed", type=int, default=1_000_000)
    asked = parser.parse_args()
    rules = GAME.rules(asked.rules)
    minimums = rules.resolved()["minimums"]
    seeds = range(asked.seed, asked.seed + asked.deals // len(minimums))
    games, wins = zip(
        *(margins(rules, asked.players, asked.level, asked.rival, seed) for seed in seeds), strict=True
    )
    deals = [lead for game in games for lead in game]
    print(f"{asked.level} over {asked.rival}: {interval(deals)} a round (95%), {len(deals)} deals")
    for number, minimum in enumerate(minimums):
        print(f"  to open {minimum}: {interval([game[number] for game in games])}")
    print(f"  wins {mean(wins):.1%} of games; {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
