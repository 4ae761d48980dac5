"""Compiled self-play. Some turns are also played a second way, on the same cards, for a lap of the table."""

from typing import Annotated, Any

import numba
import numpy as np

from gamenight.bots.arrays import struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel.features import DRAWING, INTO_FOOT
from gamenight.games.hand_and_foot.bots.kernel.network import IF_LEFT, MARGIN, WIDTH, Network
from gamenight.games.hand_and_foot.bots.kernel.position import RANKS, SEATS
from gamenight.games.hand_and_foot.bots.kernel.search import search
from gamenight.games.hand_and_foot.bots.kernel.turn import begin_turn, lay_rank, rate_turn
from gamenight.games.hand_and_foot.bots.kernel.turn_state import (
    BEST_TURN,
    GO_OUT,
    ILLEGAL,
    PLAY_ON,
    TurnState,
)
from training.hand_and_foot.greedy import greedy_turn
from training.hand_and_foot.samples import (
    SAMPLE,
    Sample,
    Samples,
    expected,
    record_forecast,
    set_next_margin,
    set_targets,
    tally_so_far,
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
    lay,
    may_take,
    pick_up_foot,
    take,
)

LEARNER = -1  # a seat's habits, when the network plays it
MOST_SAMPLES_A_ROUND = 2_000
SAMPLED_DRAWS = 0.15  # the share of forced draws whose positions are learned
NOISES = 1_024  # sets of random factors, as windows on one array

ROUND_SETUP = struct_dtype(table=SIMULATED_ROUND, hand_size="i4", habits=("i4", SEATS))
SELF_PLAY_STATE = struct_dtype(
    used="i8",
    forks="?",
    exploration="f8",  # the chance to take the second way where there are two
    td_lambda="f8",
    habits=("i4", SEATS),
    regret=("f8", SEATS),
    choices=(BEST_TURN, 3),  # the turn that is played, its fork's, and one within the fork
    spare=SAMPLE,
    noise=("f4", NOISES + WIDTH),
)
PLAYED, FORKED, IN_FORK = range(3)
RoundSetups = Annotated[Any, numba.from_dtype(ROUND_SETUP)[::1]]
SelfPlayState = Annotated[Any, SELF_PLAY_STATE]
Choice = Annotated[Any, BEST_TURN]
Margins = Annotated[Any, numba.float64[::1]]


@compiled(fastmath=True, eager=True)
def seed_rng(seed: int) -> None:
    np.random.seed(seed)


@compiled(fastmath=True, eager=True)
def _best_value(table: SimulatedRound, network: Network, turn: TurnState) -> float:
    if table.position.hand_sizes[table.position.seat] == 0:
        begin_turn(table.position, network, turn)
        rate_turn(table.position, network, turn)
    else:
        search(table.position, network, turn, False)
    return float(max(turn.best[PLAY_ON].value, turn.best[GO_OUT].value))


@compiled(fastmath=True, eager=True)
def _choose(
    table: SimulatedRound, network: Network, turn: TurnState, state: SelfPlayState, slot: int, noisy: bool
) -> bool:
    """Put the best turn in a slot of `choices`. True if the round goes on after it.

    Noise on the output weights picks other turns that are still plausible."""
    if noisy:
        start = np.random.randint(NOISES)
        for unit in range(WIDTH):
            turn.outputs[IF_LEFT, unit] *= state.noise[start + unit]
    _best_value(table, network, turn)
    if noisy:
        for unit in range(WIDTH):
            turn.outputs[IF_LEFT, unit] = network.outputs[MARGIN, IF_LEFT, unit]
    goes_out = turn.best[GO_OUT].value >= turn.best[PLAY_ON].value
    state.choices[slot] = turn.best[GO_OUT if goes_out else PLAY_ON]
    has_stock = table.position.stock > 0 or table.position.reshuffle
    return bool(not goes_out and (has_stock or state.choices[slot].discard == INTO_FOOT))


@compiled(fastmath=True, eager=True)
def _rate(table: SimulatedRound, network: Network, turn: TurnState, choice: Choice, sample: Sample) -> float:
    """The value of a turn that was found by the latest search. Its forecast goes in the sample."""
    turn.discard = choice.discard
    for ending in (PLAY_ON, GO_OUT):
        turn.best[ending].value = turn.best[ending].utility = ILLEGAL
    for rank in range(RANKS):
        lay_rank(table.position, network, turn, rank, choice.naturals[rank], choice.wilds[rank])
    rate_turn(table.position, network, turn)
    record_forecast(table.position, network, turn, sample)
    return float(max(turn.best[PLAY_ON].value, turn.best[GO_OUT].value))


@compiled(fastmath=True, eager=True)
def _play(table: SimulatedRound, choice: Choice, sample: Sample) -> None:
    seat = table.position.seat
    for rank in range(RANKS):
        if choice.naturals[rank] or choice.wilds[rank]:
            lay(table, rank, choice.naturals[rank], choice.wilds[rank])
    if choice.discard != INTO_FOOT:
        discard(table, choice.discard)
    tally_so_far(table, seat, sample, False)
    pick_up_foot(table)


@compiled(fastmath=True, eager=True)
def _best_take(rounds: SimulatedRounds, network: Network, turn: TurnState) -> tuple[int, float]:
    """The best way to take the pile or -1, and its gain over drawing. `turn` is left rating the draw."""
    table, best_way, best_value = rounds[0], -1, ILLEGAL
    for way in range(len(TAKES)):
        if may_take(table, way):
            rounds[1] = rounds[0]
            value = _best_value(rounds[1], network, turn) if take(rounds[1], way) else ILLEGAL
            if value > best_value:
                best_way, best_value = way, value
    if best_way < 0:
        return -1, ILLEGAL
    begin_turn(table.position, network, turn)
    turn.discard = DRAWING
    return best_way, best_value - rate_turn(table.position, network, turn)


