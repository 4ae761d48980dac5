"""The value network: an MLP with one hidden layer over sparse features, updated incrementally as in NNUE."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from gamenight.bots.arrays import Floats, new_struct, struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.bots.vectors import Vector, add_scaled, load, maximum, minimum, multiply
from gamenight.bots.weights import load_weights
from gamenight.games.hand_and_foot.bots.kernel import features
from gamenight.games.hand_and_foot.bots.kernel.features import FEATURE_ROWS
from gamenight.games.hand_and_foot.bots.kernel.position import RED_THREE, count_kinds
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import Tally, score_team

WEIGHTS = Path(__file__).with_name("weights.npz")
WIDTH = 128

# The outputs forecast the rest of the round: the team's count, less the mean of its opponents'.
# The margin is at the family's scoring. The other counts convert it to any other scoring, with no retraining.
FORECASTS = 8
MARGIN, CLEAN_BOOKS, DIRTY_BOOKS, GOING_OUT, DRAWS, FEET_CAUGHT, TURNS_EACH, THREES_CAUGHT = range(FORECASTS)

# Each forecast has two outputs: its value if the next seat leaves the pile, and the change if it takes it.
IF_LEFT, IF_TAKEN = range(2)

NETWORK = struct_dtype(
    rows=("f4", (FEATURE_ROWS, WIDTH)),
    outputs=("f4", (FORECASTS, 2, WIDTH)),
    take_output=("f4", WIDTH),  # the log odds that it takes it, from `features.take_rows` alone
)
Network = Annotated[Any, NETWORK]


@compiled(fastmath=True)
def activate(preactivations: Vector) -> Vector:
    """Smooth ReLU: 0, then quadratic up to 1, then linear. The quadratic part lets features interact."""
    slopes = minimum(maximum(preactivations, 0), 1)
    return multiply(slopes, add_scaled(preactivations, -0.5, slopes))


@compiled(fastmath=True)
def add_rows(network: Network, total: Vector, rows: Any, count: int) -> Vector:
    for index in range(count):
        total = add_scaled(total, 1, load(network.rows, rows[index]))
    return total


@compiled(fastmath=True)
def sum_rows(network: Network, rows: Any, count: int) -> Vector:
    return add_rows(network, multiply(load(network.rows, 0), 0), rows, count)


@cache
def load_network(file: Path = WEIGHTS) -> Network:
    network = new_struct(NETWORK)
    shapes = {name: network[name].shape for name in NETWORK.names or ()}
    for name, weights in load_weights(file, features, shapes).items():
        network[name] = weights
    return network


def point_values(options: HandAndFootOptions, red_share: float) -> Floats:
    """The points for one unit of each output, when this share of the unseen cards is red 3s."""

    def points(tally: Tally) -> int:
        return score_team(options, tally).points

    face_up, caught = points(Tally(red_threes=1)), points(Tally(red_threes_caught=1))
    values = np.zeros(FORECASTS)
    values[CLEAN_BOOKS], values[DIRTY_BOOKS] = points(Tally(clean_books=1)), points(Tally(dirty_books=1))
    values[GOING_OUT], values[THREES_CAUGHT] = points(Tally(went_out=True)), points(Tally(black_threes=1))
    values[DRAWS] = face_up * options.draw * red_share / max(0.5, 1 - red_share)  # a red 3 is replaced
    values[FEET_CAUGHT] = (caught - face_up) * options.foot_size * red_share
    return values


_DECKS = count_kinds(HandAndFootOptions().full_decks(4))
TRAINED_POINT_VALUES = point_values(HandAndFootOptions(), _DECKS[RED_THREE] / _DECKS.sum())


def margin_weights(network: Network, values: Floats) -> Floats:
    """The output weights that give the margin at these point values."""
    changes = np.tensordot(values - TRAINED_POINT_VALUES, network["outputs"], 1)
    outputs: Floats = network["outputs"][MARGIN] + changes
    return outputs
