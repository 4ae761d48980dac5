"""Compiles a function with numba, for the types in its annotations."""

from pathlib import Path
from typing import Any, get_args
from zlib import crc32

import numba
import numpy as np

from gamenight.bots.compiling import FunctionT, compile_kernel

# numba notices a change to a function's own file, but not to the files of those that it calls.
_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_PLAIN = {int: numba.int64, float: numba.float64, bool: numba.boolean}


def record(**fields: Any) -> np.dtype[Any]:
    """A struct. Kernels pass these by address, and their fixed shapes let loops be vectorised."""
    return np.dtype(list(fields.items()), align=True)


def blank(layout: np.dtype[Any]) -> Any:
    return np.zeros(1, layout).view(np.recarray)[0]


def _numba_type(hint: Any) -> Any:
    """A hint is `int`, `float`, `bool`, or a type annotated with its record or its numba type."""
    if hint in _PLAIN:
        return _PLAIN[hint]
    layout = get_args(hint)[1]
    return numba.from_dtype(layout) if isinstance(layout, np.dtype) else layout


def kernel(function: FunctionT) -> FunctionT:
    hints = function.__annotations__
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    function.__qualname__ += f"_{_SOURCES:08x}"
    return compile_kernel(function, signature, fastmath=True, error_model="numpy", no_cfunc_wrapper=True)
