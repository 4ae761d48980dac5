"""The time to solve each Farkle preset for two, without compile time: `python -m benchmarks.farkle_speed`."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gamenight.engine.bots import Cache
from gamenight.games.farkle import GAME
from gamenight.games.farkle.bots.solution_cache import solution_for


def main():
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        cache = Cache(Path(folder))
        solution_for(GAME.rules({"target": 1_000}).options, cache)  # compiles
        for preset, options in GAME.presets.items():
            wall, cpu = time.perf_counter(), time.process_time()
            solution_for(options, cache)
            print(f"{preset}: {time.perf_counter() - wall:.1f} s (CPU {time.process_time() - cpu:.1f} s)")


if __name__ == "__main__":
    main()
