"""Compiled self-play: rounds that record the network's inputs, and their TD(λ) targets."""

from typing import Annotated, Any

import numba
import numpy as np

from gamenight.bots.common.arrays import struct_dtype
from gamenight.bots.common.compiler import compiled
from gamenight.bots.hand_and_foot.kernel.features import DRAWING, INTO_FOOT, MAX_FIXED_ROWS
from gamenight.bots.hand_and_foot.kernel.network import (
    CLEAN_BOOKS,
    DIRTY_BOOKS,
    DRAWS,
    FEET_CAUGHT,
    FORECASTS,
    GOING_OUT,
    MARGIN,
    TRAINED_POINT_VALUES,
    TURNS_EACH,
    WIDTH,
    Network,
)
from gamenight.bots.hand_and_foot.kernel.position import KINDS, POINTS, RANKS, SEATS
from gamenight.bots.hand_and_foot.kernel.search import search
from gamenight.bots.hand_and_foot.kernel.turn import (
    GO_OUT,
    HAND_ROWS,
    ILLEGAL,
    PLAY_ON,
    RANK_ROWS,
    TurnState,
    begin_turn,
    lay_rank,
    rate_turn,
)
from training.hand_and_foot.simulator import (
    SIMULATED_ROUND,
    TAKES,
    SimulatedRound,
    SimulatedRounds,
    deal,
    discard,
    draw,
    fill_stock,
    greedy_turn,
    lay,
    may_take,
    pick_up_foot,
    take,
)

LEARNER = -1  # a seat's habits, when the network plays it
MAX_ROWS = MAX_FIXED_ROWS + RANKS * RANK_ROWS + HAND_ROWS

ROUND_SETUP = struct_dtype(table=SIMULATED_ROUND, hand_size="i4", habits=("i4", SEATS))
SAMPLE = struct_dtype(
    rows=("i2", MAX_ROWS),
    row_count="i2",
    seat="i2",
    regret="f4",  # the value lost to exploration since the seat's last sample
    so_far=("f4", FORECASTS),
    to_come=("f4", FORECASTS),  # the network's forecast, and after the round its target
)
SELF_PLAY_STATE = struct_dtype(
    used="i8",
    exploration="f8",
    td_lambda="f8",
    regret=("f8", SEATS),
    lambda_return=("f8", FORECASTS),
    accumulator=("f4", WIDTH),
)
RoundSetups = Annotated[Any, numba.from_dtype(ROUND_SETUP)[::1]]
Samples = Annotated[Any, numba.from_dtype(SAMPLE)[::1]]
Sample = Annotated[Any, SAMPLE]
SelfPlayState = Annotated[Any, SELF_PLAY_STATE]
Margins = Annotated[Any, numba.float64[::1]]


@compiled(fastmath=True, eager=True)
def seed_rng(seed: int) -> None:
    np.random.seed(seed)


@compiled(fastmath=True, eager=True)
def _tally_so_far(table: SimulatedRound, seat: int, sample: Sample, at_end: bool) -> None:
    """The round so far. Red 3s count at their mean cost for a draw, which takes their luck out."""
    position, so_far = table.position, sample.so_far
    for index in range(FORECASTS):
        so_far[index] = 0
    for other in range(position.players):
        team = other % position.teams
        weight = 1 if team == seat % position.teams else -1 / (position.teams - 1)
        if other == team:
            so_far[MARGIN] += weight * position.melded[team]
            so_far[CLEAN_BOOKS] += weight * position.clean[team]
            so_far[DIRTY_BOOKS] += weight * position.dirty[team]
            so_far[GOING_OUT] += weight * (table.went_out == team)
            so_far[DRAWS] += weight * table.draws[team]
        so_far[FEET_CAUGHT] += weight * (at_end and not position.in_foot[other])
        for kind in range(KINDS):
            if at_end:
                so_far[MARGIN] -= weight * (table.hands[other, kind] + table.feet[other, kind]) * POINTS[kind]
            elif other == seat:
                so_far[MARGIN] += table.hands[seat, kind] * POINTS[kind]
    so_far[TURNS_EACH] = table.turns / position.players
    for index in range(1, FORECASTS):
        so_far[MARGIN] += so_far[index] * TRAINED_POINT_VALUES[index]


@compiled(fastmath=True, eager=True)
def _record_forecast(network: Network, turn: TurnState, sample: Sample, state: SelfPlayState) -> None:
    """Record the rows and the forecasts for the turn as it was last rated."""
    count = turn.context.fixed_count
    for index in range(count):
        sample.rows[index] = turn.context.fixed_rows[index]
    for rank in range(RANKS):
        for index in range(RANK_ROWS):
            sample.rows[count] = turn.rank_rows[rank, index]
            count += 1
    for unit in range(WIDTH):
        state.accumulator[unit] = turn.accumulator[unit]
    for index in range(HAND_ROWS):
        row = sample.rows[count + index] = turn.hand_rows[index]
        for unit in range(WIDTH):
            state.accumulator[unit] += network.rows[row, unit]
    sample.row_count = count + HAND_ROWS
    for index in range(FORECASTS):
        forecast = np.float32(0)
        for unit in range(WIDTH):
            slope = min(max(state.accumulator[unit], np.float32(0)), np.float32(1))
            forecast += (
                network.outputs[index, unit] * slope * (state.accumulator[unit] - np.float32(0.5) * slope)
            )
        sample.to_come[index] = forecast


