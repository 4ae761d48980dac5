"""The decorator that compiles every kernel. Importing this loads numba.

numba caches machine code beside the source, or in `NUMBA_CACHE_DIR` if that is set. Where it can write
to neither, each process compiles afresh. Cached code that is damaged or stale is compiled again.
"""

import pickle
import shutil
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast, get_args
from zlib import crc32

import numba
import numpy as np

import gamenight

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
_IMPORTABLE = ("bots/*.py", "engine/*.py", "games/*/rules/*.py", "games/*/bots/**/*.py")
_ROOM_NEEDED = 20_000_000  # bytes; numba raises if it cannot save what it has compiled


def compiled(*, fastmath: bool, eager: bool = False) -> Callable[[FunctionT], FunctionT]:
    """Compile a function with numba. It releases the GIL, and divides by zero as NumPy does.

    `fastmath` lets LLVM reorder float arithmetic, so the last bits can differ between processors.
    An `eager` kernel compiles on import, for the types in its annotations. Any other compiles when it is
    first called, for the types that it is given.
    """

    def compile_function(function: FunctionT) -> FunctionT:
        if numba.config.DISABLE_JIT:
            return function
        jit = partial(numba.njit, fastmath=fastmath, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
        # numba checks only a function's own file for changes, though it inlines code and constants from
        # others. It names cache files after the function, so a checksum in the name covers the rest.
        source = Path(function.__code__.co_filename)
        checksum = f"{_source_checksum(source.parent):08x}"
        function.__qualname__ += f"_{checksum}"
        try:
            kernel = jit(cache=True)(function)
            _check_cache(Path(kernel.stats.cache_path), source.stem, checksum)
        except (RuntimeError, OSError):  # there is no cache folder that can be written
            kernel = jit(cache=False)(function)
        if eager:
            kernel.compile(_signature(function))
            kernel.disable_compile()
        return cast(FunctionT, kernel)

    return compile_function


@cache
def _check_cache(folder: Path, module: str, checksum: str) -> None:
    """Delete a module's stale and damaged files. numba would raise for a damaged one on every call."""
    for path in folder.glob(f"{module}.*.nb[ic]"):
        if f"_{checksum}-" not in path.name or _is_damaged(path):
            path.unlink(missing_ok=True)
    if shutil.disk_usage(folder).free < _ROOM_NEEDED:
        raise OSError("The disk is full.")


def _is_damaged(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            pickle.load(file)
            if path.suffix == ".nbi":  # an index follows numba's version
                pickle.load(file)
    except Exception:  # unpickling damaged bytes can raise anything
        return True
    return False


def _signature(function: Callable[..., Any]) -> tuple[Any, ...]:
    return tuple(_numba_type(hint) for name, hint in function.__annotations__.items() if name != "return")


def _numba_type(hint: Any) -> Any:
    """A hint is `int`, `float`, `bool`, or `Annotated` with a struct's dtype or a numba type."""
    if hint in _SCALARS:
        return _SCALARS[hint]
    layout = get_args(hint)[1]
    return numba.from_dtype(layout) if isinstance(layout, np.dtype) else layout


@cache
def _source_checksum(folder: Path) -> int:
    """Of the code beside a kernel, and of all that the bots may import."""
    package = Path(gamenight.__file__).parent
    paths = {*folder.glob("*.py"), *(path for pattern in _IMPORTABLE for path in package.glob(pattern))}
    return crc32(b"".join(path.read_bytes() for path in sorted(paths)))
