"""Gradient descent on the value network, by Adam."""

from itertools import combinations
from typing import Annotated, Any

import numba
import numpy as np

from gamenight.bots.arrays import Floats32, aligned_zeros
from gamenight.bots.compiler import compiled
from gamenight.bots.vectors import Vector, add_scaled, dot, load, maximum, minimum, multiply, store
from gamenight.bots.weights import Arrays
from gamenight.games.hand_and_foot.bots.kernel.features import FEATURE_SHAPES, TAKE_ROWS
from gamenight.games.hand_and_foot.bots.kernel.network import (
    FORECASTS,
    IF_LEFT,
    IF_TAKEN,
    MARGIN,
    NETWORK,
    WIDTH,
    Network,
    activate,
    sum_rows,
)
from training.hand_and_foot.samples import Sample, Samples

# The network learns each forecast in these units. A larger one makes that forecast matter less.
UNITS = np.array([500, 4, 4, 4, 16, 6, 20, 4], np.float32)
TAKE_WEIGHT, FORK_WEIGHT = 2.0, 8.0  # in the loss, beside 1 for each forecast
FORK_ERROR_LIMIT = 2.0  # in the margin's units

Indexes = Annotated[Any, numba.int64[::1]]
Weights = Annotated[Any, numba.float32[::1]]


@compiled(fastmath=True)
def _add_to(table: Any, row: int, scale: float, vector: Vector) -> None:
    store(table, row, add_scaled(load(table, row), scale, vector))


@compiled(fastmath=True)
def _backpropagate(gradient: Network, rows: Any, count: int, preactivations: Vector, errors: Vector) -> None:
    change = multiply(errors, minimum(maximum(preactivations, 0), 1))
    for index in range(count):
        _add_to(gradient.rows, rows[index], 1.0, change)


@compiled(fastmath=True, eager=True)
def _add_take_gradient(network: Network, gradient: Network, sample: Sample) -> None:
    """Of the cross-entropy."""
    sums, weights = sum_rows(network, sample.take_rows, TAKE_ROWS), load(network.take_output, 0)
    error = TAKE_WEIGHT * (1 / (1 + np.exp(-dot(weights, activate(sums)))) - sample.taken)
    _add_to(gradient.take_output, 0, error, activate(sums))
    _backpropagate(gradient, sample.take_rows, TAKE_ROWS, sums, multiply(weights, error))


@compiled(fastmath=True)
def _margin_weights(network: Network, sample: Sample) -> Vector:
    return add_scaled(load(network.outputs, IF_LEFT), sample.take_chance, load(network.outputs, IF_TAKEN))


@compiled(fastmath=True)
def _add_margin_gradient(
    network: Network, gradient: Network, sample: Sample, units: Vector, error: float
) -> Vector:
    """Returns the error at each hidden unit."""
    _add_to(gradient.outputs, IF_LEFT, error, units)
    _add_to(gradient.outputs, IF_TAKEN, error * sample.take_chance, units)
    return multiply(_margin_weights(network, sample), error)


@compiled(fastmath=True, eager=True)
def add_gradient(network: Network, gradient: Network, samples: Samples, indexes: Indexes) -> None:
    """Of the squared errors of the forecasts, and of the difference that a fork makes to the margin.

    A turn and its fork share most of their luck, so their difference teaches more than either does."""
    for number in indexes:
        sample = samples[number]
        sums = sum_rows(network, sample.rows, sample.row_count)
        units, fork_error = activate(sums), 0.0
        if sample.forked:
            fork = samples[number + 1]
            fork_sums = sum_rows(network, fork.rows, fork.row_count)
            fork_units = activate(fork_sums)
            fork_error = dot(_margin_weights(network, sample), units)
            fork_error -= dot(_margin_weights(network, fork), fork_units)
            fork_error -= (sample.next_margin - fork.next_margin) / UNITS[MARGIN]
            fork_error = FORK_WEIGHT * min(max(fork_error, -FORK_ERROR_LIMIT), FORK_ERROR_LIMIT)
            errors = _add_margin_gradient(network, gradient, fork, fork_units, -fork_error)
            _backpropagate(gradient, fork.rows, fork.row_count, fork_sums, errors)
            if fork.take_chance:
                _add_take_gradient(network, gradient, fork)
        errors = _add_margin_gradient(network, gradient, sample, units, fork_error)
        for index in range(FORECASTS):
            error = -sample.targets[index] / UNITS[index]
            for row in range(2 * index, 2 * index + 1 + sample.taken):
                error += dot(load(network.outputs, row), units)
            for row in range(2 * index, 2 * index + 1 + sample.taken):
                _add_to(gradient.outputs, row, error, units)
                errors = add_scaled(errors, error, load(network.outputs, row))
        _backpropagate(gradient, sample.rows, sample.row_count, sums, errors)
        if sample.take_chance:
            _add_take_gradient(network, gradient, sample)


