"""Solutions on disk, in a folder that several processes share. No fault of the folder stops an answer."""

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

from gamenight.bots.advice import Cache
from gamenight.bots.farkle.limits import size_of, too_large
from gamenight.bots.farkle.solution import Solution
from gamenight.games.farkle.options import FarkleOptions

VERSION = 1  # of the file's layout and of the solver's answers
MOST_BYTES = 400_000_000
MOST_FILES = 20
ABANDONED = 3_600  # seconds, after which a half-written file has no writer
CHECKSUM = 4  # bytes that end a file, after `wins` and `offers`

_unsaved: dict[Path, Solution] = {}  # the last solution that could not be written


def path_for(options: FarkleOptions, folder: Path) -> Path:
    digest = sha256(f"{VERSION} {options.model_dump_json()}".encode()).hexdigest()
    return folder / f"farkle-{digest[:24]}.solved"


def solution_for(
    options: FarkleOptions, cache: Cache, progress: Callable[[float], None] | None = None
) -> Solution | None:
    """None for rules that are too large, and for those not solved yet if the cache does not wait."""
    if too_large(options):
        return None
    path = path_for(options, cache.folder)
    if (found := _find(options, path)) or not cache.wait:
        return found
    with _only_solver(path):
        if found := _find(options, path):
            return found
        from gamenight.bots.farkle.solver import solve  # numba is slow to load, and large

        solution = solve(options, progress)
        with suppress(OSError):
            _make_room(path.parent, solution.wins.nbytes + solution.offers.nbytes)
            _write(solution, path)
    if found := _find(options, path):
        return found
    _unsaved.clear()
    return _unsaved.setdefault(path, solution)


@contextmanager
def _only_solver(path: Path) -> Iterator[None]:
    """Wait for any process that is solving the same rules. Without a lock, the work is only done twice."""
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_suffix(".lock")))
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
    size = size_of(options)
    wins_bytes, offers_bytes = 8 * size.target**2, 4 * prod(size.offers_shape)
    with path.open("rb") as file:
        stat = os.fstat(file.fileno())
        if stat.st_size != wins_bytes + offers_bytes + CHECKSUM:
            return None
        # Read in pieces and not through the map, so that none of it stays resident.
        checksum = zlib.crc32(path.name.encode())
        while piece := file.read(min(1 << 20, wins_bytes + offers_bytes - file.tell())):
            checksum = zlib.crc32(piece, checksum)
        if file.read() != checksum.to_bytes(CHECKSUM):
            return None
        mapped = np.asarray(np.memmap(file, np.uint8, "r"))
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), stat.st_mtime_ns))  # in use, so among the last to be dropped
    wins = mapped[:wins_bytes].view(np.float64).reshape(size.target, size.target)
    return Solution(options, wins, mapped[wins_bytes:-CHECKSUM].view(np.float32).reshape(size.offers_shape))


def _write(solution: Solution, path: Path) -> None:
    draft = path.with_suffix(f".{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            checksum = zlib.crc32(path.name.encode())  # so that a file under another's name fails too
            for table in (solution.wins, solution.offers):
                data = table.reshape(-1).view(np.uint8).data
                file.write(data)
                checksum = zlib.crc32(data, checksum)
            file.write(checksum.to_bytes(CHECKSUM))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _make_room(folder: Path, needed: int) -> None:
    """Drop the solutions that were opened longest ago. Windows keeps any that a process has mapped."""
    solved = []
    for path in folder.glob("farkle-*"):
        with suppress(OSError):
            stat = path.stat()
            if path.suffix == ".solved":
                solved.append((stat.st_atime_ns, stat.st_size, path))
            elif path.suffix == ".part" and time.time() - stat.st_mtime > ABANDONED:
                path.unlink()
    for files, (_, size, path) in enumerate(sorted(solved, reverse=True), 2):
        needed += size
        if files > MOST_FILES or needed > MOST_BYTES:
            with suppress(OSError):
                path.unlink()
                path.with_suffix(".lock").unlink()
