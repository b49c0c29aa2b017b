"""Stands in for Numba: a kernel's call goes to its WebAssembly, which works on arrays in place."""

import re
import struct
import sys
import weakref
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.machinery import ModuleSpec
from itertools import chain
from operator import ne
from typing import Any, NamedTuple

import numpy as np

from wordsieve.errors import WordsieveError

RESULT_SLOTS = 16

_SLOTS = np.zeros(RESULT_SLOTS + 1000, dtype=np.int64)  # a WebAssembly function takes no more
_SLOTS_ADDRESS = _SLOTS.ctypes.data
_FINISHED = (0, -2)  # Numba's codes for a return with a value, and with none
_NUMBER_FORMATS = {"<f8": "d", "<f4": "f4x", "<u8": "Q"}
# NumPy's own indices, as from `argsort`, have 32 bits here, and kernels expect 64.
_WIDER = {"<i4": "<i8", "<u4": "<u8"}
_COMPILER = re.compile(r"(numba|llvmlite|wordsieve\.engine\.jit)(\.|$)")


class Parameter(NamedTuple):
    """The type of a number or an array."""

    dtype: str
    axes: int
    layout: str
    """C or F for a contiguous array, A for any other, and empty for a number."""

    def takes(self, given: "Parameter") -> bool:
        """Whether a value of some type can be passed, if need be as a copy."""
        if NOTHING in (self, given):
            return self == given
        if not self.layout or not given.layout:
            return self.layout == given.layout and ("f" in self.dtype or "f" not in given.dtype)
        return self.axes == given.axes and self.dtype in (given.dtype, _WIDER.get(given.dtype))

    def needs_copy(self, given: "Parameter") -> bool:
        """Whether an array must first be widened, or laid out differently."""
        is_laid_out = self.layout in (given.layout, "A")
        return bool(self.layout) and not (is_laid_out and self.dtype == given.dtype)

    @property
    def format(self) -> str:
        """The slots that a value fills, in the notation of `struct`."""
        return f"{5 + 2 * self.axes}q" if self.layout else _NUMBER_FORMATS.get(self.dtype, "q")


Described = tuple[Parameter, tuple[Any, ...]]
"""A value's type, and the numbers that stand for it in Numba's calling convention."""

NOTHING = Parameter("None", 0, "")
_INTEGER, _FLOAT = Parameter("<i8", 0, ""), Parameter("<f8", 0, "")
# A search passes the same thirty arrays again and again, and describing one is slow.
_arrays: dict[int, Described] = {}


def _described(value: Any) -> Described:
    if value is None:
        return NOTHING, (0,)
    if isinstance(value, float | np.floating):
        return _FLOAT, (value,)
    if not isinstance(value, np.ndarray):
        return _INTEGER, (int(value),)
    layout = "C" if value.flags.c_contiguous else "F" if value.flags.f_contiguous else "A"
    numbers = (0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)
    _arrays[id(value)] = Parameter(value.dtype.str, value.ndim, layout), numbers
    weakref.finalize(value, _arrays.pop, id(value), None)
    return _arrays[id(value)]


class Variant:
    """A kernel's code for one set of types. `run` takes the address of the slots."""

    def __init__(self, run: Callable[[int], int], parameters: Any, result: Any) -> None:
        self._run = run
        self.parameters = [Parameter(*fields) for fields in parameters]
        self._arguments = struct.Struct("<" + "".join(p.format for p in self.parameters))
        self._is_single = bool(result) and isinstance(result[0], str)
        parts = [result] if self._is_single else result or []
        record = np.dtype([("", part[0]) for part in parts], align=True)
        self._result = np.frombuffer(_SLOTS, record, 1) if parts else None

    def __call__(self, numbers: Iterable[Any]) -> Any:
        self._arguments.pack_into(_SLOTS.data, 8 * RESULT_SLOTS, *numbers)
        if self._run(_SLOTS_ADDRESS) not in _FINISHED:
            raise RuntimeError("A kernel raised an exception.")
        if self._result is None:
            return None
        return self._result.item()[0] if self._is_single else self._result.item()


class Kernel:
    """A function that `engine.jit.kernel` would compile."""

    def __init__(self, function: Callable[..., Any], variants: Callable[[str], list[Variant]]):
        self._name, self._variants = f"{function.__module__}.{function.__name__}", variants
        self._choice = cache(self._choose)

    def __call__(self, *arguments: Any) -> Any:
        values = _opened(arguments, [])
        described = [_arrays.get(id(value)) or _described(value) for value in values]
        variant, unfit = self._choice(tuple([kind for kind, _ in described]))
        copies = {}
        for at in unfit:
            wanted: Any = variant.parameters[at]
            dtype = values[at].dtype if "V" in wanted.dtype else wanted.dtype  # V is a record
            copies[at] = values[at].astype(dtype, order=wanted.layout)
            described[at] = _described(copies[at])
        result = variant(chain.from_iterable([numbers for _, numbers in described]))
        for at, copy in copies.items():
            if values[at].flags.writeable:
                values[at][...] = copy
        return result

    def _choose(self, given: tuple[Parameter, ...]) -> tuple[Variant, list[int]]:
        """The code for some types, and the places of the arrays that it needs copies of."""
        fits = [
            (variant, [at for at, p in enumerate(variant.parameters) if p.needs_copy(given[at])])
            for variant in self._variants(self._name)
            if len(variant.parameters) == len(given)
            and all(map(Parameter.takes, variant.parameters, given))
        ]
        if not fits:
            raise WordsieveError(
                f"This site was built without {self._name} for these words. The command can do it."
            )
        return min(fits, key=lambda fit: (len(fit[1]), sum(map(ne, fit[0].parameters, given))))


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

    sys.meta_path.insert(0, _Compiler(variants))