@compiled(fastmath=True, eager=True)
def adam(
    weights: Weights, gradient: Weights, mean: Weights, square: Weights, rate: float, decay: float
) -> None:
    step, kept = np.float32(rate), np.float32(1 - decay * rate)
    for index in range(len(weights)):
        slope, gradient[index] = gradient[index] + np.float32(1e-12), 0  # keeps clear of slow denormals
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.002) * (slope * slope - square[index])
        # The large epsilon keeps a rarely seen row from taking a huge step.
        size = np.sqrt(square[index]) + np.float32(0.5)
        weights[index] = kept * weights[index] - step * mean[index] / size


@compiled(fastmath=True, eager=True)
def add_linked_rows(target: Network, source: Network, targets: Indexes, sources: Indexes) -> None:
    for link in range(len(targets)):
        _add_to(target.rows, targets[link], 1.0, load(source.rows, sources[link]))


def shared_rows() -> tuple[Indexes, Indexes]:
    """Feature factorization: links from rows to extra ones, shared by each input and pair of inputs.

    A rare combination then starts from what is known of its parts. The saved network keeps only the sums.
    """
    numbers: dict[object, int] = {}
    rows = ((table, inputs) for table, shape in enumerate(FEATURE_SHAPES) for inputs in np.ndindex(shape))
    links = [
        (row, numbers.setdefault((table, some), len(numbers)))
        for row, (table, inputs) in enumerate(rows)
        for size in range(min(3, len(inputs)))
        for some in combinations(enumerate(inputs), size)
        if size
    ]
    own, shared = np.array(links).T.copy()
    return own, shared


class Learner:
    def __init__(self, rng: np.random.Generator) -> None:
        self._links = shared_rows()
        # For the network's own weights and for the shared rows: values, gradients and Adam's two averages.
        # The shared rows are fewer, and lie at the start of arrays of the network's size.
        self._own, self._shared = aligned_zeros(8, NETWORK).view(np.float32).reshape(2, 4, -1)
        self._shared_size = (self._links[1].max() + 1) * WIDTH
        self._own[3] = self._shared[3] = 100
        self._own[0] = rng.normal(0.003, 0.005, self._own.shape[1])
        self._shared[0] = rng.normal(0, 0.007, self._shared.shape[1])
        as_network(self._own[0])["outputs"][:, IF_LEFT] = rng.normal(0, 0.15, (FORECASTS, WIDTH))
        as_network(self._own[0])["take_output"] = rng.normal(0, 0.5, WIDTH)

    def start_from(self, weights: Arrays) -> None:
        """They may have fewer rows or hidden units. The rest begin with no say in the outputs."""
        own, self._shared[0] = as_network(self._own[0]), 0
        own["outputs"] = own["take_output"] = own["rows"][len(weights["rows"]) :] = 0
        own["rows"] *= 3
        for name in NETWORK.names or ():
            own[name][tuple(map(slice, weights[name].shape))] = weights[name]
        own["outputs"] /= UNITS[:, None, None]

    def weights(self) -> Weights:
        weights = _copy(self._own[0])
        add_linked_rows(as_network(weights), as_network(self._shared[0]), *self._links)
        return weights

    def learn(self, samples: Samples, indexes: Indexes, rate: float) -> None:
        add_gradient(as_network(self.weights()), as_network(self._own[1]), samples, indexes)
        add_linked_rows(as_network(self._shared[1]), as_network(self._own[1]), *self._links[::-1])
        adam(*self._own, rate, 0.05)
        adam(*self._shared[:, : self._shared_size], rate, 0.02)


def _copy(weights: Floats32) -> Floats32:
    copy = aligned_zeros(len(weights), np.float32)
    copy[:] = weights
    return copy


def as_network(weights: Floats32) -> Network:
    return weights.view(NETWORK).view(np.recarray)[0]


def in_points(weights: Floats32) -> Network:
    network = as_network(_copy(weights))
    network["outputs"] *= UNITS[:, None, None]
    return network
