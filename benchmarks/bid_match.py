"""One expert among three of OpenSpiel's ISMCTS bots, with seats rotated over the same deals of 1 to 10 cards.

    python -m benchmarks.bid_match --log build/bid_match.jsonl

ISMCTS gets 1,000 simulations a move, one random rollout each, and a UCT constant of 10. Each deal is played
from all four seats as a game's first round, and scored by the standard rules.

Each finished deal is added to the log. A run that is stopped carries on from there, and `--rounds 0` only
reports. `--player` and `--opponents` seat other levels, and the opponents may be a release's expert.
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import numpy as np

from gamenight.bots.arena import Z95
from gamenight.engine.bots import LEVELS
from gamenight.games.bid import GAME
from gamenight.games.bid.bots import BOTS
from training.releases import CACHE, RELEASES, play

PLAYERS, MAX_CARDS = 4, 10

LogEntry = dict[str, Any]


def play_round(cards: int, deal: str, seat: int, player: str, opponents: str) -> LogEntry:
    if opponents == "ismcts":
        from benchmarks.bid_ismcts import ismcts_move as opponents
    seats = [player if other == seat else opponents for other in range(PLAYERS)]
    seconds, started = [], time.process_time()
    for step in play(GAME.rules({"max_cards": cards}), seats, deal):
        view = step.before.view(seat)
        if view.phase != "deal" and view.turn == seat and len(view.playable) != 1:
            seconds.append(round(time.process_time() - started, 4))
        if step.after.rounds:
            break
        started = time.process_time()
    score = step.after.rounds[0]
    return {"bids": score.bids, "taken": score.taken, "points": score.points, "seconds": seconds}


def split(deals: list[LogEntry], measure: Any) -> tuple[np.ndarray, np.ndarray]:
    """The player's and the opponents' mean for each deal. Rounds of one deal are not independent."""
    table = np.array([[measure(played) for played in deal["rounds"]] for deal in deals], float)
    own = table.diagonal(axis1=1, axis2=2)
    return own.mean(axis=1), (table.sum(axis=2) - own).mean(axis=1) / (PLAYERS - 1)


def report(deals: list[LogEntry], player: str, opponents: str) -> None:
    ours, theirs = split(deals, lambda played: played["points"])
    made = split(deals, lambda played: np.equal(played["bids"], played["taken"]))
    edge, cards = ours - theirs, np.array([deal["cards"] for deal in deals])
    seconds = [time for deal in deals for played in deal["rounds"] for time in played["seconds"]]
    print(f"{len(deals) * PLAYERS:,} rounds over {len(deals):,} deals")
    print(f"{player}: {ours.mean():.2f} points a round, {made[0].mean():.1%} of bids made")
    print(f"{opponents}: {theirs.mean():.2f} points a round, {made[1].mean():.1%} of bids made")
    print(f"Edge: {edge.mean():+.2f} ± {Z95 * edge.std(ddof=1) / np.sqrt(len(edge)):.2f} (95%)")
    print("By cards dealt:", ", ".join(f"{n}: {edge[cards == n].mean():+.1f}" for n in np.unique(cards)))
    print(f"CPU seconds a decision: mean {np.mean(seconds):.3f}, p99 {np.quantile(seconds, 0.99):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--player", choices=LEVELS, default="expert")
    parser.add_argument("--opponents", choices=("ismcts", *LEVELS, *RELEASES), default="ismcts")
    parser.add_argument("--log", type=Path)
    arguments = parser.parse_args()
    match, log = [arguments.seed, arguments.player, arguments.opponents], arguments.log
    deals = [json.loads(line) for line in log.read_text().splitlines()] if log and log.exists() else []
    deals = [deal for deal in deals if deal["match"] == match]
    BOTS.prepare(GAME.rules().options, PLAYERS, CACHE)
    for number in range(len(deals), arguments.rounds // PLAYERS):
        cards, name = 1 + number % MAX_CARDS, f"match {arguments.seed} {number}"
        rounds = [play_round(cards, name, seat, *match[1:]) for seat in range(PLAYERS)]
        deals.append({"match": match, "cards": cards, "rounds": rounds})
        if log:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a") as file:
                print(json.dumps(deals[-1]), file=file)
    if len(deals) < 2:
        parser.error(f"An interval takes at least {2 * PLAYERS} rounds.")
    report(deals, *match[1:])


if __name__ == "__main__":
    main()
