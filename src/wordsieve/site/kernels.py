"""Compiles for the browser the kernels that have run in this process."""

import logging
import pickle
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from llvmlite.binding import llvm_version_info

from wordsieve.engine.builds import kept
from wordsieve.engine.jit import KERNELS, Kernel, Signature
from wordsieve.errors import WordsieveError
from wordsieve.site import vectors, wasm
from wordsieve.site.browser.kernels import parameters

_LEAST_LLVM = (20,)


class Compiled(NamedTuple):
    """A kernel, compiled for one signature."""

    name: str
    parameters: list[tuple[str, int, str]]
    result: str
    module: bytes
    constants: bytes


def compiled_kernels() -> list[Compiled]:
    """Each kernel that has run so far, for each signature that it was given."""
    if llvm_version_info < _LEAST_LLVM:
        raise WordsieveError("Building a site needs a newer Numba. Run: pip install -U numba")
    target = [Path(str(file)).read_bytes() for file in (__file__, wasm.__file__, vectors.__file__)]
    found = []
    for name, kernel in sorted(KERNELS.items()):
        for signature in sorted(kernel.loaded, key=parameters):
            content = kept(kernel, signature, target, partial(_compiled, kernel, signature))
            found.append(Compiled(name, parameters(signature), *pickle.loads(content)))
    return found


def _compiled(kernel: Kernel, signature: Signature) -> bytes:
    from wordsieve.engine.compiler import optimised

    _announce_compile()
    module, result = optimised(kernel, signature, wasm.machine())
    return pickle.dumps((result, *wasm.assembled(str(module))))


@cache
def _announce_compile() -> None:
    logging.getLogger("wordsieve").info("Compiling the engine to WebAssembly, which is kept.")
