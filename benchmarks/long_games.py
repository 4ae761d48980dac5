"""Time and peak memory of the longest games: `python -m benchmarks.long_games` (Linux or macOS).

Each job runs at a quarter of the limit on moves and at the limit, in a process of its own. The yardstick
is a plain replay of the same number of moves, in that process.
"""

import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.farkle_speed import peak_megabytes
from gamenight.bots import arena
from gamenight.bots.advice import Cache
from gamenight.bots.farkle import BOTS
from gamenight.games.farkle import GAME
from gamenight.games.record import MOST_MOVES, Record, replay
from gamenight.tables import workers
from tests.support.long_games import ONE_POINT, long_record
from tests.support.serving import client_of

SIZES = (MOST_MOVES // 4, MOST_MOVES)


def seconds(work: Callable[[], object]) -> float:
    """Processor time, which other work on the computer disturbs least."""
    start = time.process_time()
    work()
    return time.process_time() - start


def through_the_server(record: Record, folder: Path, work: Callable[[Any], object]) -> float:
    warnings.filterwarnings("ignore", "Using `httpx`")

    from gamenight.store.database import Database
    from tests.support.serving import services_in

    services = services_in(Database(folder / str(len(record.moves))), Random(0))
    with client_of(services) as client:
        return seconds(partial(work, client))


def import_it(record: Record, folder: Path) -> float:
    def upload(client: Any) -> None:
        files = {"file": record.model_dump_json()}
        answer = client.post("/history/import/record", files=files, follow_redirects=False)
        (folder / f"{len(record.moves)}.code").write_text(answer.headers["location"].split("/")[-1])

    return through_the_server(record, folder, upload)


def open_it(record: Record, folder: Path) -> float:
    """Reads the imported table back from its log, and steps to its last move."""
    code = (folder / f"{len(record.moves)}.code").read_text()
    path = f"/api/tables/{code}/steps/{len(record.moves)}"
    return through_the_server(record, folder, lambda client: client.get(path).raise_for_status())


def review_it(record: Record, folder: Path) -> float:
    return seconds(lambda: workers.review(record, Cache(folder)))


def play_as_long(record: Record, folder: Path) -> float:
    endless = GAME.rules(ONE_POINT | {"target": 100_000})
    with patch.object(arena, "MOST_MOVES", len(record.moves)):
        return seconds(lambda: arena.final_state(endless, ["medium", "medium"], 0, Cache(folder)))


JOBS = {"Import": import_it, "Open and step": open_it, "Review": review_it, "Arena": play_as_long}


def measure(job: str, moves: int, folder: Path) -> tuple[float, float, float]:
    record = long_record(moves)
    return JOBS[job](record, folder), peak_megabytes(), seconds(lambda: replay(record))


def main() -> None:
    fresh = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with TemporaryDirectory() as name, fresh:
        folder = Path(name)
        fresh.submit(BOTS.prepare, GAME.rules().options, 2, Cache(folder)).result()
        print(f"{'Job':14} {'Moves':>7} {'Time':>8} {'÷ replay':>9} {'Peak memory':>12}")
        for job in JOBS:
            for moves in SIZES:
                took, peak, yardstick = fresh.submit(measure, job, moves, folder).result()
                print(f"{job:14} {moves:7,} {took:6.2f} s {took / yardstick:9.1f} {peak:9.0f} MB")


if __name__ == "__main__":
    main()
