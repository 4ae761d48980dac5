"""NumPy array and struct types."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Ints = NDArray[np.int64]


def struct_dtype(**fields: Any) -> np.dtype[Any]:
    """Kernels pass structs by address, and their fixed shapes let loops be vectorized."""
    return np.dtype(list(fields.items()), align=True)


def new_struct(dtype: np.dtype[Any]) -> Any:
    """One struct, filled with zeros."""
    return np.zeros(1, dtype).view(np.recarray)[0]
