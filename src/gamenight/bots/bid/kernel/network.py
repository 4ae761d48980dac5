"""A small neural network. What all the choices have in common is worked out once."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.bid.kernel.compiling import compiled
from gamenight.bots.bid.kernel.features import CARD, HAND, TABLE, Features
from gamenight.bots.bid.kernel.vectors import WIDTH, layer
from gamenight.games.cards import DECK

TRAINED = Path(__file__).with_name("instinct.npz")
INPUTS = HAND + TABLE + CARD
LAYERS = {
    "first": (INPUTS, WIDTH),
    "first_bias": (WIDTH,),
    "second": (WIDTH, WIDTH),
    "second_bias": (WIDTH,),
    "last": (WIDTH,),
}
# Working space lies beside the weights, so that compiled code allocates nothing as it plays.
_SPACE = {"shared": (WIDTH,), "inner": (WIDTH,), "outer": (WIDTH,), "odds": (len(DECK),)}
NETWORK = np.dtype([(name, np.float32, shape) for name, shape in (LAYERS | _SPACE).items()], align=True)
BIDDING, PLAYING = 0, 1

Network = Any  # one record of NETWORK
Networks = NDArray[np.void]  # one for bidding and one for playing


def trained() -> Networks:
    """A copy, since a network is written to as it thinks."""
    return _load().copy()


@cache
def _load() -> Networks:
    networks = np.zeros(2, NETWORK)
    with np.load(TRAINED) as stored:
        for name in LAYERS:
            networks[name] = stored[name]
    return networks


@compiled
def look(network: Network, features: Features) -> None:
    """Take in the features that all the choices share."""
    layer(network.shared, network.first_bias, network.first, features)


@compiled
def judge(network: Network, features: Features) -> float:
    """The output for one choice, whose features are the network's last inputs."""
    layer(network.inner, network.shared, network.first[INPUTS - len(features) :], features)
    layer(network.outer, network.second_bias, network.second, network.inner)
    twice = np.float32(0)
    for unit in range(WIDTH):
        # x + |x| is twice max(x, 0), with no branch to mispredict.
        twice += (network.outer[unit] + abs(network.outer[unit])) * network.last[unit]
    return float(twice) / 2
