"""SIMD operations, as numba intrinsics. They can be called only from compiled code.

Written as loops, numba leaves these scalar or runs them through memory, which takes several times as
long. LLVM fits the vector types to whatever registers the processor has.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from gamenight.bots.common.arrays import Floats, Floats32

VECTOR_SIZE = 16  # doubles in a `Vector`
LAYER_WIDTH = 32  # single-precision units in a `dense_layer`

Vector = Any  # VECTOR_SIZE doubles, held in registers

_DOUBLES = ir.VectorType(ir.DoubleType(), VECTOR_SIZE)
_UNITS = ir.VectorType(ir.FloatType(), LAYER_WIDTH)
_INDEX = ir.IntType(32)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Vector")


_VECTOR = _VectorType()
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _DOUBLES))


def _rows(context: Any, builder: Any, array_type: Any, array: Any, row_type: Any) -> Any:
    """A contiguous array's data, as a pointer to vectors of `row_type`."""
    return builder.bitcast(
        context.make_array(array_type)(context, builder, array).data, row_type.as_pointer()
    )


def _emit_maximum(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


def _emit_add_scaled(builder: Any, total: Any, scale: Any, vector: Any) -> Any:
    in_first = builder.insert_element(vector.type(None), scale, _INDEX(0))
    in_all = builder.shuffle_vector(in_first, in_first, ir.VectorType(_INDEX, vector.type.count)(None))
    return builder.fadd(total, builder.fmul(in_all, vector))


def _load(typing: Any, table: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows = _rows(context, builder, table, values[0], _DOUBLES)
        return builder.load(builder.gep(rows, [values[1]]), align=8)

    return _VECTOR(table, types.intp), emit


def _store(typing: Any, table: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows = _rows(context, builder, table, values[0], _DOUBLES)
        builder.store(values[2], builder.gep(rows, [values[1]]), align=8)
        return context.get_dummy_value()

    return types.none(table, types.intp, _VECTOR), emit


def _maximum(typing: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _emit_maximum(builder, *values)

    return _VECTOR(_VECTOR, _VECTOR), emit


def _add_scaled(typing: Any, total: Any, scale: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _emit_add_scaled(builder, *values)

    return _VECTOR(_VECTOR, types.float64, _VECTOR), emit


def _dense_layer(typing: Any, output: Any, bias: Any, weights: Any, inputs: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def address(argument: int) -> Any:
            return _rows(context, builder, signature.args[argument], values[argument], _UNITS)

        if isinstance(inputs, types.UniTuple):
            scales = [builder.extract_value(values[3], row) for row in range(len(inputs))]
            scales = [builder.fptrunc(scale, ir.FloatType()) for scale in scales]
        else:
            units = _emit_maximum(builder, builder.load(address(3), align=4), _UNITS(None))
            scales = [builder.extract_element(units, _INDEX(row)) for row in range(LAYER_WIDTH)]
        # Two running sums, so that one addition need not wait for the one before.
        sums, rows = [builder.load(address(1), align=4), _UNITS(None)], address(2)
        for row, scale in enumerate(scales):
            row_weights = builder.load(builder.gep(rows, [_INDEX(row)]), align=4)
            sums[row % 2] = _emit_add_scaled(builder, sums[row % 2], scale, row_weights)
        builder.store(builder.fadd(*sums), address(0), align=4)

    return types.void(output, bias, weights, inputs), emit


# A table is contiguous, and its rows are VECTOR_SIZE wide.
load = cast(Callable[[Floats, int], Vector], intrinsic(_load))  # table[row]
store = cast(Callable[[Floats, int, Vector], None], intrinsic(_store))  # table[row] = vector
maximum = cast(Callable[[Vector, Vector], Vector], intrinsic(_maximum))  # element by element
add_scaled = cast(Callable[[Vector, float, Vector], Vector], intrinsic(_add_scaled))  # total + scale × vector

# `output[:] = bias + inputs @ weights[: len(inputs)]`, for contiguous rows of LAYER_WIDTH.
# `inputs` is a tuple of features, or an earlier layer's output, to which ReLU is applied first.
dense_layer = cast(Callable[[Floats32, Floats32, Floats32, Sequence[float]], None], intrinsic(_dense_layer))
