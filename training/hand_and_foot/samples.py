"""What self-play records of a decision, and the targets that the network learns from it."""

from typing import Annotated, Any

import numba

from gamenight.bots.arrays import struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.bots.vectors import dot, load
from gamenight.games.hand_and_foot.bots.kernel.features import (
    MAX_FIXED_ROWS,
    RANK_ROWS,
    TAKE_ROWS,
    VARIANT_ROWS,
    take_rows,
)
from gamenight.games.hand_and_foot.bots.kernel.network import FORECASTS, IF_LEFT, IF_TAKEN, MARGIN, Network
from gamenight.games.hand_and_foot.bots.kernel.position import RANKS, Position
from gamenight.games.hand_and_foot.bots.kernel.turn import hidden_units, rate_turn
from gamenight.games.hand_and_foot.bots.kernel.turn_state import HAND_ROWS, TurnState

SAMPLE = struct_dtype(
    rows=("i2", MAX_FIXED_ROWS + RANKS * RANK_ROWS + HAND_ROWS + VARIANT_ROWS),
    row_count="i2",
    take_rows=("i2", TAKE_ROWS),
    take_chance="f4",  # 0 where the pile cannot be taken
    taken="?",
    seat="i2",
    forked="?",  # the next sample is another way to play this turn
    is_fork="?",
    regret="f4",  # the value lost to exploration since the seat's last sample
    so_far=("f4", FORECASTS),
    forecasts=("f4", (FORECASTS, 2)),  # as in the network's outputs
    targets=("f4", FORECASTS),
    next_margin="f4",  # the margin to come as the seat's next sample sees it, less the luck of `taken`
)
Samples = Annotated[Any, numba.from_dtype(SAMPLE)[::1]]
Sample = Annotated[Any, SAMPLE]


@compiled(fastmath=True, eager=True)
def record_forecast(position: Position, network: Network, turn: TurnState, sample: Sample) -> None:
    """Record the rows and the forecasts for the turn as it is laid."""
    rate_turn(position, network, turn)
    count, sample.seat = 0, position.seat
    context, hand_rows = turn.context, turn.hand_rows[: turn.hand_row_count]
    for rows in (context.fixed_rows[: context.fixed_count], turn.rank_rows.ravel(), hand_rows):
        sample.rows[count : count + len(rows)] = rows
        count += len(rows)
    sample.row_count = count
    units = hidden_units(network, turn)
    for index in range(FORECASTS):
        for case in range(2):
            sample.forecasts[index, case] = dot(load(network.outputs, 2 * index + case), units)
    sample.take_chance = turn.take_chances[turn.discard]
    sample.taken = sample.forked = sample.is_fork = False
    if sample.take_chance:
        rows = take_rows(position, turn.context, turn.discard)
        for index in range(TAKE_ROWS):
            sample.take_rows[index] = rows[index]


@compiled(fastmath=True, eager=True)
def expected(sample: Sample, index: int) -> float:
    """One of the round's final counts, as the sample forecasts it."""
    to_come = sample.forecasts[index, IF_LEFT] + sample.take_chance * sample.forecasts[index, IF_TAKEN]
    return float(sample.so_far[index] + to_come)


@compiled(fastmath=True, eager=True)
def set_next_margin(sample: Sample, final_margin: float) -> None:
    luck = (sample.taken - sample.take_chance) * sample.forecasts[MARGIN, IF_TAKEN]
    sample.next_margin = final_margin - sample.so_far[MARGIN] - luck


@compiled(fastmath=True, eager=True)
def set_targets(samples: Samples, seat: int, end: TurnState, td_lambda: float) -> None:
    """TD(λ) targets for one seat's samples of a round. `end` has its final counts, and is used up."""
    later, next_margin = end.counts, end.counts[MARGIN]
    for number in range(len(samples) - 1, -1, -1):
        sample = samples[number]
        if sample.seat == seat and not sample.is_fork:
            set_next_margin(sample, next_margin)
            for index in range(FORECASTS):
                sample.targets[index] = later[index] - sample.so_far[index]
                # Whether the discard was taken is luck, which earlier targets leave out.
                error = sample.targets[index] - sample.forecasts[index, IF_LEFT]
                error -= sample.taken * sample.forecasts[index, IF_TAKEN]
                later[index] = expected(sample, index) + td_lambda * error
            later[MARGIN] += sample.regret
            next_margin = expected(sample, MARGIN) + sample.regret
