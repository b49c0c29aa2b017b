"""Rewrites the vector instructions that LLVM would take apart lane by lane for WebAssembly.

Each rule replaces a line of optimised LLVM code with lines that give the same value. The rewriting
is not only for speed: without it, LLVM aborts on the engine's kernels.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

_NAME = r'%(?:"[^"]*"|[-\w.$]+)'
_VALUE = rf"{_NAME}|splat \([^)]*\)|zeroinitializer|poison|<[^x>]*>"
_BITS, _BYTES, _FLOATS = "<64 x i1>", "<64 x i8>", "<64 x double>"

_DECLARATIONS = {
    "@llvm.wasm.shuffle": f"<16 x i8> @llvm.wasm.shuffle(<16 x i8>, <16 x i8>{', i32' * 16})",
    "@llvm.wasm.swizzle": "<16 x i8> @llvm.wasm.swizzle(<16 x i8>, <16 x i8>)",
    "@llvm.wasm.bitmask": "i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)",
}


class _Writer:
    """Collects instructions, naming each one's result."""

    def __init__(self, numbers: Iterator[int]) -> None:
        self._numbers = numbers
        self.lines: list[str] = []

    def __call__(self, instruction: str) -> str:
        name = f"%rewritten{next(self._numbers)}"
        self.lines.append(f"  {name} = {instruction}")
        return name

    def pick(self, kind: str, first: str, second: str, lanes: range) -> str:
        """Some lanes of two vectors."""
        picked = ", ".join(f"i32 {lane}" for lane in lanes)
        return self(
            f"shufflevector {kind} {first}, {kind} {second}, <{len(lanes)} x i32> <{picked}>"
        )

    def parts(self, vector: str) -> list[str]:
        """64 bytes as four of WebAssembly's vectors."""
        return [self.pick(_BYTES, vector, "poison", range(at, at + 16)) for at in range(0, 64, 16)]

    def join_parts(self, parts: list[str]) -> str:
        """Some of WebAssembly's vectors as one vector of bytes."""
        if len(parts) == 1:
            return parts[0]
        half = len(parts) // 2
        first, second = self.join_parts(parts[:half]), self.join_parts(parts[half:])
        return self.pick(f"<{16 * half} x i8>", first, second, range(32 * half))

    def wide_mask(self, mask: str) -> str:
        """A mask of bits as one of 64-bit lanes, doubled three times by interleaving."""
        parts = self.parts(self(f"sext {_BITS} {mask} to {_BYTES}"))
        for size in (1, 2, 4):
            parts = [self._double(part, size, half) for part in parts for half in (0, 8)]
        return self(f"bitcast <512 x i8> {self.join_parts(parts)} to <64 x i64>")

    def _double(self, part: str, size: int, half: int) -> str:
        order = "".join(
            f", i32 {side + start + byte}"
            for start in range(half, half + 8, size)
            for side in (0, 16)
            for byte in range(size)
        )
        return self(f"call <16 x i8> @llvm.wasm.shuffle(<16 x i8> {part}, <16 x i8> {part}{order})")

    def as_integers(self, floats: str) -> str:
        """The bits of 64 floats."""
        return self(f"bitcast {_FLOATS} {floats} to <64 x i64>")


def _chosen_floats(
    addends: dict[tuple[str, str], str], write: _Writer, mask: str, yes: str, no: str
) -> str:
    """`addends` gives, for a sum and one of its terms, the other term."""
    if (yes, no) in addends:
        return _add_where(write, mask, no, addends[yes, no])
    if (no, yes) in addends:
        others = write(f"xor {_BITS} {mask}, splat (i1 true)")
        return _add_where(write, others, yes, addends[no, yes])
    yes, no = write.as_integers(yes), write.as_integers(no)
    changes = write(f"xor <64 x i64> {yes}, {no}")
    wanted = write(f"and <64 x i64> {changes}, {write.wide_mask(mask)}")
    return f"bitcast <64 x i64> {write(f'xor <64 x i64> {no}, {wanted}')} to {_FLOATS}"


def _add_where(write: _Writer, mask: str, total: str, more: str) -> str:
    """Taking away zero leaves any float as it was, even a negative zero."""
    less = write.as_integers(write(f"fneg {_FLOATS} {more}"))
    wanted = write(f"and <64 x i64> {less}, {write.wide_mask(mask)}")
    return f"fsub {_FLOATS} {total}, {write(f'bitcast <64 x i64> {wanted} to {_FLOATS}')}"


def _least_float(write: _Writer, floats: str) -> str:
    """Halves the vector six times. The engine never takes the least of a NaN."""
    for half in (32, 16, 8, 4, 2, 1):
        whole, kind = f"<{2 * half} x double>", f"<{half} x double>"
        low, high = (write.pick(whole, floats, "poison", range(at, at + half)) for at in (0, half))
        is_less = write(f"fcmp olt {kind} {high}, {low}")
        floats = write(f"select <{half} x i1> {is_less}, {kind} {high}, {kind} {low}")
    return f"extractelement <1 x double> {floats}, i32 0"


