"""Finds the kernels that have run in this process, and compiles them for the browser.

Numba's cached code is tuned to this processor, so a second process compiles each kernel afresh
with Numba's optimiser off, and `wasm` optimises that.
"""

import hashlib
import logging
import os
import pickle
import pkgutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numba
from llvmlite.binding import llvm_version_info
from numba import types
from numba.np.numpy_support import as_dtype

from wordsieve import engine
from wordsieve.engine.builds import source_digest
from wordsieve.errors import WordsieveError
from wordsieve.files.cache import read_cache, write_cache
from wordsieve.site import vectors, wasm
from wordsieve.site.browser.kernels import NOTHING, RESULT_SLOTS, Parameter

_LEAST_LLVM = (20,)
_UNTUNED = {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "NUMBA_CPU_NAME": "generic"}


class Compiled(NamedTuple):
    """A kernel, compiled for one set of argument types."""

    name: str
    parameters: list[Parameter]
    result: list[Parameter] | Parameter
    module: bytes
    constants: bytes


def engine_kernels() -> dict[str, Any]:
    """Every function of the engine that Python may call into, by its full name."""
    found = pkgutil.walk_packages(engine.__path__, f"{engine.__name__}.")
    return {
        f"{value.__module__}.{value.__name__}": value
        for module in found
        for value in vars(import_module(module.name)).values()
        if numba.extending.is_jitted(value) and not value.targetoptions.get("no_cpython_wrapper")
    }


def compiled_kernels() -> list[Compiled]:
    """Each kernel that has run so far, for each set of types that it was given."""
    if llvm_version_info < _LEAST_LLVM:
        raise WordsieveError("Building a site needs a newer Numba. Run: pip install -U numba")
    calls = [
        (name, signature)
        for name, kernel in sorted(engine_kernels().items())
        for signature in sorted(kernel.signatures, key=str)
    ]
    found = {call: read_cache(_cache_name(*call)) or b"" for call in calls}
    if missing := [call for call in calls if not found[call]]:
        logging.getLogger("wordsieve").info("Compiling the engine to WebAssembly, which is kept.")
        for call, fields in zip(missing, _compiled_elsewhere(missing), strict=True):
            found[call] = pickle.dumps(fields)
            write_cache(_cache_name(*call), found[call])
    return [Compiled(*pickle.loads(content)) for content in found.values()]


def _cache_name(name: str, signature: Any) -> str:
    compiler = [
        Path(str(file)).read_bytes() for file in (__file__, wasm.__file__, vectors.__file__)
    ]
    build = repr((source_digest(), numba.__version__, compiler, RESULT_SLOTS, str(signature)))
    return f"wasm/{name}-{hashlib.sha256(build.encode()).hexdigest()[:24]}"


def _compiled_elsewhere(calls: list[tuple[str, Any]]) -> Any:
    # The process gets a home of its own, to keep its slow machine code out of the real cache.
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=pickle.dumps(calls),
            env=os.environ | _UNTUNED | {"WORDSIEVE_HOME": home},
            capture_output=True,
            check=False,
        )
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise WordsieveError(f"Cannot compile the engine to WebAssembly: {reason}")
    return pickle.loads(done.stdout)


def compile_kernel(name: str, kernel: Any, signature: Any) -> Compiled:
    """A kernel that this process has not yet loaded, as WebAssembly."""
    kernel.compile(signature)
    native = kernel.overloads[signature]
    code = wasm.compiled(native.library.get_llvm_str(), native.fndesc.llvm_func_name)
    result = native.signature.return_type
    parts = [] if result == types.none else list(_parameters([result]))
    single = parts and not isinstance(result, types.BaseTuple)
    return Compiled(name, list(_parameters(signature)), parts[0] if single else parts, *code)


def _parameters(kinds: Any) -> Iterator[Parameter]:
    """Some of Numba's types, with each tuple opened out."""
    for kind in kinds:
        if isinstance(kind, types.BaseTuple):
            yield from _parameters(kind)
        elif kind == types.none:
            yield NOTHING
        elif isinstance(kind, types.Array):
            yield Parameter(as_dtype(kind.dtype).str, kind.ndim, kind.layout)
        else:
            yield Parameter(as_dtype(kind).str, 0, "")


if __name__ == "__main__":
    _kernels = engine_kernels()
    _calls = pickle.load(sys.stdin.buffer)
    _results = [tuple(compile_kernel(name, _kernels[name], kinds)) for name, kinds in _calls]
    pickle.dump(_results, sys.stdout.buffer)
