"""A kernel's LLVM code, as a WebAssembly module that shares Pyodide's memory.

A module exports `run(slots)`, as `engine/jit.py` describes. Kernels keep their 64-bit integers, and
only pointers shrink. No linker is needed, since each module is one object with all its helpers.
"""

import re
from collections.abc import Iterator
from typing import Any

from llvmlite import binding as llvm

from wordsieve.site.vectors import respelt

_TRIPLE = "wasm32-unknown-unknown"
# What Safari 16.4, Chrome 91 and Firefox 89 all have.
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"

_CUSTOM, _DATA = 0, 11
_HEADER_BYTES = 8
# A segment gives its address as `i32.const N`, then `end`.
_CONSTANT, _END = 0x41, 0x0B
_PASSIVE = 1


def machine() -> Any:
    """LLVM's description of the target."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )


def assembled(code: str) -> tuple[bytes, bytes]:
    """The module for some optimised LLVM code, and the constants that it reads.

    The loader puts the constants anywhere in memory, and gives their address as `__memory_base`.
    """
    code = re.sub(r"(?m)^(define .*@run\(.*) \{$", r'\1 "wasm-export-name"="run" {', code)
    module = llvm.parse_assembly(respelt(code))
    module.verify()
    return _without_constants(machine().emit_object(module))


def _without_constants(module: bytes) -> tuple[bytes, bytes]:
    """An object's code, and its data, which would otherwise overwrite the start of memory."""
    kept, constants = bytearray(module[:_HEADER_BYTES]), bytearray()
    for kind, whole, content in _sections(module):
        if kind == _DATA:
            segments = list(_segments(content))
            for address, data in segments:
                constants += bytes(address - len(constants)) + data
            # The module has declared how many segments it has, so each stays, empty.
            emptied = _encoded(len(segments)) + bytes([_PASSIVE, 0]) * len(segments)
            kept += bytes([_DATA]) + _encoded(len(emptied)) + emptied
        elif kind != _CUSTOM:
            kept += whole
    return bytes(kept), bytes(constants)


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


def _encoded(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _encoded(number >> 7)