def _powers_of_two(write: _Writer, exponents: str) -> str:
    table = ", ".join(f"i8 {1 << place & 255}" for place in range(16))
    parts = [
        write(f"call <16 x i8> @llvm.wasm.swizzle(<16 x i8> <{table}>, <16 x i8> {part})")
        for part in write.parts(exponents)
    ]
    return f"bitcast {_BYTES} {write.join_parts(parts)} to {_BYTES}"


def _triple(write: _Writer, value: str) -> str:
    return f"add {_BYTES} {write(f'add {_BYTES} {value}, {value}')}, {value}"


def _packed_bits(write: _Writer, mask: str) -> str:
    packed = "0"
    for place, part in enumerate(write.parts(write(f"sext {_BITS} {mask} to {_BYTES}"))):
        bits = write(f"call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> {part})")
        moved = write(f"shl i64 {write(f'zext i32 {bits} to i64')}, {16 * place}")
        packed = write(f"or i64 {packed}, {moved}")
    return f"bitcast i64 {packed} to i64"


_CHOICE = rf"select {_BITS} ({_VALUE}), {_FLOATS} ({_VALUE}), {_FLOATS} ({_VALUE})"
_MAKES_MASK = (
    rf"[if]cmp (?:\w+ )+<64 x |(?:and|or|xor|freeze|phi) (?:disjoint )?{_BITS}"
    rf"|select [^,]*, {_BITS}|.* to {_BITS}"
)
_RULES: dict[str, Callable[..., str]] = {
    rf".*call double @llvm.vector.reduce.fmin.v64f64\({_FLOATS} ({_NAME})\)": _least_float,
    rf"shl (?:nuw )?{_BYTES} splat \(i8 1\), ({_NAME})": _powers_of_two,
    rf"mul (?:n[su]w )*{_BYTES} ({_NAME}), splat \(i8 3\)": _triple,
    rf"bitcast {_BITS} ({_NAME}) to i64": _packed_bits,
}


def rewrite(code: str) -> str:
    """A module's code, with the same meaning."""
    numbers = count()
    functions = re.split(r"(?m)^(?=define )", code)
    code = "".join(_masks_as_bytes(_with_rules(part, numbers), numbers) for part in functions)
    return code + "".join(f"declare {declaration}\n" for declaration in _DECLARATIONS.values())


def _with_rules(function: str, numbers: Iterator[int]) -> str:
    sums = re.findall(rf"({_NAME}) = fadd {_FLOATS} ({_NAME}), ({_NAME})", function)
    addends = {(name, x): y for name, a, b in sums for x, y in ((a, b), (b, a))}
    rules: dict[str, Callable[..., str]] = {_CHOICE: partial(_chosen_floats, addends), **_RULES}

    def rewrite_line(line: re.Match[str]) -> str:
        for pattern, rule in rules.items():
            if found := re.match(pattern, line[2]):
                write = _Writer(numbers)
                last = rule(write, *found.groups())
                return "\n".join([*write.lines, f"  {line[1]} = {last}"])
        return line[0]

    return re.sub(rf"(?m)^  ({_NAME}) = (.*<64 x .*)$", rewrite_line, function)


def _masks_as_bytes(function: str, numbers: Iterator[int]) -> str:
    """Carries each mask from block to block as bytes. As bits it would travel as 64 numbers."""
    masks = re.findall(rf"(?m)^  ({_NAME}) = (?:{_MAKES_MASK})", function)
    carried = {mask: f"%carried{next(numbers)}" for mask in masks}
    write, in_block = _Writer(numbers), {}

    def as_bits(use: re.Match[str]) -> str:
        if use[0] in carried and use[0] not in in_block:
            in_block[use[0]] = write(f"icmp slt {_BYTES} {carried[use[0]]}, zeroinitializer")
        return in_block.get(use[0], use[0])

    for line in function.split("\n"):
        name, _, instruction = line.strip().partition(" = ")
        if not line.startswith(" "):
            in_block.clear()
        if name not in carried:
            line = re.sub(_NAME, as_bits, line) if _BITS in line else line
        elif instruction.startswith("phi "):
            line = re.sub(_NAME, lambda use: carried.get(use[0], use[0]), line)
            line = (
                line.replace(_BITS, _BYTES).replace("i1 true", "i8 -1").replace("i1 false", "i8 0")
            )
        else:
            in_block[name] = write(re.sub(_NAME, as_bits, instruction))
            line = f"  {carried[name]} = sext {_BITS} {in_block[name]} to {_BYTES}"
        write.lines.append(line)
    return "\n".join(write.lines)
