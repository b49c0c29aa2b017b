"""The vectors of `simd` as a Numba type, with the LLVM instructions of each operation."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from wordsieve.engine import simd
from wordsieve.engine.simd import WIDTH


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, WIDTH))


register_model(_LanesType)(_LanesModel)


class _Emitter:
    """Writes the instructions of one operation."""

    def __init__(self, context: Any, builder: Any, call: Any, values: Any) -> None:
        self.context, self.builder, self.values = context, builder, values
        self.kinds, self.result_kind = call.args, call.return_type
        self.result = context.get_value_type(call.return_type)

    def vector(self, index: int) -> Any:
        """An argument as a vector of the result's type."""
        if isinstance(self.kinds[index], _LanesType):
            return self.values[index]
        element = self.result_kind.dtype
        number = self.context.cast(self.builder, self.values[index], self.kinds[index], element)
        first = self.builder.insert_element(self.result(None), number, cgutils.int32_t(0))
        return self.builder.shuffle_vector(
            first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None)
        )

    def nonzero(self, index: int) -> Any:
        """An argument as a vector of bits."""
        return self.builder.icmp_unsigned("!=", self.values[index], self.values[index].type(None))

    def address(self, pointee: Any) -> Any:
        """The place that the first two arguments, an array and an index tuple, point to."""
        context, builder, (kind, index_kinds, *_) = self.context, self.builder, self.kinds
        array = context.make_array(kind)(context, builder, self.values[0])
        index = [
            context.cast(builder, value, value_kind, types.intp)
            for value, value_kind in zip(
                cgutils.unpack_tuple(builder, self.values[1]), index_kinds, strict=True
            )
        ]
        item = cgutils.get_item_pointer(context, builder, kind, array, index)
        return builder.bitcast(item, pointee.as_pointer())

    def call(self, name: str, *values: Any, result: Any = None) -> Any:
        """A call to one of LLVM's intrinsics, in its version for the first value's type."""
        kind = values[0].type
        suffix = f"v{WIDTH}{kind.element}" if isinstance(kind, ir.VectorType) else str(kind)
        shape = ir.FunctionType(result or self.result, [value.type for value in values])
        full_name = f"llvm.{name}.{suffix}".replace("double", "f64").replace("i8*", "p0")
        function = cgutils.get_or_insert_function(self.builder.module, shape, full_name)
        return self.builder.call(function, values)


Emit = Callable[[_Emitter], Any]


def _lower(emit: Emit) -> Any:
    return lambda context, builder, call, values: emit(_Emitter(context, builder, call, values))


def _declare(function: Any, result_kind: Callable[..., Any]) -> None:
    def generic(_: Any, kinds: Any, __: Any) -> Any:
        result = result_kind(*kinds)
        return result and signature(result, *map(types.unliteral, kinds))

    infer_global(function)(type("LanesOperation", (AbstractTemplate,), {"generic": generic}))


def _define(function: Any, result_kind: Callable[..., Any], emit: Emit) -> None:
    """Give one of `simd`'s functions its result's type and its instructions."""
    _declare(function, result_kind)
    lower_builtin(function, types.VarArg(types.Any))(_lower(emit))


def _vector_kind(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, _LanesType)), None)


def _define_operator(function: Any, emit: Emit) -> None:
    _declare(function, _vector_kind)
    for kinds in [(_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType)]:
        lower_builtin(function, *kinds)(_lower(emit))


def _arithmetic(name: str) -> Emit:
    def emit(e: _Emitter) -> Any:
        prefix = "f" if isinstance(e.result_kind.dtype, types.Float) else ""
        return getattr(e.builder, prefix + name)(e.vector(0), e.vector(1))

    return emit


def _comparison(symbol: str) -> Emit:
    return lambda e: e.builder.zext(
        e.builder.icmp_unsigned(symbol, e.vector(0), e.vector(1)), e.result
    )


for _function, _name in [
    (operator.add, "add"),
    (operator.iadd, "add"),
    (operator.sub, "sub"),
    (operator.mul, "mul"),
    (operator.and_, "and_"),
    (operator.iand, "and_"),
    (operator.or_, "or_"),
    (operator.ior, "or_"),
    (operator.xor, "xor"),
    (operator.lshift, "shl"),
    (operator.rshift, "lshr"),
]:
    _define_operator(_function, _arithmetic(_name))
for _function, _name in [(operator.eq, "=="), (operator.ne, "!="), (operator.gt, ">")]:
    _define_operator(_function, _comparison(_name))


def _store(e: _Emitter) -> Any:
    e.builder.store(e.values[2], e.address(e.values[2].type), align=1)
    return e.context.get_dummy_value()


def _prefetch(e: _Emitter) -> Any:
    read, keep_close, data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
    e.call("prefetch", e.address(cgutils.int8_t), read, keep_close, data, result=ir.VoidType())
    return e.context.get_dummy_value()


def _like(array: Any, _: Any) -> Any:
    return _LanesType(array.dtype)


_define(simd.load, _like, lambda e: e.builder.load(e.address(e.result), align=1))
_define(simd.store, lambda array, index, lanes: types.none, _store)
_define(simd.prefetch, lambda array, index: types.none, _prefetch)
_define(simd.fill, _like, lambda e: e.vector(1))
_define(simd.lane_numbers, lambda array: _like(array, None), lambda e: e.result(list(range(WIDTH))))
_define(
    simd.where,
    lambda test, yes, no: _vector_kind(yes, no),
    lambda e: e.builder.select(e.nonzero(0), e.vector(1), e.vector(2)),
)
_define(
    simd.widen,
    lambda lanes, array: _like(array, None),
    lambda e: e.builder.zext(e.values[0], e.result),
)
_define(simd.minimum, lambda a, b: a, lambda e: e.call("umin", e.vector(0), e.vector(1)))
_define(simd.count_bits, lambda lanes: lanes, lambda e: e.call("ctpop", e.values[0]))
_define(
    simd.largest,
    lambda lanes: types.intp,
    lambda e: e.builder.zext(
        e.call("vector.reduce.umax", e.values[0], result=e.values[0].type.element), e.result
    ),
)
_define(simd.smallest, lambda lanes: lanes.dtype, lambda e: e.call("vector.reduce.fmin", *e.values))
_define(
    simd.bitmask, lambda lanes: types.int64, lambda e: e.builder.bitcast(e.nonzero(0), e.result)
)
_define(
    simd.lowest_bit,
    lambda mask: types.int64,
    lambda e: e.call("cttz", e.values[0], cgutils.true_bit),
)
