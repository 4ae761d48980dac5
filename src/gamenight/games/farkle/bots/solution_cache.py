"""Solutions on disk, in a folder that several processes share.

There is one file for each set of options: `wins` as doubles, `offers` as singles, and a CRC-32 of the
file's name and both tables. It is written under another name and then renamed, and memory-mapped to
read. A file that fails its checksum is solved again. If the folder cannot be written, the latest solution
stays in memory.
"""

import os
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from hashlib import sha256
from math import prod
from pathlib import Path
from uuid import uuid4

import numpy as np
from filelock import FileLock

from gamenight.engine.bots import Cache
from gamenight.games.farkle.bots.solution import Solution, game_size, why_not_solved
from gamenight.games.farkle.rules.options import FarkleOptions

VERSION = 1  # of the file's layout and of the solver's answers
MAX_BYTES = 400_000_000
MAX_FILES = 20
ABANDONED_AFTER = 3_600  # seconds; an older half-written file has no writer
LOCK_WAIT = 4.0  # seconds, about one solve; the lock's holder may have hung
CHECKSUM_BYTES = 4  # at the end of a file

_unsaved: dict[Path, Solution] = {}  # the last solution that could not be written


def path_for(options: FarkleOptions, folder: Path) -> Path:
    digest = sha256(f"{VERSION} {options.model_dump_json()}".encode()).hexdigest()
    return folder / f"farkle-{digest[:24]}.solved"


def solution_for(
    options: FarkleOptions, cache: Cache, progress: Callable[[float], None] | None = None
) -> Solution | None:
    """None for rules that are too large, and for those not solved yet if the cache does not wait."""
    if why_not_solved(options):
        return None
    path = path_for(options, cache.folder)
    if (found := _find(options, path)) or not cache.wait:
        return found
    with _solve_lock(path):
        if found := _find(options, path):
            return found
        from gamenight.games.farkle.bots.solver import solve

        solution = solve(options, progress)
        with suppress(OSError):
            _evict_oldest(path.parent, solution.wins.nbytes + solution.offers.nbytes)
            _write(solution, path)
    if found := _find(options, path):
        return found
    _unsaved.clear()
    return _unsaved.setdefault(path, solution)


@contextmanager
def _solve_lock(path: Path) -> Iterator[None]:
    """Wait a while for a process that is solving the same rules. At worst, the work is done twice."""
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_suffix(".lock"), timeout=LOCK_WAIT))
        yield


def _find(options: FarkleOptions, path: Path) -> Solution | None:
    with suppress(OSError, ValueError):
        stat = path.stat()
        if solution := _read(options, path, (stat.st_ino, stat.st_size, stat.st_mtime_ns)):
            return solution
    return _unsaved.get(path)


@lru_cache(maxsize=4)
def _read(options: FarkleOptions, path: Path, stamp: tuple[int, int, int]) -> Solution | None:
    """Check a file and map it. `stamp` tells one file at this path from the next."""
    size = game_size(options)
    wins_bytes, offers_bytes = 8 * size.target**2, 4 * prod(size.offers_shape)
    with path.open("rb") as file:
        stat = os.fstat(file.fileno())
        if stat.st_size != wins_bytes + offers_bytes + CHECKSUM_BYTES:
            return None
        # Read in pieces and not through the map, so that none of it stays resident.
        checksum = zlib.crc32(path.name.encode())
        while piece := file.read(min(1 << 20, wins_bytes + offers_bytes - file.tell())):
            checksum = zlib.crc32(piece, checksum)
        if file.read() != checksum.to_bytes(CHECKSUM_BYTES):
            return None
        mapped = np.asarray(np.memmap(file, np.uint8, "r"))
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), stat.st_mtime_ns))  # eviction goes by access time
    wins = mapped[:wins_bytes].view(np.float64).reshape(size.target, size.target)
    offers = mapped[wins_bytes:-CHECKSUM_BYTES].view(np.float32).reshape(size.offers_shape)
    return Solution(options, wins, offers)


def _write(solution: Solution, path: Path) -> None:
    draft = path.with_suffix(f".{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            checksum = zlib.crc32(path.name.encode())  # so that a file under another's name fails too
            for table in (solution.wins, solution.offers):
                data = table.reshape(-1).view(np.uint8).data
                file.write(data)
                checksum = zlib.crc32(data, checksum)
            file.write(checksum.to_bytes(CHECKSUM_BYTES))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _evict_oldest(folder: Path, needed: int) -> None:
    """Drop the solutions that were opened longest ago. Windows keeps any that a process has mapped."""
    solved = []
    for path in folder.glob("farkle-*"):
        with suppress(OSError):
            stat = path.stat()
            if path.suffix == ".solved":
                solved.append((stat.st_atime_ns, stat.st_size, path))
            elif path.suffix == ".part" and time.time() - stat.st_mtime > ABANDONED_AFTER:
                path.unlink()
    for files, (_, size, path) in enumerate(sorted(solved, reverse=True), 2):
        needed += size
        if files > MAX_FILES or needed > MAX_BYTES:
            with suppress(OSError):
                path.unlink()
                path.with_suffix(".lock").unlink()
