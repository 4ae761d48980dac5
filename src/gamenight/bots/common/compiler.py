"""The decorator that compiles every kernel. Importing this loads numba.

numba caches machine code beside the source, or in `NUMBA_CACHE_DIR` if that is set. Where it can write
to neither, each process compiles afresh. Cached code that is damaged or stale is compiled again.
"""

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar, cast, get_args
from zlib import crc32

import numba
import numpy as np
from numba.core.caching import FunctionCache

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean}


class _RepairingCache(FunctionCache):  # type: ignore[misc]
    """numba's own cache raises for a damaged file, on every call until someone deletes it."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(signature, code)
            self._delete_stale_files()

    def _delete_stale_files(self) -> None:
        """This function's, under any other checksum."""
        current = self._impl.filename_base.rpartition("-")[0]
        for path in Path(self.cache_path).glob(f"{current.rpartition('_')[0]}_{'[0-9a-f]' * 8}-*.nb[ic]"):
            if not path.name.startswith(current):
                path.unlink(missing_ok=True)


def compiled(*, fastmath: bool, eager: bool = False) -> Callable[[FunctionT], FunctionT]:
    """Compile a function with numba. It releases the GIL, and divides by zero as NumPy does.

    `fastmath` lets LLVM reorder float arithmetic, so the last bits can differ between processors.
    An `eager` kernel compiles on import, for the types in its annotations. Any other compiles when it is
    first called, for the types that it is given.
    """

    def compile_function(function: FunctionT) -> FunctionT:
        settings = {"fastmath": fastmath, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        # numba checks only a function's own file for changes, though it inlines code and constants from
        # others. It names cache files after the function, so a checksum in the name covers the rest.
        function.__qualname__ += f"_{_source_checksum(function.__module__):08x}"
        kernel = numba.njit(**settings)(function)
        if numba.config.DISABLE_JIT:
            return function
        with suppress(RuntimeError, OSError):  # there is no writable cache folder
            kernel._cache = _RepairingCache(function)
        if eager:
            kernel.compile(_signature(function))
            kernel.disable_compile()
        return cast(FunctionT, kernel)

    return compile_function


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
