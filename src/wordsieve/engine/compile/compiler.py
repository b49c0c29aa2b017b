"""From a kernel's Python to one optimised LLVM module, for any processor or for WebAssembly.

Numba infers the types and writes the LLVM code. Left to itself it would also optimise and assemble
each helper, and again within each caller, which is most of its time. So its output is gathered
raw, and optimised once. That takes a few of Numba's internals, and all such use is here.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, reduce
from typing import Any, get_args, get_origin

import numba
from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.np.numpy_support import as_dtype

import wordsieve.engine.compile.simd_llvm  # noqa: F401 (it teaches Numba the vectors)
from wordsieve.engine.compile.calls import NOTHING, Kind, Signature, kinds

# Kernels allocate nothing, so they need no reference counts, which cost two atomic operations for
# every array in every call.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
# Steps that only serve closures and whole-array arithmetic.
_NEEDLESS = {"inline_closure_likes", "nopython_rewrites"}
_RESULTS: dict[Any, Any] = {int: types.intp, float: types.float64, bool: types.boolean}

_INT, _LONG, _POINTER = ir.IntType(32), ir.IntType(64), ir.IntType(8).as_pointer()
# NumPy's data, nd, dimensions and strides. The last two list numbers as wide as a pointer.
_ARRAY = ir.LiteralStructType([_POINTER, _INT, _POINTER.as_pointer(), _POINTER.as_pointer()])


class _RawCode(JITCodeLibrary):  # type: ignore[misc]
    """Keeps a function's LLVM code as text, where Numba would compile it."""

    def add_ir_module(self, module: Any) -> None:
        self._text = str(module)

    def get_llvm_str(self) -> str:
        return self._text

    def finalize(self) -> None:
        pass


class _FrontEnd(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _RawCode(state.targetctx.codegen(), state.func_id.func_qualname)
        # Numba files a function under a built-in that calls it. Any new built-in will do.
        state.targetctx = state.targetctx.subtarget(
            get_executable=lambda *_: [].clear, mangler=_name
        )
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0].name() not in _NEEDLESS]
        return [pipeline]


def _name(name: str, parameters: Any, *, uid: int = 0, **_: Any) -> str:
    """A function's name in LLVM. Numba's own spells out every type, in thousands of letters."""
    return ".".join(map(str, [name, uid, *(kind._code for kind in parameters)]))


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """Set NUMBA_DISABLE_JIT aside, since the operations on vectors have no Python to run."""
    disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
    try:
        yield
    finally:
        numba.config.DISABLE_JIT = disabled


@cache
def _dispatcher(function: Callable[..., Any], inline: bool) -> Any:
    dispatcher = numba.njit(**_OPTIONS, forceinline=inline, pipeline_class=_FrontEnd)(function)
    # Numba would compile the function again for each constant, even a variable's first value.
    fold = dispatcher._compiler.fold_argument_types
    dispatcher._compiler.fold_argument_types = lambda kinds, named: fold(
        [*map(types.unliteral, kinds)], named
    )
    return dispatcher


def function_type(function: Callable[..., Any], inline: bool) -> Any:
    """What Numba takes a helper, a routine or a kernel for."""
    dispatcher = _dispatcher(function, inline)
    # To learn what a kernel's call of itself returns, Numba would infer all its types again.
    for outermost in list(dispatcher.typingctx.callstack)[-1:]:
        if outermost.func_id.func is function and _declared_result(function):
            outermost.typeinfer.return_types_from_partial = lambda: _declared_result(function)
    return types.Dispatcher(dispatcher)


def _declared_result(function: Callable[..., Any]) -> Any:
    """The numbers that a kernel is annotated to return, if it calls itself."""
    calls_itself = function.__name__ in function.__code__.co_names
    declared = function.__annotations__.get("return") if calls_itself else Any
    if get_origin(declared) is tuple:
        return types.Tuple([_RESULTS[part] for part in get_args(declared)])
    return _RESULTS.get(declared)


