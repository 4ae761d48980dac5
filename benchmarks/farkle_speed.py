"""Time and memory of the Farkle solver and bots: `python -m benchmarks.farkle_speed` (Linux or macOS).

Each measurement has a process of its own, so that peak memory is its own too. Compile time is left out.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gamenight.bots.advice import Cache
from gamenight.bots.arena import play
from gamenight.bots.farkle import BOTS
from gamenight.bots.farkle.solution import solved_turn
from gamenight.bots.farkle.solution_cache import solution_for
from gamenight.games.farkle import GAME

GAMES = 6


def timed(work, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments)
    return result, time.perf_counter() - wall, time.process_time() - cpu


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def time_solve(preset, cache):
    """From nothing to a file that is checked and mapped."""
    from gamenight.bots.farkle import solver  # noqa: F401  (compiles)

    solution, wall, cpu = timed(solution_for, GAME.presets[preset], cache)
    return np.array(solution.wins), wall, cpu, peak_megabytes()


def time_scalar_solve(preset):
    from benchmarks.farkle_scalar_solver import solve_scalar

    solve_scalar(GAME.rules({"preset": preset, "target": 100}).options)  # compiles
    return *timed(solve_scalar, GAME.presets[preset]), peak_megabytes()


def time_decisions(preset, level, players, cache):
    rules = GAME.rules({"preset": preset})
    games = [list(play(rules, ["medium"] * players, seed, cache)) for seed in range(GAMES)]
    views = [step.before.view(step.before.seat) for game in games for step in game]
    first = timed(BOTS.advise, views[0], level, 0, cache)[1]
    walls, cpus = 1e3 * np.array([timed(BOTS.advise, view, level, 0, cache)[1:] for view in views[1:]]).T
    line = (
        f"{level}, {players} players: mean {walls.mean():.2f} ms, p99 {np.quantile(walls, 0.99):.2f} ms"
        f" (CPU {np.quantile(cpus, 0.99):.2f}), first {first * 1e3:.0f} ms, {peak_megabytes():.0f} MB"
    )
    if level == "expert":
        line += "; a review {:.2f} s (CPU {:.2f})".format(*timed(BOTS.review, games[0], cache)[1:])
    return line


def time_longest_turn(preset, cache):
    """From no points against a player one step short, the turn with the most totals to plan."""
    solution = solution_for(GAME.presets[preset], cache)
    runs = [timed(solved_turn.__wrapped__, solution, 0, solution.size.target - 1)[1:] for _ in range(21)]
    return "expert's slowest position: {:.2f} ms (CPU {:.2f})".format(*1e3 * np.median(runs, axis=0))


def in_own_process(work, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main():
    with TemporaryDirectory() as folder:
        cache = Cache(Path(folder))
        for preset in GAME.presets:
            wins, wall, cpu, memory = in_own_process(time_solve, preset, cache)
            print(f"{preset}\n  solve: {wall:.1f} s (CPU {cpu:.1f}), {memory:.0f} MB", flush=True)
            scalar_wins, scalar_wall, scalar_cpu, scalar_memory = in_own_process(time_scalar_solve, preset)
            print(
                f"  scalar: {scalar_wall:.1f} s (CPU {scalar_cpu:.1f}), {scalar_memory:.0f} MB:"
                f" {scalar_wall / wall:.1f}× the time (CPU {scalar_cpu / cpu:.1f}×),"
                f" {scalar_memory / memory:.1f}× the memory,"
                f" answers within {abs(wins - scalar_wins).max():.0e}"
            )
            for level, players in [("medium", 2), ("expert", 2), ("expert", 8)]:
                print(" ", in_own_process(time_decisions, preset, level, players, cache), flush=True)
            print(" ", in_own_process(time_longest_turn, preset, cache))


if __name__ == "__main__":
    main()
