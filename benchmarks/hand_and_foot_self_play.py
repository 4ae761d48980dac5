"""Compiled self-play: rounds that leave behind what the network saw, and what came of it."""

from typing import Annotated, Any

import numba
import numpy as np

from benchmarks.hand_and_foot_simulator import (
    ROUND,
    TAKES,
    Round,
    Rounds,
    deal,
    discard,
    draw,
    greedy_turn,
    lay,
    may_take,
    pick_up_foot,
    stack,
    take,
)
from gamenight.bots.hand_and_foot.kernel.compiler import kernel, record
from gamenight.bots.hand_and_foot.kernel.features import DRAWING, INTO_FOOT, MOST_SETTLED
from gamenight.bots.hand_and_foot.kernel.network import (
    CLEAN_BOOKS,
    DIRTY_BOOKS,
    DRAWS,
    FEET_CAUGHT,
    FORECASTS,
    GOING_OUT,
    MARGIN,
    TRAINED_PRICES,
    TURNS_EACH,
    WIDTH,
    Network,
)
from gamenight.bots.hand_and_foot.kernel.position import KINDS, POINTS, RANKS, SEATS
from gamenight.bots.hand_and_foot.kernel.search import search
from gamenight.bots.hand_and_foot.kernel.turn import (
    GO_OUT,
    HAND_ROWS,
    PLAY_ON,
    RANK_ROWS,
    REFUSED,
    Turn,
    begin,
    lay_rank,
    weigh,
)

LEARNER = -1  # a seat's habits, when the network plays it
MOST_ROWS = MOST_SETTLED + RANKS * RANK_ROWS + HAND_ROWS

SETUP = record(table=ROUND, hand_size="i4", habits=("i4", SEATS))
SAMPLE = record(
    rows=("i2", MOST_ROWS),
    row_count="i2",
    seat="i2",
    regret="f4",  # what exploring gave up on the way here
    so_far=("f4", FORECASTS),
    to_come=("f4", FORECASTS),  # the network's forecast, and after the round its target
)
LOG = record(
    used="i8", exploring="f8", trace="f8", regret=("f8", SEATS), ahead=("f8", FORECASTS), layer=("f4", WIDTH)
)
Setups = Annotated[Any, numba.from_dtype(SETUP)[::1]]
Samples = Annotated[Any, numba.from_dtype(SAMPLE)[::1]]
Sample = Annotated[Any, SAMPLE]
Log = Annotated[Any, LOG]
Margins = Annotated[Any, numba.float64[::1]]


@kernel
def seed_dice(seed: int) -> None:
    np.random.seed(seed)


@kernel
def _count(table: Round, seat: int, sample: Sample, at_end: bool) -> None:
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
        so_far[MARGIN] += so_far[index] * TRAINED_PRICES[index]


@kernel
def _note(network: Network, turn: Turn, sample: Sample, log: Log) -> None:
    """Keep the rows and the forecasts for the turn as it was last weighed."""
    count = turn.scene.settled_count
    for index in range(count):
        sample.rows[index] = turn.scene.settled_rows[index]
    for rank in range(RANKS):
        for index in range(RANK_ROWS):
            sample.rows[count] = turn.rank_rows[rank, index]
            count += 1
    for unit in range(WIDTH):
        log.layer[unit] = turn.layer[unit]
    for index in range(HAND_ROWS):
        row = sample.rows[count + index] = turn.hand_rows[index]
        for unit in range(WIDTH):
            log.layer[unit] += network.rows[row, unit]
    sample.row_count = count + HAND_ROWS
    for index in range(FORECASTS):
        forecast = np.float32(0)
        for unit in range(WIDTH):
            slope = min(max(log.layer[unit], np.float32(0)), np.float32(1))
            forecast += network.outputs[index, unit] * slope * (log.layer[unit] - np.float32(0.5) * slope)
        sample.to_come[index] = forecast


@kernel
def _keep(table: Round, seat: int, samples: Samples, log: Log) -> None:
    sample = samples[log.used]
    sample.seat, sample.regret, log.regret[seat] = seat, log.regret[seat], 0
    _count(table, seat, sample, False)
    log.used += 1


@kernel
def _best(table: Round, network: Network, turn: Turn) -> float:
    if table.position.hand_sizes[table.position.seat] == 0:
        begin(table.position, network, turn)
        weigh(table.position, network, turn)
    else:
        search(table.position, network, turn, False)
    return float(max(turn.best[PLAY_ON].value, turn.best[GO_OUT].value))


