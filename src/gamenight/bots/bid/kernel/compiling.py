"""How the kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


def compiled(function: FunctionT) -> FunctionT:
    """Without fastmath, so that a seed gives the same move on any processor."""
    try:
        return cast(FunctionT, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # neither the install nor the user's cache folder can be written to
        return cast(FunctionT, njit(nogil=True, error_model="numpy")(function))
