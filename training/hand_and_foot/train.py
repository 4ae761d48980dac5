"""Train the Hand and Foot expert's value network by TD(λ) self-play, from random weights.

python -m training.hand_and_foot.train
"""

import argparse
import time
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

from gamenight.bots.common.arrays import Floats32, new_struct
from gamenight.bots.common.compiler import compiled
from gamenight.bots.common.weights import save_weights
from gamenight.bots.hand_and_foot.kernel import features
from gamenight.bots.hand_and_foot.kernel.features import FEATURE_SHAPES
from gamenight.bots.hand_and_foot.kernel.network import (
    FORECASTS,
    MARGIN,
    NETWORK,
    TRAINED_POINT_VALUES,
    WEIGHTS,
    WIDTH,
    Network,
)
from gamenight.bots.hand_and_foot.kernel.position import empty_position
from gamenight.bots.hand_and_foot.kernel.turn import TURN_STATE
from gamenight.games.hand_and_foot.options import HandAndFootOptions
from training.hand_and_foot import simulator
from training.hand_and_foot.self_play import (
    LEARNER,
    ROUND_SETUP,
    SAMPLE,
    SELF_PLAY_STATE,
    Samples,
    play_rounds,
    seed_rng,
)

# The network learns each forecast in these units. A larger one makes that forecast matter less.
UNITS = np.array([500, 4, 4, 4, 16, 6, 20], np.float32)
ROUNDS_A_STEP = 500
REPLAY_STEPS = 12
REPLAYS = 3
BATCH = 1_024
LEARNING_RATE = 6e-4
SWITCHES = ("take_with_wild", "take_onto_meld", "add_to_books", "reshuffle", "six_as_pairs")
HABITS = {
    simulator.KEEPS_PAIRS: 0.25,
    simulator.DISCARDS_SAFELY: 0.25,
    simulator.WILDS_ON_MELDS_FIRST: 0.5,
    simulator.SPARES_NOTHING: 0.2,
}

Indexes = Annotated[Any, numba.int64[::1]]
Weights = Annotated[Any, numba.float32[::1]]


@compiled(fastmath=True, eager=True)
def add_gradient(network: Network, gradient: Network, samples: Samples, indexes: Indexes) -> float:
    """Of the squared error on these samples. Returns that of the margin."""
    loss, accumulator, back = 0.0, np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    active, slopes = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    for sample_index in indexes:
        sample = samples[sample_index]
        for unit in range(WIDTH):
            accumulator[unit] = back[unit] = 0
        for index in range(sample.row_count):
            row = sample.rows[index]
            for unit in range(WIDTH):
                accumulator[unit] += network.rows[row, unit]
        for unit in range(WIDTH):
            slopes[unit] = min(max(accumulator[unit], np.float32(0)), np.float32(1))
            active[unit] = slopes[unit] * (accumulator[unit] - np.float32(0.5) * slopes[unit])
        for index in range(FORECASTS):
            error = -sample.to_come[index] / UNITS[index]
            for unit in range(WIDTH):
                error += network.outputs[index, unit] * active[unit]
            loss += error * error * (index == MARGIN)
            for unit in range(WIDTH):
                gradient.outputs[index, unit] += error * active[unit]
                back[unit] += error * network.outputs[index, unit] * slopes[unit]
        for index in range(sample.row_count):
            row = sample.rows[index]
            for unit in range(WIDTH):
                gradient.rows[row, unit] += back[unit]
    return loss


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
        weights[index] = kept * weights[index] - step * mean[index] / (
            np.sqrt(square[index]) + np.float32(0.5)
        )


