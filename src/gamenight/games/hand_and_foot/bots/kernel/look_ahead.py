"""Look-ahead: deal the unseen cards, play a lap of the table, and rate the end with the value network.

Every seat in a lap plays by a quick search, and sees only its own cards.
"""

import numpy as np

from gamenight.bots.compiler import compiled
from gamenight.bots.vectors import dot, load
from gamenight.games.hand_and_foot.bots.kernel import simulator
from gamenight.games.hand_and_foot.bots.kernel.features import DRAWING, INTO_FOOT
from gamenight.games.hand_and_foot.bots.kernel.network import (
    CLEAN_BOOKS,
    DIRTY_BOOKS,
    DRAWS,
    FEET_CAUGHT,
    FORECASTS,
    GOING_OUT,
    IF_TAKEN,
    MARGIN,
    THREES_CAUGHT,
    TURNS_EACH,
    Network,
)
from gamenight.games.hand_and_foot.bots.kernel.position import BLACK_THREE, KINDS, POINTS, RANKS
from gamenight.games.hand_and_foot.bots.kernel.search import lay_choice, search
from gamenight.games.hand_and_foot.bots.kernel.simulator import TAKES, SimulatedRound, SimulatedRounds
from gamenight.games.hand_and_foot.bots.kernel.turn import begin_turn, hidden_units, rate_turn, table_points
from gamenight.games.hand_and_foot.bots.kernel.turn_state import GO_OUT, ILLEGAL, PLAY_ON, Choice, TurnState

DEALS = 32  # for one seed


@compiled(fastmath=True, eager=True)
def choose(table: SimulatedRound, network: Network, turn: TurnState) -> int:
    """The place in `turn.best` of the best way to finish the turn."""
    search(table.position, network, turn, False)
    return GO_OUT if turn.best[GO_OUT].value >= turn.best[PLAY_ON].value else PLAY_ON


@compiled(fastmath=True, eager=True)
def best_take(rounds: SimulatedRounds, network: Network, turn: TurnState) -> tuple[int, float]:
    """The best way to take the pile or -1, and its gain over drawing."""
    table, best_way, best_value = rounds[0], -1, ILLEGAL
    for way in range(len(TAKES)):
        if simulator.may_take(table, way):
            rounds[1] = rounds[0]
            if simulator.take(rounds[1], network, turn, way):
                value = turn.best[choose(rounds[1], network, turn)].utility
                if value > best_value:
                    best_way, best_value = way, value
    if best_way < 0:
        return -1, ILLEGAL
    begin_turn(table.position, network, turn)
    turn.discard = DRAWING
    return best_way, best_value - rate_turn(table.position, network, turn)


@compiled(fastmath=True, eager=True)
def open_turn(rounds: SimulatedRounds, network: Network, turn: TurnState) -> None:
    if rounds[0].over:
        return
    way, gain = best_take(rounds, network, turn)
    if gain > 0:
        simulator.take(rounds[0], network, turn, way)
    else:
        simulator.draw(rounds[0])
    simulator.pick_up_foot(rounds[0])


@compiled(fastmath=True, eager=True)
def play_choice(table: SimulatedRound, choice: Choice) -> None:
    for rank in range(RANKS):
        simulator.lay(table, rank, choice.naturals[rank], choice.wilds[rank])
    simulator.lay_wilds(table, choice.on_wild_meld)
    if choice.discard != INTO_FOOT:
        simulator.discard(table, choice.discard)
    elif table.position.in_foot[table.position.seat]:
        table.over, table.went_out = True, table.position.seat % table.position.teams


@compiled(fastmath=True, eager=True)
def finish_turn(table: SimulatedRound, network: Network, turn: TurnState, seat: int) -> None:
    """If it is still this seat's."""
    for _ in range(2):  # the Hand, and then the Foot if it comes
        if table.position.seat == seat:
            simulator.pick_up_foot(table)
        if table.position.seat == seat and not table.over:
            play_choice(table, turn.best[choose(table, network, turn)])


@compiled(fastmath=True, eager=True)
def tally(table: SimulatedRound, turn: TurnState, seat: int, ended: bool) -> None:
    """The round so far, in `turn.counts`. Red 3s cost their mean for a draw, which takes their luck out."""
    position, counts = table.position, turn.counts
    counts[:] = 0
    for other in range(position.players):  # a team's own counts are at its first seat
        weight = 1 if other % position.teams == seat % position.teams else -1 / (position.teams - 1)
        counts[MARGIN] += weight * table_points(position, other)
        counts[CLEAN_BOOKS] += weight * position.clean[other]
        counts[DIRTY_BOOKS] += weight * position.dirty[other]
        counts[GOING_OUT] += weight * (table.went_out == other)
        counts[DRAWS] += weight * table.draws[other]
        counts[FEET_CAUGHT] += weight * (ended and not position.in_foot[other])
        threes = table.hands[other, BLACK_THREE] + table.feet[other, BLACK_THREE]
        counts[THREES_CAUGHT] += weight * ended * threes
        for kind in range(KINDS):
            held = table.hands[other, kind]
            cards = -held - table.feet[other, kind] if ended else held * (other == seat)
            counts[MARGIN] += weight * cards * POINTS[kind]
    counts[TURNS_EACH] = table.turns / position.players
    for index in range(1, FORECASTS):
        counts[MARGIN] += counts[index] * turn.point_values[index]


@compiled(fastmath=True, eager=True)
def margin_for(table: SimulatedRound, network: Network, turn: TurnState, seat: int) -> float:
    """The round's margin, or its forecast once this seat has opened its turn."""
    tally(table, turn, seat, table.over)
    if table.over:
        return float(turn.counts[MARGIN])
    forecast = turn.best[choose(table, network, turn)].value
    return float(forecast + turn.counts[DRAWS] * turn.point_values[DRAWS])


@compiled(fastmath=True, eager=True)
def lap_gain(rounds: SimulatedRounds, network: Network, turn: TurnState, choice: Choice, seed: int) -> float:
    """What laps from `rounds[0]` add to a choice's value, on average. Two more rounds are scratch space."""
    seat, table, total = rounds[0].position.seat, rounds[1], 0.0
    begin_turn(rounds[0].position, network, turn)
    lay_choice(rounds[0].position, network, turn, choice, choice.discard)
    rate_turn(rounds[0].position, network, turn)
    chance = turn.take_chances[choice.discard]
    if_taken = dot(load(turn.outputs, IF_TAKEN), hidden_units(network, turn)) * (chance > 0)
    for deal in range(DEALS):
        np.random.seed(seed * DEALS + deal)
        rounds[1] = rounds[0]
        simulator.deal_unseen(table)
        play_choice(table, choice)
        finish_turn(table, network, turn, seat)
        for step in range(1, table.position.players + 1):
            open_turn(rounds[1:], network, turn)
            # The network knows better than a random deal how likely the discard is to be taken.
            total -= (table.took_pile - chance) * if_taken * (step == 1)
            if step < table.position.players:
                finish_turn(table, network, turn, table.position.seat)
        total += margin_for(table, network, turn, seat)
    return float(total / DEALS - choice.value)
