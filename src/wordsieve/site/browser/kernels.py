"""Stands in for Numba: a kernel's call goes to its WebAssembly, which works on arrays in place."""

import re
import struct
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.machinery import ModuleSpec
from typing import Any, NamedTuple

import numpy as np

from wordsieve.errors import WordsieveError

RESULT_SLOTS = 16

_SLOTS = np.zeros(RESULT_SLOTS + 1000, dtype=np.int64)  # a WebAssembly function takes no more
_SLOTS_ADDRESS = _SLOTS.__array_interface__["data"][0]
_FINISHED = (0, -2)  # Numba's codes for a return with a value, and with none
_NUMBER_FORMATS = {"<f8": "d", "<f4": "f4x", "<u8": "Q"}
_COMPILER = re.compile(r"(numba|llvmlite|wordsieve\.engine\.jit)(\.|$)")


class Parameter(NamedTuple):
    """The type of a number or an array."""

    dtype: str
    axes: int
    layout: str
    """C or F for a contiguous array, A for any other, and empty for a number."""

    def takes(self, value: Any) -> bool:
        """Whether a value can be passed as it is."""
        if not isinstance(value, np.ndarray):
            return not self.layout and isinstance(value, float | np.floating) == ("f" in self.dtype)
        return (
            value.dtype.str == self.dtype
            and value.ndim == self.axes
            and (self.layout == "A" or (self.layout != "" and value.flags[self.layout]))
        )

    def fitted(self, value: Any) -> Any:
        """An array in this layout, and with 64-bit indices where NumPy has made 32-bit ones."""
        if not self.layout or not isinstance(value, np.ndarray) or self.takes(value):
            return value
        is_narrow = (value.dtype.str, self.dtype) in (("<i4", "<i8"), ("<u4", "<u8"))
        order: Any = self.layout
        return value.astype(self.dtype if is_narrow else value.dtype, order=order)

    @property
    def format(self) -> str:
        """The slots that a value fills, in the notation of `struct`."""
        return f"{5 + 2 * self.axes}q" if self.layout else _NUMBER_FORMATS.get(self.dtype, "q")


class Variant:
    """A kernel's code for one set of types. `run` takes the address of the slots."""

    def __init__(self, run: Callable[[int], int], parameters: Any, result: Any) -> None:
        self._run = run
        self.parameters = [Parameter(*fields) for fields in parameters]
        self._arguments = struct.Struct("<" + "".join(p.format for p in self.parameters))
        self._is_single = bool(result) and isinstance(result[0], str)
        parts = [result] if self._is_single else result or []
        self._result = np.dtype([("", part[0]) for part in parts], align=True) if parts else None

    def takes(self, values: list[Any]) -> bool:
        """Whether this is the code for some values."""
        return len(values) == len(self.parameters) and all(
            map(Parameter.takes, self.parameters, values)
        )

    def __call__(self, values: list[Any]) -> Any:
        numbers: list[Any] = []
        for value in values:
            if isinstance(value, np.ndarray):
                address = value.__array_interface__["data"][0]
                numbers += (0, 0, value.size, value.itemsize, address, *value.shape, *value.strides)
            else:
                numbers.append(bool(value) if isinstance(value, np.bool_) else value)
        self._arguments.pack_into(_SLOTS.data, 8 * RESULT_SLOTS, *numbers)
        if self._run(_SLOTS_ADDRESS) not in _FINISHED:
            raise RuntimeError("A kernel raised an exception.")
        if self._result is None:
            return None
        parts = np.frombuffer(_SLOTS, self._result, 1).item()
        return parts[0] if self._is_single else parts


class Kernel:
    """A function that `engine.jit.kernel` would compile."""

    def __init__(self, function: Callable[..., Any], variants: Callable[[str], list[Variant]]):
        self._name, self._variants = f"{function.__module__}.{function.__name__}", variants

    def __call__(self, *arguments: Any) -> Any:
        values = _opened(arguments, [])
        variants = self._variants(self._name)
        for variant in variants:
            if variant.takes(values):
                return variant(values)
        for variant in variants:
            copies = list(map(Parameter.fitted, variant.parameters, values))
            if variant.takes(copies):
                return _on_copies(variant, values, copies)
        raise WordsieveError(
            f"This site was built without {self._name} for these words. The command can do it."
        )


def _on_copies(variant: Variant, values: list[Any], copies: list[Any]) -> Any:
    result = variant(copies)
    for value, copy in zip(values, copies, strict=True):
        if copy is not value and value.flags.writeable:
            value[...] = copy
    return result


def _opened(values: Iterable[Any], into: list[Any]) -> list[Any]:
    for value in values:
        if isinstance(value, tuple):
            _opened(value, into)
        else:
            into.append(value)
    return into


class _Inert(type):
    """Any other part of the compiler: the engine uses those only to describe code to it."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *_: Any, **__: Any) -> Any:
        return cls


class _Compiler:
    """An import hook that stands in for `engine.jit`, and every module of Numba and llvmlite."""

    def __init__(self, variants: Callable[[str], list[Variant]]) -> None:
        self._variants = variants

    def find_spec(self, name: str, *_: Any) -> Any:
        if not _COMPILER.match(name):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__getattr__ = partial(_Inert.__getattr__, _Inert("Inert", (), {}))
        module.kernel = partial(Kernel, variants=self._variants)
        module.as_int = np.int64


def stand_in_for_numba(index: list[dict[str, Any]], runner: Callable[[int], Any]) -> None:
    """Send kernels to the modules that an index describes. `runner` gives each one's `run`."""

    @cache
    def variants(name: str) -> list[Variant]:
        return [
            Variant(runner(number), entry["parameters"], entry["result"])
            for number, entry in enumerate(index)
            if entry["name"] == name
        ]

    sys.meta_path.insert(0, _Compiler(variants))  # type: ignore[arg-type]
