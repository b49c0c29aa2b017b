"""How Python passes arguments to a kernel's code, and reads its result.

The code, native or WebAssembly, is one function, `run(result, slots)`. Each slot has 8 bytes, and
holds a number or the address of an array's fields, as NumPy's C interface lays them out. Tuples are
opened out.
"""

import ctypes
import struct
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy import ndarray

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


def signature_of(values: tuple[Any, ...], numbers: list[Any]) -> Signature:
    """The signature of some values. The number for each one's slot is added to `numbers`."""
    signature: list[Any] = [type(values)]
    for value in values:
        if isinstance(value, ndarray):
            signature.append((value.dtype, value.ndim, _LAYOUTS[value.flags.num & 3]))
            numbers.append(id(value) + _OBJECT_HEADER)
        elif isinstance(value, tuple):
            signature.append(signature_of(value, numbers))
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
