"""SIMD operations, as numba intrinsics. They can be called only from compiled code.

Written as loops, numba leaves these scalar or runs them through memory, which takes several times as
long. LLVM fits the vector types to whatever registers the processor has.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from gamenight.bots.arrays import Floats, Floats32

VECTOR_SIZE = 16  # doubles in a row of a plain array
LAYER_WIDTH = 32  # single-precision units in a `dense_layer`

Vector = Any  # a table's row, held in registers

_UNITS = ir.VectorType(ir.FloatType(), LAYER_WIDTH)
_INDEX = ir.IntType(32)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, size: int) -> None:
        self.element, self.size = element, size
        super().__init__(name=f"Vector({element}, {size})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.size))


def _row_type(table: Any) -> _VectorType:
    return _VectorType(table.dtype, table.shape[-1] if isinstance(table, types.NestedArray) else VECTOR_SIZE)


def _rows(context: Any, builder: Any, array_type: Any, array: Any, row_type: Any) -> Any:
    """A contiguous array's data, as a pointer to vectors of `row_type`."""
    return builder.bitcast(
        context.make_array(array_type)(context, builder, array).data, row_type.as_pointer()
    )


def _emit_spread(builder: Any, number: Any, vector_type: Any) -> Any:
    in_first = builder.insert_element(vector_type(None), number, _INDEX(0))
    return builder.shuffle_vector(in_first, in_first, ir.VectorType(_INDEX, vector_type.count)(None))


def _emit_pick(comparison: str, builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(comparison, first, second), first, second)


def _emit_add_scaled(builder: Any, total: Any, scale: Any, vector: Any) -> Any:
    return builder.fadd(total, builder.fmul(scale, vector))


def _load(typing: Any, table: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows = _rows(context, builder, table, values[0], context.get_value_type(signature.return_type))
        return builder.load(builder.gep(rows, [values[1]]), align=table.dtype.bitwidth // 8)

    return _row_type(table)(table, types.intp), emit


def _store(typing: Any, table: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows = _rows(context, builder, table, values[0], values[2].type)
        builder.store(values[2], builder.gep(rows, [values[1]]), align=table.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return types.none(table, types.intp, _row_type(table)), emit


def _by_element(operation: Callable[..., Any], *kinds: Any) -> Any:
    """The typing and code of an operation on vectors. A number stands for a vector full of it."""
    vector = next(kind for kind in kinds if isinstance(kind, _VectorType))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        whole = context.get_value_type(vector)
        return operation(
            builder, *(each if each.type == whole else _emit_spread(builder, each, whole) for each in values)
        )

    return vector(*(vector if isinstance(kind, _VectorType) else vector.element for kind in kinds)), emit


def _pairwise(operation: Callable[..., Any]) -> Callable[[Vector, Vector], Vector]:
    operate = intrinsic(lambda typing, first, second: _by_element(operation, first, second))
    return cast(Callable[[Vector, Vector], Vector], operate)


def _add_scaled(typing: Any, total: Any, scale: Any, vector: Any) -> Any:
    return _by_element(_emit_add_scaled, total, scale, vector)


def _dot(typing: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        terms = builder.fmul(*values)
        while (half := terms.type.count // 2) > 0:
            low, high = (
                builder.shuffle_vector(
                    terms, terms, ir.VectorType(_INDEX, half)([*range(start, start + half)])
                )
                for start in (0, half)
            )
            terms = builder.fadd(low, high)
        return builder.extract_element(terms, _INDEX(0))

    return first.element(first, first), emit


def _dense_layer(typing: Any, output: Any, bias: Any, weights: Any, inputs: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def address(argument: int) -> Any:
            return _rows(context, builder, signature.args[argument], values[argument], _UNITS)

        if isinstance(inputs, types.UniTuple):
            scales = [builder.extract_value(values[3], row) for row in range(len(inputs))]
            scales = [builder.fptrunc(scale, ir.FloatType()) for scale in scales]
        else:
            units = _emit_pick(">", builder, builder.load(address(3), align=4), _UNITS(None))
            scales = [builder.extract_element(units, _INDEX(row)) for row in range(LAYER_WIDTH)]
        # Two running sums, so that one addition need not wait for the one before.
        sums, rows = [builder.load(address(1), align=4), _UNITS(None)], address(2)
        for row, scale in enumerate(scales):
            row_weights = builder.load(builder.gep(rows, [_INDEX(row)]), align=4)
            sums[row % 2] = _emit_add_scaled(
                builder, sums[row % 2], _emit_spread(builder, scale, _UNITS), row_weights
            )
        builder.store(builder.fadd(*sums), address(0), align=4)

    return types.void(output, bias, weights, inputs), emit


# A table is contiguous. In a struct its rows are as wide as its last axis, and elsewhere VECTOR_SIZE wide.
load = cast(Callable[[Floats, int], Vector], intrinsic(_load))  # table[row]
store = cast(Callable[[Floats, int, Vector], None], intrinsic(_store))  # table[row] = vector
# Element by element. Any argument but one may be a number. `add_scaled` is total + scale × vector.
maximum, minimum = _pairwise(partial(_emit_pick, ">")), _pairwise(partial(_emit_pick, "<"))
multiply = _pairwise(ir.IRBuilder.fmul)
add_scaled = cast(Callable[[Vector, Vector, Vector], Vector], intrinsic(_add_scaled))
dot = cast(Callable[[Vector, Vector], float], intrinsic(_dot))  # for a width that is a power of two

# `output[:] = bias + inputs @ weights[: len(inputs)]`, for contiguous rows of LAYER_WIDTH.
# `inputs` is a tuple of features, or an earlier layer's output, to which ReLU is applied first.
dense_layer = cast(Callable[[Floats32, Floats32, Floats32, Sequence[float]], None], intrinsic(_dense_layer))
