"""Keeps compiled kernels on disk, in a folder for each build of the engine.

Numba's own cache misses changes to a helper in another file, fails on a damaged file, and loads
the whole compiler just to read machine code. So it is replaced through Numba's internals, and
used only where those are not as expected.
"""

import contextlib
import hashlib
import json
import logging
import pickle
import shutil
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numba

from wordsieve.files.cache import cache_folder, read_cache, write_cache

_SOURCE = Path(__file__).parent


def keep_on_disk(dispatcher: Any, name: str) -> None:
    """Make one of Numba's compiled functions save its machine code, and load it."""
    claim_build()
    if _internals_are_known(dispatcher):
        dispatcher._cache = _KernelCache(name)
        return
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder() / _build())
    try:
        with contextlib.suppress(RuntimeError):  # no folder can be written
            dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual


@cache
def source_digest(folder: Path = _SOURCE) -> str:
    """A digest of the engine's code, for caches of what it produces."""
    return _digest([source.read_bytes() for source in sorted(folder.rglob("*.py"))])


@cache
def claim_build() -> None:
    """Note that this install uses this build, and remove the builds that no install uses."""
    claim = f"kernels/installs/{_digest((sys.prefix, str(_SOURCE)))}"
    content = json.dumps([_build(), sys.prefix, str(_SOURCE)]).encode()
    if read_cache(claim) == content:
        return
    write_cache(claim, content)
    with contextlib.suppress(OSError):
        wanted = {"kernels/installs"}
        for path in (cache_folder() / claim).parent.glob("[!.]*"):
            other = read_cache(f"kernels/installs/{path.name}")
            build, *places = json.loads(other or b'[""]')
            if places and all(Path(place).exists() for place in places):
                wanted.add(build)
            else:
                path.unlink()
        for path in (cache_folder() / "kernels").iterdir():
            if f"kernels/{path.name}" not in wanted:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def _build() -> str:
    """This build's folder within the cache."""
    return f"kernels/{_digest((source_digest(), numba.__version__, sys.version))}"


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:24]


def _internals_are_known(dispatcher: Any) -> bool:
    try:
        from numba.core.codegen import CPUCodegen
        from numba.core.compiler import CompileResult
        from numba.core.serialize import dumps

        ours = CPUCodegen.magic_tuple, CompileResult._rebuild, CompileResult._reduce, dumps
        theirs = dispatcher._cache.load_overload, dispatcher._cache.save_overload
    except (ImportError, AttributeError):
        return False
    return all(map(callable, (*ours, *theirs)))


class _KernelCache:
    """The part of Numba's cache interface that a dispatcher calls."""

    cache_path = None

    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        from numba.core.compiler import CompileResult

        content = read_cache(self._file(signature, context))
        if content is None:
            _announce_compile()
            return None
        return CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, result: Any) -> None:
        from numba.core.serialize import dumps

        write_cache(self._file(signature, result.target_context), dumps(result._reduce()))

    def _file(self, signature: Any, context: Any) -> str:
        return f"{_build()}/{self._name}-{_digest((context.codegen().magic_tuple(), signature))}"


@cache
def _announce_compile() -> None:
    logging.getLogger("wordsieve").info(
        "Compiling for this processor. Each part compiles only once."
    )
