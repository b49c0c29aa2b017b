"""The decorators of functions that are compiled. Numba is imported only to compile.

A kernel takes numbers, arrays, None and tuples of these. It allocates nothing, returns nothing, a
number or a tuple of numbers, and runs without the interpreter lock. It may call itself, but no two
functions may call each other.
"""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from wordsieve.engine.compile import builds
from wordsieve.engine.compile.calls import Signature, caller, kinds, signature_of

Function = TypeVar("Function", bound=Callable[..., Any])

as_int: Callable[[Any], int] = cast(Any, np.intp)
"""A signed machine integer, from any other number."""


class Subroutine:
    """A function that only compiled code calls."""

    def __init__(self, function: Callable[..., Any], *, inline: bool = False) -> None:
        self.function, self.inline = function, inline

    @property
    def _numba_type_(self) -> Any:
        from wordsieve.engine.compile.compiler import function_type

        return function_type(self.function, self.inline)


class Kernel(Subroutine):
    """A function that Python calls too. It has code for each signature that it has been given."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.source = builds.source_of(function)
        self.name = self.source.name
        self.loaded: dict[Signature, Callable[[list[Any]], Any]] = {}
        self._lock = threading.Lock()
        KERNELS[self.name] = self

    def __call__(self, *arguments: Any) -> Any:
        numbers: list[Any] = []
        signature = signature_of(arguments, numbers)
        return (self.loaded.get(signature) or self._load(signature))(numbers)

    def _load(self, signature: Signature) -> Callable[[list[Any]], Any]:
        with self._lock:
            if signature not in self.loaded:
                run, result = builds.native_code(self.source, signature)
                self.loaded[signature] = caller(run, kinds(signature), result)
        return self.loaded[signature]


KERNELS: dict[str, Kernel] = {}


def helper(function: Function) -> Function:
    """Compile a function into each place that calls it."""
    return cast(Function, Subroutine(function, inline=True))


def routine(function: Function) -> Function:
    """Compile a large function once for all the places that call it."""
    return cast(Function, Subroutine(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code on disk."""
    return cast(Function, Kernel(function))


@helper
def greater(a: int, b: int) -> int:
    """As `max`, which would load much of Numba's compiler."""
    return a if a > b else b


@helper
def lesser(a: int, b: int) -> int:
    """As `min`."""
    return a if a < b else b