@kernel
def _open_turn(rounds: Rounds, network: Network, turn: Turn, samples: Samples, log: Log) -> None:
    table = rounds[0]
    position, best_way, best_value = table.position, -1, REFUSED
    seat = position.seat
    for way in range(len(TAKES)):
        if may_take(table, way):
            rounds[1] = rounds[0]
            value = _best(rounds[1], network, turn) if take(rounds[1], way) else REFUSED
            if value > best_value:
                best_way, best_value = way, value
    if best_way >= 0 or np.random.random() < 0.25:
        begin(position, network, turn)
        turn.stop = DRAWING
        gain = best_value - weigh(position, network, turn)
        strays = best_way >= 0 and np.random.random() < log.exploring
        log.regret[seat] += abs(gain) * strays
        if (gain > 0) != strays:
            take(table, best_way)
            return
        _note(network, turn, samples[log.used], log)
        _keep(table, seat, samples, log)
    draw(table)


@kernel
def _finish_turn(table: Round, network: Network, turn: Turn, samples: Samples, log: Log) -> None:
    position = table.position
    seat = position.seat
    pick_up_foot(table)
    while not table.over and position.seat == seat:
        best_value = _best(table, network, turn)
        if np.random.random() < log.exploring:
            # Explore with a warped judgement, which strays to moves that are plausible.
            for unit in range(WIDTH):
                turn.outputs[unit] *= 0.25 + 1.5 * np.random.random()
            _best(table, network, turn)
            for unit in range(WIDTH):
                turn.outputs[unit] = network.outputs[MARGIN, unit]
        goes_out = turn.best[GO_OUT].value >= turn.best[PLAY_ON].value
        choice = turn.best[GO_OUT if goes_out else PLAY_ON]
        turn.stop, choice.appeal = choice.stop, REFUSED
        for rank in range(RANKS):
            lay_rank(position, network, turn, rank, choice.naturals[rank], choice.wilds[rank])
        weigh(position, network, turn)
        log.regret[seat] += best_value - choice.value
        plays_on = not goes_out and (position.stock > 0 or position.reshuffle or choice.stop == INTO_FOOT)
        for rank in range(RANKS):
            if choice.naturals[rank] or choice.wilds[rank]:
                lay(table, rank, choice.naturals[rank], choice.wilds[rank])
        if plays_on:
            _note(network, turn, samples[log.used], log)
        if choice.stop != INTO_FOOT:
            discard(table, choice.stop)
        if plays_on:
            _keep(table, seat, samples, log)
        pick_up_foot(table)


@kernel
def _look_back(table: Round, samples: Samples, first: int, log: Log) -> None:
    """Turn each forecast into its TD(λ) target."""
    end = samples[log.used]
    for seat in range(table.position.players):
        _count(table, seat, end, True)
        for index in range(FORECASTS):
            log.ahead[index] = end.so_far[index]
        log.ahead[MARGIN] += log.regret[seat]
        log.regret[seat] = 0
        for number in range(log.used - 1, first - 1, -1):
            sample = samples[number]
            if sample.seat == seat:
                for index in range(FORECASTS):
                    expected = sample.so_far[index] + sample.to_come[index]
                    sample.to_come[index] = log.ahead[index] - sample.so_far[index]
                    log.ahead[index] = log.trace * log.ahead[index] + (1 - log.trace) * expected
                log.ahead[MARGIN] += sample.regret


@kernel
def play_rounds(
    setups: Setups, rounds: Rounds, network: Network, turn: Turn, samples: Samples, log: Log, margins: Margins
) -> None:
    """Play a round from each setup while there is room for its samples. The margins are seat 0's."""
    table = rounds[0]
    for number in range(len(setups)):
        setup, first = setups[number], log.used
        if first + 2_000 > len(samples):
            break
        rounds[0] = setup.table
        stack(table)
        deal(table, setup.hand_size)
        while not table.over:
            habits = setup.habits[table.position.seat]
            if habits == LEARNER:
                _open_turn(rounds, network, turn, samples, log)
                _finish_turn(table, network, turn, samples, log)
            else:
                greedy_turn(rounds, habits)
        _look_back(table, samples, first, log)
        _count(table, 0, samples[log.used], True)
        margins[number] = samples[log.used].so_far[MARGIN]
