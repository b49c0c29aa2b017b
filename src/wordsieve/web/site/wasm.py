"""Compiles kernels to WebAssembly modules that share Pyodide's memory.

A module exports `run(slots)`, as `engine/compile/calls.py` describes. Kernels keep their 64-bit
integers, and only pointers shrink. No linker is needed, since each module is one object with all
its helpers.
"""

import logging
import pickle
import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from llvmlite import binding as llvm

from wordsieve.engine.compile.builds import cached_code
from wordsieve.engine.compile.calls import Signature
from wordsieve.engine.compile.jit import KERNELS, Kernel
from wordsieve.errors import WordsieveError
from wordsieve.web.site import vectors
from wordsieve.web.site.browser.kernels import parameters

_LEAST_LLVM = (20,)
_TRIPLE = "wasm32-unknown-unknown"
# What Safari 16.4, Chrome 91 and Firefox 89 all have.
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"

_CUSTOM, _DATA = 0, 11
_HEADER_BYTES = 8
# A segment gives its address as `i32.const N`, then `end`.
_CONSTANT, _END = 0x41, 0x0B
_PASSIVE = 1


class WasmKernel(NamedTuple):
    """A kernel, compiled for one signature."""

    name: str
    parameters: list[tuple[str, int, str]]
    result: str
    module: bytes
    constants: bytes


def compile_kernels() -> list[WasmKernel]:
    """Each kernel that has run so far, for each signature that it was given."""
    if llvm.llvm_version_info < _LEAST_LLVM:
        raise WordsieveError("Building a site needs a newer Numba. Run: pip install -U numba")
    target = [Path(str(file)).read_bytes() for file in (__file__, vectors.__file__)]
    found = []
    for name, kernel in sorted(KERNELS.items()):
        for signature in sorted(kernel.loaded, key=parameters):
            content = cached_code(
                kernel.source, signature, target, partial(_compile, kernel, signature)
            )
            found.append(WasmKernel(name, parameters(signature), *pickle.loads(content)))
    return found


def _compile(kernel: Kernel, signature: Signature) -> bytes:
    from wordsieve.engine.compile.compiler import optimised_module

    _announce_compile()
    module, result = optimised_module(kernel.function, signature, _machine())
    return pickle.dumps((result, *assemble(str(module))))


@cache
def _announce_compile() -> None:
    logging.getLogger("wordsieve").info("Compiling the engine to WebAssembly, which is kept.")


def _machine() -> Any:
    """LLVM's description of the target."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )


def assemble(code: str) -> tuple[bytes, bytes]:
    """The module for some optimised LLVM code, and the constants that it reads.

    The loader puts the constants anywhere in memory, and gives their address as `__memory_base`.
    """
    code = re.sub(r"(?m)^(define .*@run\(.*) \{$", r'\1 "wasm-export-name"="run" {', code)
    module = llvm.parse_assembly(vectors.rewrite(code))
    module.verify()
    return _without_constants(_machine().emit_object(module))


def _without_constants(module: bytes) -> tuple[bytes, bytes]:
    """An object's code, and its data, which would otherwise overwrite the start of memory."""
    code, constants = bytearray(module[:_HEADER_BYTES]), bytearray()
    for kind, whole, content in _sections(module):
        if kind == _DATA:
            segments = list(_segments(content))
            for address, data in segments:
                constants += bytes(address - len(constants)) + data
            # The module has declared how many segments it has, so each stays, empty.
            emptied = _leb128(len(segments)) + bytes([_PASSIVE, 0]) * len(segments)
            code += bytes([_DATA]) + _leb128(len(emptied)) + emptied
        elif kind != _CUSTOM:
            code += whole
    return bytes(code), bytes(constants)


def _sections(module: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each section's kind, all its bytes, and its content."""
    at = _HEADER_BYTES
    while at < len(module):
        size, start = _number(module, at + 1)
        yield module[at], module[at : start + size], module[start : start + size]
        at = start + size


def _segments(section: bytes) -> Iterator[tuple[int, bytes]]:
    """Each data segment's address and bytes."""
    count, at = _number(section, 0)
    for _ in range(count):
        address, end = _number(section, at + 2)
        assert (section[at], section[at + 1], section[end]) == (0, _CONSTANT, _END)
        size, at = _number(section, end + 1)
        yield address, section[at : at + size]
        at += size


def _number(data: bytes, at: int) -> tuple[int, int]:
    """A LEB128 number, and where it ends."""
    if data[at] < 128:
        return data[at], at + 1
    rest, end = _number(data, at + 1)
    return rest << 7 | data[at] & 127, end


def _leb128(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _leb128(number >> 7)