@compiled(fastmath=True, eager=True)
def _play_fork(
    rounds: SimulatedRounds, network: Network, turn: TurnState, sample: Sample, state: SelfPlayState
) -> None:
    """Play the forked turn, and on to the same seat's next one."""
    table, seat, choice = rounds[0], rounds[0].position.seat, state.choices[IN_FORK]
    _play(table, state.choices[FORKED], sample)
    drawn, sample.is_fork = table.position.seat == seat, True
    while not table.over:
        mover = table.position.seat
        if state.habits[mover] != LEARNER:
            greedy_turn(rounds, state.habits[mover])
        elif not drawn:
            way, gain = _best_take(rounds, network, turn)
            if gain > 0:
                take(table, way)
            else:
                draw(table)
            pick_up_foot(table)
        while not table.over and table.position.seat == mover:
            plays_on = _choose(table, network, turn, state, IN_FORK, False)
            if mover == seat and plays_on:
                _rate(table, network, turn, choice, state.spare)
                _play(table, choice, state.spare)
                set_next_margin(sample, expected(state.spare, MARGIN))
                return
            _play(table, choice, state.spare)
        if mover == (seat + 1) % table.position.players:
            sample.taken = table.took_pile and sample.take_chance > 0
    tally_so_far(table, seat, state.spare, True)
    set_next_margin(sample, state.spare.so_far[MARGIN])


@compiled(fastmath=True, eager=True)
def _differ(one: Choice, other: Choice) -> bool:
    differ = one.discard != other.discard
    for rank in range(RANKS):
        differ |= one.naturals[rank] != other.naturals[rank] or one.wilds[rank] != other.wilds[rank]
    return bool(differ)


@compiled(fastmath=True, eager=True)
def _open_turn(
    rounds: SimulatedRounds, network: Network, turn: TurnState, samples: Samples, state: SelfPlayState
) -> None:
    table, seat = rounds[0], rounds[0].position.seat
    way, gain = _best_take(rounds, network, turn)
    explores = way >= 0 and np.random.random() < state.exploration
    if explores:
        state.regret[seat] += abs(gain)
    if (gain > 0) != explores:
        take(table, way)
        return
    if way >= 0 or np.random.random() < SAMPLED_DRAWS:
        begin_turn(table.position, network, turn)
        turn.discard = DRAWING
        rate_turn(table.position, network, turn)
        sample = samples[state.used]
        record_forecast(table.position, network, turn, sample)
        tally_so_far(table, seat, sample, False)
        sample.regret, state.regret[seat] = state.regret[seat], 0
        state.used += 1
    draw(table)


@compiled(fastmath=True, eager=True)
def _finish_turn(
    rounds: SimulatedRounds, network: Network, turn: TurnState, samples: Samples, state: SelfPlayState
) -> int:
    """Returns the number of the turn's last sample, or -1."""
    table, seat, last = rounds[0], rounds[0].position.seat, -1
    played, forked = state.choices[PLAYED], state.choices[FORKED]
    pick_up_foot(table)
    while not table.over and table.position.seat == seat:
        sample, fork = samples[state.used], samples[state.used + 1]
        plays_on = _choose(table, network, turn, state, PLAYED, False)
        best_value, forks = played.value, False
        if plays_on and state.forks:
            forks = _choose(table, network, turn, state, FORKED, True) and _differ(played, forked)
        if forks and np.random.random() < state.exploration:
            state.choices[IN_FORK] = played
            state.choices[PLAYED] = forked
            state.choices[FORKED] = state.choices[IN_FORK]
        state.regret[seat] += best_value - _rate(table, network, turn, played, sample)
        if forks:
            _rate(table, network, turn, forked, fork)
            rounds[2] = rounds[0]
            _play_fork(rounds[2:], network, turn, fork, state)
        _play(table, played, sample)
        if plays_on:
            sample.forked, sample.regret, state.regret[seat] = forks, state.regret[seat], 0
            last, state.used = state.used, state.used + 1 + forks
    return last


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
    """Play a round from each setup while there is room for its samples. The margins are seat 0's.

    `rounds` is room for the round in play and for a fork, each with a copy to go back to."""
    table, end = rounds[0], state.spare
    for number in range(len(setups)):
        setup, first, last = setups[number], state.used, -1
        if first + MOST_SAMPLES_A_ROUND > len(samples):
            break
        rounds[0] = setup.table
        state.habits[:] = setup.habits
        fill_stock(table)
        deal(table, setup.hand_size)
        while not table.over:
            habits, before = setup.habits[table.position.seat], last
            if habits == LEARNER:
                _open_turn(rounds, network, turn, samples, state)
                last = _finish_turn(rounds, network, turn, samples, state)
            else:
                greedy_turn(rounds, habits)
                last = -1
            if before >= 0:
                samples[before].taken = table.took_pile and samples[before].take_chance > 0
        for seat in range(table.position.players):
            tally_so_far(table, seat, end, True)
            if seat == 0:
                margins[number] = end.so_far[MARGIN]
            end.regret, state.regret[seat] = state.regret[seat], 0
            set_targets(samples[first : state.used], seat, end, state.td_lambda)
