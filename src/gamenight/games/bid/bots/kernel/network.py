"""A multilayer perceptron (MLP) with two hidden ReLU layers. Inputs that all moves share are summed once."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.arrays import struct_dtype
from gamenight.bots.compiler import compiled
from gamenight.bots.vectors import LAYER_WIDTH, dense_layer
from gamenight.bots.weights import load_weights
from gamenight.engine.cards import DECK
from gamenight.games.bid.bots.kernel import features as feature_code
from gamenight.games.bid.bots.kernel.features import CARD_FEATURES, HAND_FEATURES, TABLE_FEATURES, Features

WEIGHTS = Path(__file__).with_name("weights.npz")
INPUTS = HAND_FEATURES + TABLE_FEATURES + CARD_FEATURES
LAYERS = {
    "first": (INPUTS, LAYER_WIDTH),
    "first_bias": (LAYER_WIDTH,),
    "second": (LAYER_WIDTH, LAYER_WIDTH),
    "second_bias": (LAYER_WIDTH,),
    "last": (LAYER_WIDTH,),
}
# Scratch space is stored with the weights, so that compiled code allocates nothing as it plays.
_SCRATCH = {
    "shared": (LAYER_WIDTH,),
    "hidden1": (LAYER_WIDTH,),
    "hidden2": (LAYER_WIDTH,),
    "probabilities": (len(DECK),),
}
NETWORK = struct_dtype(**{name: (np.float32, shape) for name, shape in (LAYERS | _SCRATCH).items()})
BIDDING, PLAYING = 0, 1

Network = Any  # one NETWORK struct
Networks = NDArray[np.void]  # one for bidding and one for playing


def load_networks() -> Networks:
    """A copy, since evaluating a network writes to its scratch space."""
    return _read_weights().copy()


@cache
def _read_weights() -> Networks:
    networks = np.zeros(2, NETWORK)
    shapes = {name: networks[name].shape for name in LAYERS}
    for name, weights in load_weights(WEIGHTS, feature_code, shapes).items():
        networks[name] = weights
    return networks


@compiled(fastmath=False)
def set_shared_inputs(network: Network, features: Features) -> None:
    """Sum the first layer over the features that all the moves share."""
    dense_layer(network.shared, network.first_bias, network.first, features)


@compiled(fastmath=False)
def evaluate(network: Network, features: Features) -> float:
    """The output for one move, whose features are the network's last inputs."""
    dense_layer(network.hidden1, network.shared, network.first[INPUTS - len(features) :], features)
    dense_layer(network.hidden2, network.second_bias, network.second, network.hidden1)
    twice = np.float32(0)
    for unit in range(LAYER_WIDTH):
        # x + |x| is twice max(x, 0), with no branch to mispredict.
        twice += (network.hidden2[unit] + abs(network.hidden2[unit])) * network.last[unit]
    return float(twice) / 2
