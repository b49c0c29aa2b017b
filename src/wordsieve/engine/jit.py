"""Functions that are compiled, and how Python calls them. Numba is imported only to compile.

A kernel takes numbers, arrays, None and tuples of these. It allocates nothing, returns nothing, a
number or a tuple of numbers, and runs without the interpreter lock. It may call itself, but no two
functions may call each other.

Its code, native or WebAssembly, is one function, `run(result, slots)`. Each slot has 8 bytes, and
holds a number or the address of an array's fields, as NumPy's C interface lays them out. Tuples are
opened out.
"""

import ctypes
import struct
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
from numpy import ndarray

from wordsieve.engine import builds

Function = TypeVar("Function", bound=Callable[..., Any])

as_int: Callable[[Any], int] = cast(Any, np.intp)
"""A signed machine integer, from any other number."""

Kind = tuple[np.dtype[Any], int, str]
"""A dtype, a count of axes, and a layout: C or F if contiguous, else A, or empty for a number."""
Signature = tuple[Any, ...]
"""A tuple's class, and then the Kind or Signature of each item."""

NOTHING: Kind = (np.dtype(object), 0, "")
"""The kind of None."""

_LAYOUTS = "ACFC"  # by an array's two lowest flags
_OBJECT_HEADER = object.__basicsize__
_FORMATS = {"<f8": "d", "<f4": "f4x", "<u8": "Q", "|b1": "?7x"}
_Result = ctypes.c_int64 * 16
_FINISHED = (0, -2)  # Numba's codes for a return with a value, and with none


class Compiled:
    """A function that only compiled code calls."""

    def __init__(self, function: Callable[..., Any], *, inline: bool = False) -> None:
        self.function, self.inline = function, inline

    @property
    def _numba_type_(self) -> Any:
        from wordsieve.engine.compiler import function_type

        return function_type(self)


class Kernel(Compiled):
    """A function that Python calls too. It has code for each signature that it has been given."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.name = f"{function.__module__}.{function.__qualname__}"
        self.source = builds.digest_for(function.__code__.co_filename)
        self.loaded: dict[Signature, Callable[[list[Any]], Any]] = {}
        self._lock = threading.Lock()
        KERNELS[self.name] = self

    def __call__(self, *arguments: Any) -> Any:
        numbers: list[Any] = []
        signature = described(arguments, numbers)
        return (self.loaded.get(signature) or self._load(signature))(numbers)

    def _load(self, signature: Signature) -> Callable[[list[Any]], Any]:
        with self._lock:
            if signature not in self.loaded:
                run, result = builds.native_code(self, signature)
                self.loaded[signature] = caller(run, kinds(signature), result)
        return self.loaded[signature]


KERNELS: dict[str, Kernel] = {}


def helper(function: Function) -> Function:
    """Compile a function into each place that calls it."""
    return cast(Function, Compiled(function, inline=True))


def routine(function: Function) -> Function:
    """Compile a large function once for all the places that call it."""
    return cast(Function, Compiled(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code on disk."""
    return cast(Function, Kernel(function))


def described(values: tuple[Any, ...], numbers: list[Any]) -> Signature:
    """The signature of some values. The number for each one's slot is added to `numbers`."""
    signature: list[Any] = [type(values)]
    for value in values:
        if isinstance(value, ndarray):
            signature.append((value.dtype, value.ndim, _LAYOUTS[value.flags.num & 3]))
            numbers.append(id(value) + _OBJECT_HEADER)
        elif isinstance(value, tuple):
            signature.append(described(value, numbers))
        else:
            signature.append(_kind_of_number(value.__class__))
            numbers.append(0 if value is None else value)
    return tuple(signature)


@cache
def _kind_of_number(number: type) -> Kind:
    if number is type(None):
        return NOTHING
    dtype = np.dtype(np.int64 if issubclass(number, int) and number is not bool else number)
    if dtype.kind not in "biuf":
        raise TypeError(f"A kernel cannot take a {number.__name__}.")
    return dtype, 0, ""


def kinds(signature: Signature) -> Iterator[Kind]:
    """The kind of each slot."""
    for item in signature[1:]:
        yield from kinds(item) if isinstance(item[0], type) else [item]


def caller(
    run: Callable[[Any, bytes], int], slots: Iterable[Kind], result: str
) -> Callable[[list[Any]], Any]:
    """A function from the slots' numbers to the result, which is in the notation of `struct`."""
    formats = ["q" if layout else _FORMATS.get(dtype.str, "q") for dtype, _, layout in slots]
    pack = struct.Struct("".join(formats)).pack
    unpack = struct.Struct(result).unpack_from

    def call(numbers: list[Any]) -> Any:
        if run(space := _Result(), pack(*numbers)) not in _FINISHED:
            raise RuntimeError("A kernel raised an exception.")
        values = unpack(space)
        return values[0] if len(values) == 1 else values or None

    return call
