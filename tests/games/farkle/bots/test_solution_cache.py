import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from gamenight.engine.bots import Cache
from gamenight.games.farkle.bots import BOTS, solution_cache, solver
from gamenight.games.farkle.bots.solution_cache import path_for, solution_for
from tests.games.farkle.positions import small

OPTIONS = small().options


@pytest.fixture
def solves(monkeypatch):
    """The options of each solve that is made."""
    made, solve = [], solver.solve
    monkeypatch.setattr(solver, "solve", lambda options, progress: made.append(options) or solve(options))
    return made


def test_rules_are_solved_once_and_then_mapped(tmp_path, solves, monkeypatch):
    monkeypatch.setattr(solution_cache, "LOCK_WAIT", 600)
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda _: solution_for(OPTIONS, Cache(tmp_path)), range(3)))
    assert solves == [OPTIONS]
    assert not any(solution.offers.flags.writeable for solution in found)
    assert solution_for(OPTIONS, Cache(tmp_path, wait=False)) is not None


def test_a_cache_that_does_not_wait_never_solves_but_finds_what_is_prepared(unsolved, solves):
    assert solution_for(OPTIONS, unsolved) is None
    BOTS.prepare(OPTIONS, 3, Cache(unsolved.folder))
    BOTS.prepare(OPTIONS, 2, unsolved)
    assert not solves
    BOTS.prepare(OPTIONS, 2, Cache(unsolved.folder))
    assert solution_for(OPTIONS, unsolved) is not None


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: bytes(len(data)),
        lambda data: data[:2_000] + bytes([data[2_000] ^ 1]) + data[2_001:],
    ],
)
def test_a_damaged_file_is_not_used_and_is_rebuilt(cache, tmp_path, damage):
    solution_for(OPTIONS, cache)
    fallback, path = path_for(OPTIONS, cache.folder).read_bytes(), path_for(OPTIONS, tmp_path)
    path.write_bytes(damage(fallback))
    assert solution_for(OPTIONS, Cache(tmp_path, wait=False)) is None
    solution_for(OPTIONS, Cache(tmp_path))
    assert path.read_bytes() == fallback


def test_a_hung_solve_does_not_hold_up_another_of_the_same_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(solution_cache, "LOCK_WAIT", 0.01)
    with FileLock(path_for(OPTIONS, tmp_path).with_suffix(".lock")), ThreadPoolExecutor(1) as other:
        assert other.submit(solution_for, OPTIONS, Cache(tmp_path)).result()


def test_a_file_for_other_rules_of_the_same_size_is_not_used(cache, tmp_path):
    other = small(ties="shared").options
    solution_for(OPTIONS, cache)
    path_for(other, tmp_path).write_bytes(path_for(OPTIONS, cache.folder).read_bytes())
    assert solution_for(other, Cache(tmp_path, wait=False)) is None


def test_a_folder_that_cannot_be_made_costs_only_the_saving(cache, tmp_path, solves):
    (tmp_path / "file").touch()
    blocked = Cache(tmp_path / "file" / "solved")
    first = solution_for(OPTIONS, blocked)
    assert solution_for(OPTIONS, blocked) is first
    assert len(solves) == 1
    assert np.array_equal(first.wins, solution_for(OPTIONS, cache).wins)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES], ids=["disk full", "file held on Windows"])
def test_a_failed_write_leaves_nothing_behind(tmp_path, monkeypatch, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "replace", fail)
    assert 0.5 < solution_for(OPTIONS, Cache(tmp_path)).wins[0, 0] < 1
    assert {path.suffix for path in tmp_path.iterdir()} <= {".lock"}


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 2), ("MAX_BYTES", 250_000)])
def test_the_solutions_opened_longest_ago_are_dropped(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(solution_cache, limit, value)
    names = ["farkle-old.solved", "farkle-left.part", "notes.txt", "farkle-recent.solved", "farkle-busy.part"]
    for age, name in enumerate(names):
        (tmp_path / name).write_bytes(bytes(150_000))
        if age < 3:
            os.utime(tmp_path / name, (age, age))
    solution_for(OPTIONS, Cache(tmp_path))
    kept = {path.name for path in tmp_path.iterdir() if path.suffix != ".lock"}
    assert kept == {*names[2:], path_for(OPTIONS, tmp_path).name}


def run_python(code, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[4],
    )
    assert done.returncode == 0, done.stderr


def test_playing_never_loads_numba(cache):
    solution_for(OPTIONS, cache)
    run_python(
        "import sys, pathlib\n"
        "from gamenight.engine.bots import Cache\n"
        "from gamenight.bots.arena import final_state\n"
        "from tests.games.farkle.positions import small\n"
        "for levels in (['easy', 'medium', 'expert'], ['expert', 'points']):\n"
        "    final_state(small(), levels, 0, Cache(pathlib.Path(sys.argv[1])))\n"
        "assert 'numba' not in sys.modules",
        cache.folder,
    )


@pytest.mark.full
def test_a_solve_needs_nowhere_to_keep_compiled_code():
    run_python(
        "from numba.core.caching import CacheImpl\n"
        "CacheImpl._locator_classes = []  # as when neither the install nor the home folder can be written\n"
        "from gamenight.games.farkle.bots.solver import solve\n"
        "from gamenight.games.farkle.bots.kernel.sweep import sweep\n"
        "from tests.games.farkle.positions import small\n"
        "assert sweep.stats.cache_path is None\n"
        "assert 0.5 < solve(small().options).wins[0, 0] < 1"
    )
