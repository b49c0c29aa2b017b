"""Kernels as WebAssembly: how they are compiled, and how their arguments are passed."""

import ctypes
import json
import shutil
import subprocess

import numpy as np
import pytest
from llvmlite import binding as llvm

from wordsieve.engine.compile.builds import native_code
from wordsieve.engine.compile.calls import signature_of
from wordsieve.engine.compile.jit import Kernel
from wordsieve.errors import WordsieveError
from wordsieve.web.site import wasm
from wordsieve.web.site.browser.kernels import parameters, stand_in_for_numba

# Runs a module on some bytes, and prints the first 512 after it has.
RUN = """
const given = JSON.parse(require("fs").readFileSync(0));
const [code, constants, input] = given.map((numbers) => Uint8Array.from(numbers));
const memory = new WebAssembly.Memory({ initial: 1 }), bytes = new Uint8Array(memory.buffer);
const integer = (value, mutable) => new WebAssembly.Global({ value: "i32", mutable }, value);
bytes.set(input, 4096);
bytes.set(constants, 8192);
const env = { __linear_memory: memory, __memory_base: integer(8192) };
env.__stack_pointer = integer(65536, true);
new WebAssembly.Instance(new WebAssembly.Module(code), { env }).exports.run(4096);
console.log(JSON.stringify([bytes.slice(0, 1024).some(Boolean), [...bytes.slice(4096, 4608)]]));
"""

FUNCTION = """
@table = internal constant [4 x i8] c"\\07\\0B\\0D\\11"
declare double @llvm.vector.reduce.fmin.v64f64(<64 x double>)
define i32 @run(ptr %data) {{
  %later = getelementptr i8, ptr %data, i32 512
  %last = getelementptr i8, ptr %data, i32 1024
  %x = load <64 x double>, ptr %data
  %y = load <64 x double>, ptr %later
  %b = load <64 x i8>, ptr %last
  %m = icmp ugt <64 x i8> %b, splat (i8 3)
  {body}
  store {kind} %r, ptr %data
  ret i32 0
}}"""

DRAWS = np.random.default_rng(0)
X, Y, B = DRAWS.normal(size=64), DRAWS.normal(size=64), DRAWS.integers(8, size=64, dtype=np.uint8)
X[B == 0] = -0.0
F, I = "<64 x double>", "<64 x i8>"  # noqa: E741
SUM = f"%s = fadd {F} %x, %y\n"
CASES = {
    "choice": (F, f"%r = select <64 x i1> %m, {F} %x, {F} %y", np.where(B > 3, X, Y)),
    "sum": (F, f"{SUM}%r = select <64 x i1> %m, {F} %s, {F} %x", np.where(B > 3, X + Y, X)),
    "other sum": (F, f"{SUM}%r = select <64 x i1> %m, {F} %y, {F} %s", np.where(B > 3, Y, X + Y)),
    "least": ("double", f"%r = call double @llvm.vector.reduce.fmin.v64f64({F} %x)", X.min()),
    "powers": (I, f"%r = shl {I} splat (i8 1), %b", np.uint8(1) << B),
    "triple": (I, f"%r = mul {I} %b, splat (i8 3)", B * 3),
    "bits": ("i64", "%r = bitcast <64 x i1> %m to i64", np.packbits(B > 3, bitorder="little")),
    "constants": (
        "i8",
        "%n = load i8, ptr %last\n%i = and i8 %n, 3\n"
        "%at = getelementptr i8, ptr @table, i8 %i\n%r = load i8, ptr %at",
        np.uint8([7, 11, 13, 17][B[0] & 3]),
    ),
}


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize(("kind", "body", "expected"), CASES.values(), ids=list(CASES))
def test_compiled_code_gives_the_very_bits_that_numpy_does(kind, body, expected):
    module = llvm.parse_assembly(FUNCTION.format(kind=kind, body=body))
    code, constants = wasm.assemble(str(module))
    given = json.dumps([list(code), list(constants), list(X.tobytes() + Y.tobytes() + B.tobytes())])
    printed = subprocess.check_output(["node", "-e", RUN], input=given, text=True)
    wrote_elsewhere, result = json.loads(printed)
    assert bytes(result).startswith(expected.tobytes())
    assert not wrote_elsewhere


def scale(held, factor):
    for at in range(len(held[0])):
        held[0][at] *= factor
    return len(held[0]), 0.5


@pytest.fixture
def kernel(monkeypatch):
    """A kernel with code for one signature. Native code stands in for WebAssembly."""
    monkeypatch.setattr("wordsieve.engine.compile.jit.KERNELS", {})
    monkeypatch.setattr(Kernel, "__call__", Kernel.__call__)
    kernel, signature = Kernel(scale), signature_of(((np.ones(1, np.int64),), 2), [])
    run, result = native_code(kernel.source, signature)
    index = [{"name": kernel.name, "parameters": parameters(signature), "result": result}]
    stand_in_for_numba(index, lambda _: lambda result, slots: run(result, ctypes.c_char_p(slots)))
    return kernel


@pytest.mark.parametrize(("dtype", "step"), [(np.int64, 1), (np.int32, 1), (np.int64, 2)])
def test_a_kernel_changes_its_array_whatever_its_width_or_layout(kernel, dtype, step):
    array = np.ones(3 * step, dtype)[::step]
    assert kernel((array,), 2) == kernel((array,), np.int32(3)) == (3, 0.5)
    assert array.tolist() == [6] * 3


@pytest.mark.parametrize(
    "arguments",
    [
        (np.ones(3), 2),
        (np.ones((1, 3), int), 2),
        (np.ones(3, int), 2.5),
        (1, 2),
        (1,),
        (np.ones(3, int), None),
    ],
)
def test_types_that_were_not_compiled_are_refused(kernel, arguments):
    with pytest.raises(WordsieveError, match="built without"):
        kernel(*arguments)
