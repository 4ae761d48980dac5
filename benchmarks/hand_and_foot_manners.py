"""How pleasant each level is to sit with: four bots of one level, by the house rules.

python -m benchmarks.hand_and_foot_manners easy medium expert
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

import numpy as np

from benchmarks.hand_and_foot_strength import CACHE, interval
from gamenight.bots.arena import play, wilson_interval
from gamenight.engine.state import Step
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.rules.melds import is_wild, open_meld
from gamenight.games.hand_and_foot.rules.notation import Discard
from gamenight.games.hand_and_foot.rules.state import HandAndFootState


@dataclass
class Manners:
    rounds: int = 0
    stock_ran_out: int = 0
    turns: int = 0
    fitting_discards: int = 0  # of a card that fits the team's open meld, from more than two cards
    waits: list[int] = field(default_factory=list)  # turns begun in the Hand after the team had its books

    def watch(self, steps: Iterable[Step]) -> None:
        waiting = Counter[int]()
        for step in steps:
            before, after = cast(HandAndFootState, step.before), cast(HandAndFootState, step.after)
            view = before.view(before.turn)
            if view.phase == "draw" and not view.in_foot[before.seat]:
                waiting[before.seat] += not any(view.books_needed[view.team])
            if isinstance(step.move, Discard):
                card = step.move.card
                fits = not is_wild(card) and open_meld(view.melds[view.team], card[0]) is not None
                self.turns += 1
                self.fitting_discards += fits and len(view.hand) > 2
            if len(after.rounds) > len(before.rounds):
                self.rounds += 1
                self.stock_ran_out += not any(score.tally.went_out for score in after.rounds[-1])
                self.waits += [turns for turns in waiting.values() if turns]
                waiting.clear()


def share(some: int, total: int) -> str:
    low, high = wilson_interval(some, total)
    return f"{some / total:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+")
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--seed", type=int, default=2_000_000)
    arguments = parser.parse_args()
    for level in arguments.levels:
        manners = Manners()
        for seed in range(arguments.seed, arguments.seed + arguments.games):
            manners.watch(play(GAME.rules({}), [level] * 4, seed, CACHE))
        waits = np.array(manners.waits)
        print(
            f"{level}: {manners.rounds} rounds of {manners.turns / manners.rounds:.0f} turns (95% intervals)"
        )
        print(f"  the stock runs out: {share(manners.stock_ran_out, manners.rounds)}")
        print(f"  turns in the Hand once the team has its books: {interval(waits, 1)}, at most {waits.max()}")
        print(f"  discards that fit the team's meld: {share(manners.fitting_discards, manners.turns)}")


if __name__ == "__main__":
    main()
