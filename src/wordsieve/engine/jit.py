"""How kernels are compiled and cached.

Kernels allocate nothing, so they are compiled without reference counting, which would otherwise
cost two atomic operations for every array in every call.

Numba's own disk cache is replaced for three reasons: it misses changes to a helper in another
file, it fails on a damaged file, and it loads Numba's whole compiler just to read machine code.
"""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult

from wordsieve import storage

Function = TypeVar("Function", bound=Callable[..., Any])

as_int: Callable[[Any], int] = cast(Any, np.intp)
"""A plain machine integer. Numba would compile a function again for each literal passed to it."""

_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it."""
    options = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = _KernelCache(function.__name__)
    return cast(Function, dispatcher)


class _KernelCache:
    """The part of Numba's cache interface that a dispatcher calls."""

    cache_path = None

    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        content = storage.read_cache(self._file(signature, context))
        if content is None:
            _announce_compile()
            return None
        return CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, result: Any) -> None:
        content = serialize.dumps(result._reduce())
        storage.write_cache(self._file(signature, result.target_context), content)

    def _file(self, signature: Any, context: Any) -> str:
        build = (source_digest(), numba.__version__, sys.version, context.codegen().magic_tuple())
        digest = hashlib.sha256(repr((build, signature)).encode()).hexdigest()[:24]
        return f"kernels/{self._name}-{digest}"


@cache
def source_digest() -> str:
    """A digest of the engine's code, for caches of what it produces."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


@cache
def _announce_compile() -> None:
    logging.getLogger("wordsieve").info(
        "Compiling for this processor. Each part compiles only once."
    )
