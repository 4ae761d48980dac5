"""The decorator that compiles every kernel. Importing this loads numba.

numba caches machine code beside the source, or in `NUMBA_CACHE_DIR` if that is set. Where it can write
to neither, each process compiles afresh. Cached code that is damaged or stale is compiled again.
"""

import ast
import pickle
import shutil
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar, cast, get_args
from zlib import crc32

import numba
import numpy as np

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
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
        checksum = f"{_source_checksum(function.__module__):08x}"
        function.__qualname__ += f"_{checksum}"
        try:
            kernel = jit(cache=True)(function)
            _check_cache(Path(kernel.stats.cache_path), Path(function.__code__.co_filename).stem, checksum)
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
def _source_checksum(module: str) -> int:
    """Of a module and all that it imports, directly or not, from gamenight and from its own package."""
    own_package = (sys.modules[module].__package__ or module).partition(".")[0]
    modules, waiting = set[str](), {module}
    while waiting:
        modules |= waiting
        imported = {name for each in waiting for name in _imports(each)}
        waiting = {
            name for name in imported if name.partition(".")[0] in ("gamenight", own_package)
        } - modules
    return crc32(b"".join(sorted(map(_source, modules))))


def _source(module: str) -> bytes:
    path = getattr(sys.modules[module], "__file__", None)  # a namespace package has none
    return Path(path).read_bytes() if path else b""


@cache
def _imports(module: str) -> set[str]:
    """The modules named by a module's top-level import statements."""
    names = set[str]()
    for statement in ast.parse(_source(module)).body:
        if isinstance(statement, ast.Import):
            names.update(alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            written = "." * statement.level + (statement.module or "")
            parent = resolve_name(written, sys.modules[module].__package__)
            names.update([parent, *(f"{parent}.{alias.name}" for alias in statement.names)])
    return {name for name in names if name in sys.modules}
