"""Compiled self-play. Some turns are also played a second way, on the same cards, for a lap of the table."""

from typing import Annotated, Any

import numba
import numpy as np

from gamenight.bots.arrays import struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.games.hand_and_foot.bots.kernel import look_ahead, simulator
from gamenight.games.hand_and_foot.bots.kernel.features import DRAWING
from gamenight.games.hand_and_foot.bots.kernel.network import MARGIN, Network
from gamenight.games.hand_and_foot.bots.kernel.position import SEATS
from gamenight.games.hand_and_foot.bots.kernel.search import lay_choice
from gamenight.games.hand_and_foot.bots.kernel.simulator import SimulatedRound, SimulatedRounds
from gamenight.games.hand_and_foot.bots.kernel.turn import begin_turn
from gamenight.games.hand_and_foot.bots.kernel.turn_state import BEST_TURN, PLAY_ON, Choice, TurnState
from training.hand_and_foot.released import FIRST_ROOM, SECOND_ROOM, first_turn, second_turn
from training.hand_and_foot.rules_of_thumb import thumb_turn
from training.hand_and_foot.samples import Sample, Samples, record_forecast, set_next_margin, set_targets

LEARNER, FIRST, SECOND, MEDIUM, GREEDY = range(5)  # who plays a seat
# The percent of rounds with these partners and opponents.
LEAGUE = {
    (LEARNER, LEARNER): 26,
    (LEARNER, FIRST): 8,
    (LEARNER, SECOND): 30,
    (LEARNER, MEDIUM): 6,
    (LEARNER, GREEDY): 10,
    (MEDIUM, MEDIUM): 10,
    (MEDIUM, SECOND): 10,
}
MOST_SAMPLES_A_ROUND = 2_000
SAMPLED_DRAWS = 0.15  # the share of forced draws whose positions are learned
FORKED, FORK_RANGE = 4, 300  # a fork is among so many best turns, and within so many points of the best

ROUND_SETUP = struct_dtype(table=simulator.SIMULATED_ROUND, seats=("i4", SEATS))
SELF_PLAY_STATE = struct_dtype(
    second=SECOND_ROOM.dtype,
    first=FIRST_ROOM.dtype,
    seed="i8",
    used="i8",
    exploration="f8",  # the chance to take the second way where there are two; at 0 there are no forks
    td_lambda="f8",
    seats=("i4", SEATS),
    regret=("f8", SEATS),
    choices=(BEST_TURN, 2),  # the turn that is played, and its fork's
)
RoundSetups = Annotated[Any, numba.from_dtype(ROUND_SETUP)[::1]]
SelfPlayState = Annotated[Any, SELF_PLAY_STATE]
Margins = Annotated[Any, numba.float64[::1]]


@compiled(fastmath=True, eager=True)
def play_turn(rounds: SimulatedRounds, network: Network, turn: TurnState, state: SelfPlayState) -> None:
    """A whole turn by whoever has the seat, with nothing recorded."""
    seat = rounds[0].position.seat
    if state.seats[seat] == FIRST:
        first_turn(rounds, network, turn, state.first)
    elif state.seats[seat] == SECOND:
        second_turn(rounds, network, turn, state.second)
    elif state.seats[seat] != LEARNER:
        thumb_turn(rounds, network, turn, state.seats[seat] == GREEDY)
    else:
        look_ahead.open_turn(rounds, network, turn)
        look_ahead.finish_turn(rounds[0], network, turn, seat)


@compiled(fastmath=True, eager=True)
def _play(table: SimulatedRound, network: Network, turn: TurnState, choice: Choice, sample: Sample) -> None:
    """Play a choice of the latest search, and record it."""
    lay_choice(table.position, network, turn, choice, choice.discard)
    record_forecast(table.position, network, turn, sample)
    look_ahead.play_choice(table, choice)
    look_ahead.tally(table, turn, sample.seat, False)
    sample.so_far[:] = turn.counts


