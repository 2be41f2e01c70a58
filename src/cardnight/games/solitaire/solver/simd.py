"""Sums and minimums of whole rows of bytes, each compiled to a vector instruction or two.

Numba will not do that to so short a loop, so each has a twin in LLVM's own terms.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardnight.engine.jit import COMPILED

Rows = NDArray[np.int8]

COST_LANES, SLACK_LANES = 16, 32


def add_slack(into: Rows, row: int, left: Rows, left_row: int, right: Rows, right_row: int) -> None:
    into[row] = left[left_row] + right[right_row]


def least_costs(into: Rows, row: int, left: Rows, left_row: int, right: Rows, right_row: int) -> None:
    into[row] = np.minimum(left[left_row], right[right_row])


def is_enough(left: Rows, left_row: int, right: Rows, right_row: int | np.int64) -> bool:
    """Whether no lane of the sum of two rows of slack is below zero."""
    return bool((left[left_row] + right[right_row]).min() >= 0)


def _compile_twins() -> None:
    from llvmlite import ir  # type: ignore[import-untyped]
    from numba import types
    from numba.extending import lower_builtin, type_callable

    def twin(function: Callable[..., object], lanes: int, result: Any, build: Callable[..., Any]) -> None:
        vector = ir.VectorType(ir.IntType(8), lanes)
        pairs = function.__code__.co_argcount // 2

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            rows = []
            for at in range(0, len(values), 2):
                data = context.make_array(signature.args[at])(context, builder, values[at]).data
                row = context.cast(builder, values[at + 1], signature.args[at + 1], types.intp)
                rows.append(builder.gep(builder.bitcast(data, vector.as_pointer()), [row]))
            outcome = build(builder, *(builder.load(row, align=1) for row in rows[-2:]))
            if pairs == 2:
                return outcome
            builder.store(outcome, rows[0], align=1)
            return context.get_dummy_value()

        typers: dict[int, Any] = {2: lambda a, b, c, d: result, 3: lambda a, b, c, d, e, f: result}
        type_callable(function)(lambda _context: typers[pairs])
        lower_builtin(function, *(types.Array, types.Integer) * pairs)(lower)  # type: ignore[no-untyped-call]

    def least(builder: Any, left: Any, right: Any) -> Any:
        return builder.select(builder.icmp_signed("<", left, right), left, right)

    def enough(builder: Any, left: Any, right: Any) -> Any:
        short = builder.icmp_signed("<", builder.add(left, right), left.type([0] * SLACK_LANES))
        signs = builder.bitcast(short, ir.IntType(SLACK_LANES))
        return builder.icmp_unsigned("==", signs, signs.type(0))

    twin(add_slack, SLACK_LANES, types.none, lambda builder, left, right: builder.add(left, right))
    twin(least_costs, COST_LANES, types.none, least)
    twin(is_enough, SLACK_LANES, types.boolean, enough)


if COMPILED:
    _compile_twins()
