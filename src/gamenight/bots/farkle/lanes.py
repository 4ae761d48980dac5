"""A vector of doubles that numba keeps in registers.

Left to itself numba runs a loop over lanes through memory, which takes several times as long.
LLVM fits this vector to whatever the processor has. These functions work only in compiled code.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from gamenight.bots.farkle.turn import Floats

LANES = 16
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)

Lanes = Any


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where `table[row]` lies, for a contiguous table whose rows are LANES wide."""
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(table.data, _VECTOR.as_pointer()), [arguments[1]])


def _load(typing: Any, table: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row(context, builder, signature, arguments), align=8)

    return _LANES(table, types.intp), emit


def _store(typing: Any, table: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=8)
        return context.get_dummy_value()

    return types.none(table, types.intp, _LANES), emit


def _larger(typing: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return _LANES(_LANES, _LANES), emit


def _plus(typing: Any, total: Any, weight: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, weight, lanes = arguments
        weights = ir.Constant(_VECTOR, None)
        for lane in range(LANES):
            weights = builder.insert_element(weights, weight, ir.IntType(32)(lane))
        return builder.fadd(total, builder.fmul(weights, lanes))

    return _LANES(_LANES, types.float64, _LANES), emit


load = cast(Callable[[Floats, int], Lanes], intrinsic(_load))  # table[row]
store = cast(Callable[[Floats, int, Lanes], None], intrinsic(_store))  # table[row] = lanes
larger = cast(Callable[[Lanes, Lanes], Lanes], intrinsic(_larger))  # lane by lane
plus = cast(Callable[[Lanes, float, Lanes], Lanes], intrinsic(_plus))  # total + weight × lanes