@compiled(fastmath=True, eager=True)
def _commit_sample(table: SimulatedRound, seat: int, samples: Samples, state: SelfPlayState) -> None:
    sample = samples[state.used]
    sample.seat, sample.regret, state.regret[seat] = seat, state.regret[seat], 0
    _tally_so_far(table, seat, sample, False)
    state.used += 1


@compiled(fastmath=True, eager=True)
def _best_value(table: SimulatedRound, network: Network, turn: TurnState) -> float:
    if table.position.hand_sizes[table.position.seat] == 0:
        begin_turn(table.position, network, turn)
        rate_turn(table.position, network, turn)
    else:
        search(table.position, network, turn, False)
    return float(max(turn.best[PLAY_ON].value, turn.best[GO_OUT].value))


@compiled(fastmath=True, eager=True)
def _open_turn(
    rounds: SimulatedRounds, network: Network, turn: TurnState, samples: Samples, state: SelfPlayState
) -> None:
    table = rounds[0]
    position, best_way, best_value = table.position, -1, ILLEGAL
    seat = position.seat
    for way in range(len(TAKES)):
        if may_take(table, way):
            rounds[1] = rounds[0]
            value = _best_value(rounds[1], network, turn) if take(rounds[1], way) else ILLEGAL
            if value > best_value:
                best_way, best_value = way, value
    if best_way >= 0 or np.random.random() < 0.25:
        begin_turn(position, network, turn)
        turn.discard = DRAWING
        gain = best_value - rate_turn(position, network, turn)
        explores = best_way >= 0 and np.random.random() < state.exploration
        state.regret[seat] += abs(gain) * explores
        if (gain > 0) != explores:
            take(table, best_way)
            return
        _record_forecast(network, turn, samples[state.used], state)
        _commit_sample(table, seat, samples, state)
    draw(table)


@compiled(fastmath=True, eager=True)
def _finish_turn(
    table: SimulatedRound, network: Network, turn: TurnState, samples: Samples, state: SelfPlayState
) -> None:
    position = table.position
    seat = position.seat
    pick_up_foot(table)
    while not table.over and position.seat == seat:
        best_value = _best_value(table, network, turn)
        if np.random.random() < state.exploration:
            # Explore by perturbing the output weights, which picks other moves that are still plausible.
            for unit in range(WIDTH):
                turn.outputs[unit] *= 0.25 + 1.5 * np.random.random()
            _best_value(table, network, turn)
            for unit in range(WIDTH):
                turn.outputs[unit] = network.outputs[MARGIN, unit]
        goes_out = turn.best[GO_OUT].value >= turn.best[PLAY_ON].value
        choice = turn.best[GO_OUT if goes_out else PLAY_ON]
        turn.discard, choice.utility = choice.discard, ILLEGAL
        for rank in range(RANKS):
            lay_rank(position, network, turn, rank, choice.naturals[rank], choice.wilds[rank])
        rate_turn(position, network, turn)
        state.regret[seat] += best_value - choice.value
        plays_on = not goes_out and (position.stock > 0 or position.reshuffle or choice.discard == INTO_FOOT)
        for rank in range(RANKS):
            if choice.naturals[rank] or choice.wilds[rank]:
                lay(table, rank, choice.naturals[rank], choice.wilds[rank])
        if plays_on:
            _record_forecast(network, turn, samples[state.used], state)
        if choice.discard != INTO_FOOT:
            discard(table, choice.discard)
        if plays_on:
            _commit_sample(table, seat, samples, state)
        pick_up_foot(table)


@compiled(fastmath=True, eager=True)
def _set_td_targets(table: SimulatedRound, samples: Samples, first: int, state: SelfPlayState) -> None:
    """Turn each forecast into its TD(λ) target."""
    end = samples[state.used]
    for seat in range(table.position.players):
        _tally_so_far(table, seat, end, True)
        for index in range(FORECASTS):
            state.lambda_return[index] = end.so_far[index]
        state.lambda_return[MARGIN] += state.regret[seat]
        state.regret[seat] = 0
        for number in range(state.used - 1, first - 1, -1):
            sample = samples[number]
            if sample.seat == seat:
                for index in range(FORECASTS):
                    expected = sample.so_far[index] + sample.to_come[index]
                    sample.to_come[index] = state.lambda_return[index] - sample.so_far[index]
                    state.lambda_return[index] = (
                        state.td_lambda * state.lambda_return[index] + (1 - state.td_lambda) * expected
                    )
                state.lambda_return[MARGIN] += sample.regret


@compiled(fastmath=True, eager=True)
def play_rounds(
    setups: RoundSetups,
    rounds: SimulatedRounds,
    network: Network,
    turn: TurnState,
    samples: Samples,
    state: SelfPlayState,
    margins: Margins,
) -> None:
    """Play a round from each setup while there is room for its samples. The margins are seat 0's."""
    table = rounds[0]
    for number in range(len(setups)):
        setup, first = setups[number], state.used
        if first + 2_000 > len(samples):
            break
        rounds[0] = setup.table
        fill_stock(table)
        deal(table, setup.hand_size)
        while not table.over:
            habits = setup.habits[table.position.seat]
            if habits == LEARNER:
                _open_turn(rounds, network, turn, samples, state)
                _finish_turn(table, network, turn, samples, state)
            else:
                greedy_turn(rounds, habits)
        _set_td_targets(table, samples, first, state)
        _tally_so_far(table, 0, samples[state.used], True)
        margins[number] = samples[state.used].so_far[MARGIN]
