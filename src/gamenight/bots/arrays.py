"""NumPy array and struct types."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Ints = NDArray[np.int64]

CACHE_LINE = 64  # bytes


def struct_dtype(**fields: Any) -> np.dtype[Any]:
    """Kernels pass structs by address, and their fixed shapes let loops be vectorized."""
    return np.dtype(list(fields.items()), align=True)


def aligned_zeros(count: int, dtype: DTypeLike) -> NDArray[Any]:
    """Starting on a cache line, where vectors load twice as fast."""
    size = count * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size].view(dtype)


def new_struct(dtype: np.dtype[Any]) -> Any:
    """One struct, filled with zeros."""
    return aligned_zeros(1, dtype).view(np.recarray)[0]
