"""How kernels are compiled.

Kernels allocate nothing, so they are compiled without reference counting, which would otherwise
cost two atomic operations for every array in every call.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from wordsieve.engine.builds import keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])

as_int: Callable[[Any], int] = cast(Any, np.intp)
"""A plain machine integer. Numba would compile a function again for each literal passed to it."""

_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it."""
    options = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def routine(function: Function) -> Function:
    """Compile a large function once for all the kernels that call it."""
    return cast(Function, numba.njit(**_OPTIONS, no_cpython_wrapper=True)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    keep_on_disk(dispatcher, function.__name__)
    return cast(Function, dispatcher)