@compiled(fastmath=True, eager=True)
def _finish_fork(
    rounds: SimulatedRounds, network: Network, turn: TurnState, sample: Sample, state: SelfPlayState
) -> None:
    """Play on to the same seat's next choice."""
    table, seat = rounds[0], sample.seat
    if table.position.seat == seat:
        simulator.pick_up_foot(table)
    else:
        while not table.over and table.position.seat != seat:
            follows = table.position.seat == (seat + 1) % table.position.players
            play_turn(rounds, network, turn, state)
            sample.taken |= follows and table.took_pile and sample.take_chance > 0
        look_ahead.open_turn(rounds, network, turn)
    set_next_margin(sample, look_ahead.margin_for(table, network, turn, seat))
    sample.is_fork = True


@compiled(fastmath=True, eager=True)
def _open_turn(
    rounds: SimulatedRounds, network: Network, turn: TurnState, samples: Samples, state: SelfPlayState
) -> None:
    table, seat = rounds[0], rounds[0].position.seat
    way, gain = look_ahead.best_take(rounds, network, turn)
    explores = way >= 0 and np.random.random() < state.exploration
    if explores:
        state.regret[seat] += abs(gain)
    if (gain > 0) != explores:
        simulator.take(table, network, turn, way)
        return
    if way >= 0 or np.random.random() < SAMPLED_DRAWS:
        begin_turn(table.position, network, turn)
        turn.discard = DRAWING
        sample = samples[state.used]
        record_forecast(table.position, network, turn, sample)
        look_ahead.tally(table, turn, seat, False)
        sample.so_far[:] = turn.counts
        sample.regret, state.regret[seat] = state.regret[seat], 0
        state.used += 1
    simulator.draw(table)


@compiled(fastmath=True, eager=True)
def _finish_turn(
    rounds: SimulatedRounds, network: Network, turn: TurnState, samples: Samples, state: SelfPlayState
) -> int:
    """Returns the number of the turn's last sample, or -1."""
    table, seat, last = rounds[0], rounds[0].position.seat, -1
    simulator.pick_up_foot(table)
    while not table.over and table.position.seat == seat:
        sample, fork = samples[state.used], samples[state.used + 1]
        ending, other = look_ahead.choose(table, network, turn), PLAY_ON + np.random.randint(1, FORKED)
        state.choices[0], state.choices[1] = turn.best[ending], turn.best[other]
        plays_on = ending == PLAY_ON and (table.position.stock > 0 or table.position.reshuffle)
        close = turn.best[other].utility > turn.best[ending].utility - FORK_RANGE
        forks = plays_on and close and state.exploration > 0
        played = 1 if forks and np.random.random() < state.exploration else 0
        if forks:
            rounds[2] = rounds[0]
            _play(rounds[2], network, turn, state.choices[1 - played], fork)
        state.regret[seat] += state.choices[0].value - state.choices[played].value
        _play(table, network, turn, state.choices[played], sample)
        simulator.pick_up_foot(table)
        if forks:
            _finish_fork(rounds[2:], network, turn, fork, state)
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
    table = rounds[0]
    np.random.seed(state.seed)
    for number in range(len(setups)):
        setup, first, last = setups[number], state.used, -1
        if first + MOST_SAMPLES_A_ROUND > len(samples):
            break
        rounds[0] = setup.table
        state.seats[:] = setup.seats
        simulator.deal_unseen(table)
        while not table.over:
            before = last
            if setup.seats[table.position.seat] == LEARNER:
                _open_turn(rounds, network, turn, samples, state)
                last = _finish_turn(rounds, network, turn, samples, state)
            else:
                play_turn(rounds, network, turn, state)
                last = -1
            if before >= 0:
                samples[before].taken = table.took_pile and samples[before].take_chance > 0
        for seat in range(table.position.players):
            look_ahead.tally(table, turn, seat, True)
            if seat == 0:
                margins[number] = turn.counts[MARGIN]
            turn.counts[MARGIN] += state.regret[seat]
            state.regret[seat] = 0
            set_targets(samples[first : state.used], seat, turn, state.td_lambda)
