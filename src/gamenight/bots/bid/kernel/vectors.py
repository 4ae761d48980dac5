"""A layer of a network as vector instructions. Written as loops, numba leaves it scalar and slow."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

WIDTH = 32
Floats = NDArray[np.float32]
_ROW = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)


def _layer(typing: Any, total: Any, start: Any, rows: Any, inputs: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def address(argument: int) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            return builder.bitcast(array.data, _ROW.as_pointer())

        if isinstance(inputs, types.UniTuple):
            scales = [builder.extract_value(values[3], row) for row in range(len(inputs))]
            scales = [builder.fptrunc(scale, ir.FloatType()) for scale in scales]
        else:
            units = builder.load(address(3), align=4)
            units = builder.select(builder.fcmp_ordered(">", units, _ROW(None)), units, _ROW(None))
            scales = [builder.extract_element(units, _INDEX(row)) for row in range(WIDTH)]
        # Two running sums, so that one addition need not wait for the last.
        sums, weights = [builder.load(address(1), align=4), _ROW(None)], address(2)
        for row, scale in enumerate(scales):
            lone = builder.insert_element(_ROW(None), scale, _INDEX(0))
            spread = builder.shuffle_vector(lone, lone, ir.VectorType(_INDEX, WIDTH)(None))
            scaled = builder.fmul(builder.load(builder.gep(weights, [_INDEX(row)]), align=4), spread)
            sums[row % 2] = builder.fadd(sums[row % 2], scaled)
        builder.store(builder.fadd(*sums), address(0), align=4)

    return types.void(total, start, rows, inputs), emit


# `total[:] = start + inputs @ rows[: len(inputs)]`, for contiguous rows of WIDTH, in compiled code only.
# The inputs are a tuple of features, or an earlier layer's total, whose negative units then count as 0.
layer = cast(Callable[[Floats, Floats, Floats, Sequence[float]], None], intrinsic(_layer))
