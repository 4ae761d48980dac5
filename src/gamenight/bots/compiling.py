"""How every kernel is compiled. Only kernels import this, since it loads numba."""

from collections.abc import Callable
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

from numba import njit

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


def compile_kernel(function: FunctionT, signature: object = None, **settings: object) -> FunctionT:
    try:
        return cast(FunctionT, njit(signature, nogil=True, cache=True, **settings)(function))
    except (RuntimeError, OSError, EOFError, UnpicklingError):
        # numba found nowhere to keep compiled code, or what it kept is damaged.
        return cast(FunctionT, njit(signature, nogil=True, **settings)(function))
