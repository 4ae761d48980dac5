"""One level's lead over another, a round, and its manners. Each deal is played from every side.

    python -m benchmarks.hand_and_foot_match expert greedy
    python -m benchmarks.hand_and_foot_match expert e9faa8b --partner medium

A level may also be a release, whose expert is read from git. `--partner` sits beside both levels.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from gamenight.bots.arena import Z95, wilson_interval
from gamenight.engine.state import Step
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.bots.meld_plan import PAIR, MeldPlan
from gamenight.games.hand_and_foot.rules.notation import Discard
from gamenight.games.hand_and_foot.rules.state import HandAndFootState
from training.releases import play


@dataclass
class Manners:
    turns: int = 0
    books_held: int = 0  # turns that ended with naturals in hand that would close a book
    melds_held: int = 0  # or with any other that could go down, but for a pair of a rank
    discarded: int = 0  # turns that discarded such a card, from more than two
    waits: list[int] = field(default_factory=list)  # turns begun in the Hand after the team had its books

    def watch(self, steps: Iterable[Step], seats: Container[int]) -> HandAndFootState:
        waiting = Counter[int]()
        for before, move, after in ((step.before, step.move, step.after) for step in steps):
            view = before.view(before.turn)
            if view.phase == "draw" and before.seat in seats and not view.in_foot[before.seat]:
                waiting[before.seat] += not any(view.books_needed[view.team])
            if isinstance(move, Discard) and before.seat in seats:
                start = MeldPlan.start(view)
                plan = start.with_naturals()
                book = sum(meld.is_book for meld in plan.melds) > sum(meld.is_book for meld in start.melds)
                self.turns += 1
                self.books_held += plan.opens and book
                held = {len(start.naturals(group.rank)) for group in plan.groups}
                self.melds_held += plan.opens and not book and not held <= {PAIR}
                fits = any(move.card in group.cards for group in plan.groups)
                self.discarded += plan.opens and fits and len(view.hand) > 2
            if len(after.rounds) > len(before.rounds):
                self.waits += [turns for turns in waiting.values() if turns]
                waiting.clear()
        return after


def interval(values: Iterable[float], places: int = 0) -> str:
    values = np.ravel(values)
    return f"{values.mean():,.{places}f} ± {Z95 * values.std(ddof=1) / sqrt(values.size):,.{places}f}"


def share(some: float, total: int) -> str:
    low, high = wilson_interval(some, total)
    return f"{some / total:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("level")
    parser.add_argument("opponent")
    parser.add_argument("--partner")
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--rules", type=json.loads, default={}, help='such as {"add_to_books": true}')
    parser.add_argument("--seed", type=int, default=1_000_000)
    arguments = parser.parse_args()
    rules, players, manners = GAME.rules(arguments.rules), arguments.players, Manners()
    teams, games = len(rules.options.sides(players)), arguments.deals // len(rules.options.minimums)
    leads, wins = np.zeros((games, teams, len(rules.options.minimums))), 0
    for game, team in np.ndindex(games, teams):
        seats = [arguments.level if seat % teams == team else arguments.opponent for seat in range(players)]
        if arguments.partner:
            seats[teams:] = [arguments.partner] * (players - teams)
        own = range(team, teams if arguments.partner else players, teams)
        end = manners.watch(play(rules, seats, arguments.seed + game), own)
        points = np.array([[score.points for score in scores] for scores in end.rounds])
        leads[game, team] = (teams * points[:, team] - points.sum(axis=1)) / (teams - 1)
        wins += team in end.winners
    # The sides of one deal share its luck, so they count as one sample.
    print(f"{arguments.level} over {arguments.opponent}: {interval(leads.mean(axis=1))} a round (95%)")
    print(f"  wins {share(wins, games * teams)} of games; a lead's standard deviation is {leads.std():,.0f}")
    print(f"  turns in the Hand once the team has its books: {interval(manners.waits, 2)}")
    print(f"  turns that hold back a book: {share(manners.books_held, manners.turns)}")
    print(f"  turns that hold back other cards than pairs: {share(manners.melds_held, manners.turns)}")
    print(f"  turns that discard a card that could be melded: {share(manners.discarded, manners.turns)}")
    print(f"  {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
