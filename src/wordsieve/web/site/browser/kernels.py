"""Sends each kernel's call to its WebAssembly, which works on the arrays in place.

Nothing can be compiled here, and NumPy's own indices have 32 bits where kernels expect 64. So a
call takes the code that comes nearest to its signature, with copies of the arrays that differ.
"""

import ctypes
from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import ne
from typing import Any

import numpy as np

from wordsieve.engine.compile.calls import NOTHING, Kind, Signature, caller, kinds, signature_of
from wordsieve.engine.compile.jit import Kernel
from wordsieve.errors import WordsieveError

_WIDER = {"<i4": "<i8", "<u4": "<u8"}
_SLOTS = (ctypes.c_char * 8000)()  # a WebAssembly function takes at most 1,000 arguments


def parameters(signature: Signature) -> list[tuple[str, int, str]]:
    """The kind of each slot, as JSON can hold it. Of a record, that is only its size."""
    return [(dtype.str, axes, layout) for dtype, axes, layout in kinds(signature)]


def _takes(wanted: Kind, given: Kind) -> bool:
    """Whether a value of some kind can be passed, if need be as a copy."""
    if NOTHING in (wanted, given):
        return wanted == given
    if not wanted[2] or not given[2]:
        return wanted[2] == given[2] and (wanted[0].kind == "f" or given[0].kind != "f")
    return wanted[1] == given[1] and wanted[0].str in (given[0].str, _WIDER.get(given[0].str))


def _copiers(wanted: list[Kind], given: list[Kind]) -> dict[int, Callable[[Any], Any]]:
    """For each array that must first be widened or laid out differently, what does that."""
    return {
        at: partial(np.array, dtype=had if had.names else dtype, order=layout)
        for at, ((dtype, _, layout), (had, _, laid)) in enumerate(zip(wanted, given, strict=True))
        if layout and (dtype.str != had.str or layout not in (laid, "A"))
    }


def _flatten(values: tuple[Any, ...]) -> Iterator[Any]:
    for value in values:
        yield from _flatten(value) if isinstance(value, tuple) else [value]


def _run(run: Callable[[int, int], int], result: Any, slots: bytes) -> int:
    _SLOTS.raw = slots
    return run(ctypes.addressof(result), ctypes.addressof(_SLOTS))


def stand_in_for_numba(index: list[dict[str, Any]], runner: Callable[[int], Any]) -> None:
    """Send kernels to the modules that an index describes. `runner` gives each one's `run`."""

    @cache
    def nearest(name: str, signature: Signature) -> tuple[Any, dict[int, Any]]:
        given, fits = list(kinds(signature)), []
        for number, entry in enumerate(index):
            wanted = [
                (np.dtype(dtype), axes, layout) for dtype, axes, layout in entry["parameters"]
            ]
            is_alike = entry["name"] == name and len(wanted) == len(given)
            if is_alike and all(map(_takes, wanted, given)):
                distance = len(_copiers(wanted, given)), sum(map(ne, wanted, given))
                fits.append((distance, number, wanted))
        if not fits:
            raise WordsieveError(
                f"This site was built without {name} for these words. The command can do it."
            )
        _, number, wanted = min(fits)
        code = caller(partial(_run, runner(number)), wanted, index[number]["result"])
        return code, _copiers(wanted, given)

    def call(kernel: Kernel, *arguments: Any) -> Any:
        numbers: list[Any] = []
        code, copiers = nearest(kernel.name, signature_of(arguments, numbers))
        if not copiers:
            return code(numbers)
        values = list(_flatten(arguments))
        copies = [copiers[at](value) if at in copiers else value for at, value in enumerate(values)]
        signature_of(tuple(copies), numbers := [])
        result = code(numbers)
        for at in copiers:
            if values[at].flags.writeable:
                values[at][...] = copies[at]
        return result

    Kernel.__call__ = call  # type: ignore[method-assign,assignment]