@compiled(fastmath=True, eager=True)
def add_rows(target: Weights, source: Weights, targets: Indexes, sources: Indexes) -> None:
    for link in range(len(targets)):
        into, out_of = target[targets[link] * WIDTH :], source[sources[link] * WIDTH :]
        for unit in range(WIDTH):
            into[unit] += out_of[unit]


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
        self._own = np.zeros((4, NETWORK.itemsize // 4), np.float32)
        self._shared = np.zeros((4, (self._links[1].max() + 1) * WIDTH), np.float32)
        self._own[3] = self._shared[3] = 100
        self._own[0] = rng.normal(0.003, 0.005, self._own.shape[1])
        self._shared[0] = rng.normal(0, 0.007, self._shared.shape[1])
        as_network(self._own[0])["outputs"] = rng.normal(0, 0.15, (FORECASTS, WIDTH))

    def weights(self) -> Weights:
        weights = self._own[0].copy()
        add_rows(weights, self._shared[0], *self._links)
        return weights

    def learn(self, samples: Samples, indexes: Indexes, rate: float) -> float:
        loss = add_gradient(as_network(self.weights()), as_network(self._own[1]), samples, indexes)
        add_rows(self._shared[1], self._own[1], *self._links[::-1])
        adam(*self._own, rate, 0.05)
        adam(*self._shared, rate, 0.02)
        return loss


def house_rules(rng: Random) -> HandAndFootOptions:
    changes: dict[str, Any] = {name: rng.random() < 0.3 for name in SWITCHES}
    rare = {
        "pile_taken": "top_seven",
        "in_their_foot": "table",
        "hand_size": rng.randint(5, 15),
        "foot_size": rng.randint(5, 15),
        "clean_books": rng.randint(0, 3),
        "dirty_books": rng.randint(0, 4),
        "decks": rng.randint(5, 8),
        "minimums": (rng.randrange(0, 200, 10),),
    }
    return HandAndFootOptions(
        **changes, **{name: value for name, value in rare.items() if rng.random() < 0.2}
    )


def setups(count: int, rng: Random, baseline: bool = False) -> NDArray[Any]:
    """Mostly the family's own table. Opponents, and now and then a partner, may be greedy players."""
    tables = np.zeros(count, ROUND_SETUP)
    for setup in tables:
        usual = baseline or rng.random() < 0.65
        players = 4 if usual else rng.randint(2, 6)
        options = HandAndFootOptions() if usual or rng.random() < 0.3 else house_rules(rng)
        setup["table"]["position"] = empty_position(options, players, rng.choice(options.minimums))
        setup["table"]["position"]["seat"] = rng.randrange(players)
        setup["hand_size"], setup["habits"] = options.hand_size, LEARNER
        if baseline or rng.random() < 0.6:
            habits = (
                0 if baseline else sum(habit for habit, chance in HABITS.items() if rng.random() < chance)
            )
            alone = not baseline and rng.random() < 0.15
            for seat in range(1, players):
                if alone or seat % len(options.sides(players)):
                    setup["habits"][seat] = habits
    return tables


def as_network(weights: Floats32) -> Network:
    return weights.view(NETWORK).view(np.recarray)[0]


def in_points(weights: Floats32) -> Network:
    network = as_network(weights.copy())
    network["outputs"] *= UNITS[:, None]
    return network


def play(
    network: Network,
    tables: NDArray[Any],
    samples: NDArray[Any],
    exploration: float = 0,
    td_lambda: float = 1,
) -> tuple[int, float]:
    """The samples made, and seat 0's mean margin."""
    turn, state, margins = new_struct(TURN_STATE), new_struct(SELF_PLAY_STATE), np.full(len(tables), np.nan)
    turn["outputs"], turn["point_values"] = network["outputs"][MARGIN], TRAINED_POINT_VALUES
    state["exploration"], state["td_lambda"] = exploration, td_lambda
    play_rounds(tables, np.zeros(2, simulator.SIMULATED_ROUND), network, turn, samples, state, margins)
    return int(state["used"]), float(np.nanmean(margins))


def train(steps: int, seed: int, out: Path) -> None:
    rng, numpy_rng = Random(seed), np.random.default_rng(seed)
    seed_rng(seed)
    learner = Learner(numpy_rng)
    averaged = learner.weights()  # a running mean of the weights, which is steadier than they are
    tables, baseline = setups(8_000, rng), setups(2_000, rng, baseline=True)
    room = ROUNDS_A_STEP * 100
    replay_buffer, spare = np.zeros(REPLAY_STEPS * room, SAMPLE), np.zeros(len(baseline) * 100, SAMPLE)
    filled = [np.arange(0)] * REPLAY_STEPS
    for step in range(steps):
        progress, slot = step / steps, step % REPLAY_STEPS
        some = tables[numpy_rng.integers(len(tables), size=ROUNDS_A_STEP)]
        exploration, td_lambda = 0.1 - 0.06 * progress, max(0.3, 0.7 - step / 150)
        used, _ = play(in_points(averaged), some, replay_buffer[slot * room :][:room], exploration, td_lambda)
        filled[slot] = slot * room + np.arange(used)
        batches = numpy_rng.choice(np.concatenate(filled), (REPLAYS * used // BATCH, BATCH))
        loss = sum(
            learner.learn(replay_buffer, indexes, LEARNING_RATE * (1.03 - progress) ** 2)
            for indexes in batches
        )
        averaged += max(10 / (step + 10), 0.03) * (learner.weights() - averaged)
        if (step + 1) % max(1, steps // 10) == 0:
            network = in_points(averaged)
            _, margin = play(network, baseline, spare)
            error = UNITS[MARGIN] * (loss / batches.size) ** 0.5
            done = f"{(step + 1) * ROUNDS_A_STEP:>9,} rounds, {time.process_time():5.0f} s"
            print(f"{done}: error {error:.0f}, {margin:+,.0f} a round over greedy", flush=True)
            save_weights(
                out, features, {"rows": network["rows"].astype(np.float16), "outputs": network["outputs"]}
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    train(arguments.rounds // ROUNDS_A_STEP, arguments.seed, arguments.out)
