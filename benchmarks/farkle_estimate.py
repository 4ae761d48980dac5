"""The estimate against the exact solution, at a table of two: `python -m benchmarks.farkle_estimate`.

`--passed-on 0 0.3 0.5` compares values of the one constant in the estimate that is tuned.
"""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gamenight.bots.advice import Cache
from gamenight.bots.arena import play
from gamenight.bots.farkle import estimate, medium
from gamenight.bots.farkle.expert import rank_by_win_chance
from gamenight.games.farkle import GAME


def cost(candidates, chosen):
    return candidates[0].value - next(
        p.value for p in candidates if (p.move, p.banks) == (chosen.move, chosen.banks)
    )


def compare(preset, games, seed, shares, solved, unsolved):
    rules = GAME.rules({"preset": preset})
    steps = (step for game in range(games) for step in play(rules, ["expert"] * 2, seed + game, solved))
    # A keep is weighed together with the bank or roll that follows it.
    views = (step.before.view(step.before.seat) for step in steps if step.before.phase in ("start", "keep"))
    exact = [(view, rank_by_win_chance(view, solved)[0]) for view in views]
    lost = sum(cost(candidates, medium.choose(view)) for view, candidates in exact) / (2 * games)
    print(f"{preset}: medium's decisions cost {lost:.2%} a game")
    for estimate.PASSED_ON_SHARE in shares if rules.options.high_stakes else shares[:1]:
        guessed = [(view, candidates, rank_by_win_chance(view, unsolved)[0][0]) for view, candidates in exact]
        lost = sum(cost(candidates, guess) for _, candidates, guess in guessed) / (2 * games)
        errors = [
            abs(guess.value - candidates[0].value)
            for view, candidates, guess in guessed
            if view.phase == "start"
        ]
        print(
            f"  the estimate's (passed on {estimate.PASSED_ON_SHARE}) cost {lost:.2%};"
            f" its chances are out by {np.mean(errors):.2%} on average and {max(errors):.1%} at most"
        )


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=10_000)
    parser.add_argument("--passed-on", type=float, nargs="+", default=[estimate.PASSED_ON_SHARE])
    flags = parser.parse_args()
    with TemporaryDirectory() as folder:
        solved, unsolved = Cache(Path(folder)), Cache(Path(folder) / "empty", wait=False)
        for preset in GAME.presets:
            compare(preset, flags.games, flags.seed, flags.passed_on, solved, unsolved)


if __name__ == "__main__":
    main()