def optimised_module(
    kernel: Callable[..., Any], signature: Signature, machine: Any
) -> tuple[Any, str]:
    """A module that exports `run`, and the layout of its result in the notation of `struct`."""
    with global_compiler_lock, _jit_enabled():
        dispatcher, parameters = _dispatcher(kernel, False), tuple(map(_numba_type, signature[1:]))
        result = _declared_result(kernel)
        dispatcher.compile(result(*parameters) if result else parameters)
        function = dispatcher.overloads[parameters]
        libraries = _with_callees(function.library, {})
        texts = [_entry(function, signature), *(library.get_llvm_str() for library in libraries)]
    module, *others = (_parse(text, machine) for text in texts)
    for other in others:
        module.link_in(other)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != "run":
            value.linkage = "internal"
    _optimise(module, machine)
    for value in (*module.functions, *module.global_variables):
        if value.is_declaration and re.search("numba|nrt|^_?py", value.name, re.IGNORECASE):
            raise TypeError(f"{kernel.__name__} needs {value.name} of Numba's runtime")
    return module, _layout(function.signature.return_type)


def _optimise(module: Any, machine: Any) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = False  # as in Numba
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)


def _numba_type(item: Any) -> Any:
    if isinstance(item[0], type):
        return types.BaseTuple.from_types([_numba_type(part) for part in item[1:]], item[0])
    if item == NOTHING:
        return types.none
    dtype, axes, layout = item
    return types.Array(numba.from_dtype(dtype), axes, layout) if layout else numba.from_dtype(dtype)


def _layout(result: Any) -> str:
    if isinstance(result, types.BaseTuple):
        return "".join(map(_layout, result))
    if result == types.none:
        return ""
    dtype = as_dtype(types.unliteral(result))
    return {"i8": "q", "u8": "Q"}.get(dtype.str[1:], str(dtype.char))


def _with_callees(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    if library not in found:
        found[library] = None
        if isinstance(library, _RawCode):  # the others are Numba's own, and linked already
            for callee in library._linking_libraries:
                _with_callees(callee, found)
    return found


def _entry(function: Any, signature: Signature) -> str:
    """`run`, which calls a function with what the slots stand for."""
    module = ir.Module()
    callee = function.target_context.declare_function(module, function.fndesc)
    result, exception, *parameters = (argument.type for argument in callee.args)
    run = ir.Function(module, ir.FunctionType(_INT, [result, _LONG.as_pointer()]), "run")
    build, values = ir.IRBuilder(run.append_basic_block()), list[Any]()
    for at, kind in enumerate(kinds(signature)):
        wanted = _ARRAY.as_pointer() if kind[2] else parameters[len(values)]
        slot = build.bitcast(build.gep(run.args[1], [_INT(at)]), wanted.as_pointer())
        value = build.load(slot, align=1)
        values += _array_arguments(build, value, kind) if kind[2] else [value]
    values = [build.bitcast(*pair) for pair in zip(values, parameters, strict=True)]
    build.ret(build.call(callee, [run.args[0], build.alloca(exception.pointee), *values]))
    return str(module)


def _array_arguments(build: Any, fields: Any, kind: Kind) -> list[Any]:
    """An array as Numba passes it. The first two would be its owners."""
    data, shape, strides = (
        build.load(build.gep(fields, [_INT(0), _INT(field)])) for field in (0, 2, 3)
    )
    lengths, steps = (
        [build.ptrtoint(build.load(build.gep(row, [_INT(axis)])), _LONG) for axis in range(kind[1])]
        for row in (shape, strides)
    )
    size, nobody = reduce(build.mul, lengths, _LONG(1)), _POINTER(None)
    return [nobody, nobody, size, _LONG(kind[0].itemsize), data, *lengths, *steps]


def _parse(text: str, machine: Any) -> Any:
    module = llvm.parse_assembly(re.sub(r"\ntarget .*", "", "\n" + text))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module
