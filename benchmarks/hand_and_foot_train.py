"""Trains the Hand and Foot expert's network from nothing, by self-play.

python -m benchmarks.hand_and_foot_train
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

from benchmarks import hand_and_foot_simulator as simulator
from benchmarks.hand_and_foot_self_play import (
    LEARNER,
    LOG,
    SAMPLE,
    SETUP,
    Samples,
    play_rounds,
    seed_dice,
)
from gamenight.bots.hand_and_foot.kernel.compiler import blank, kernel
from gamenight.bots.hand_and_foot.kernel.features import TABLES
from gamenight.bots.hand_and_foot.kernel.network import (
    FORECASTS,
    MARGIN,
    NETWORK,
    TRAINED_PRICES,
    WEIGHTS,
    WIDTH,
    Network,
)
from gamenight.bots.hand_and_foot.kernel.position import empty_table
from gamenight.bots.hand_and_foot.kernel.turn import TURN
from gamenight.games.hand_and_foot.options import HandAndFootOptions

# The network learns each forecast in these units. A larger one makes that forecast matter less.
UNITS = np.array([500, 4, 4, 4, 16, 6, 20], np.float32)
ROUNDS_A_STEP = 500
REMEMBERED_STEPS = 12
REPLAYS = 3
BATCH = 1_024
RATE = 6e-4
SWITCHES = ("take_with_wild", "take_onto_meld", "add_to_books", "reshuffle", "six_as_pairs")
HABITS = {
    simulator.KEEPS_PAIRS: 0.25,
    simulator.THROWS_SAFE: 0.25,
    simulator.WILDS_ON_MELDS_FIRST: 0.5,
    simulator.SPARES_NOTHING: 0.2,
}

Picks = Annotated[Any, numba.int64[::1]]
Weights = Annotated[Any, numba.float32[::1]]


@kernel
def add_gradient(network: Network, gradient: Network, samples: Samples, picks: Picks) -> float:
    """Of the squared error on these samples. Returns that of the margin."""
    loss, layer, back = 0.0, np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    active, slopes = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    for pick in picks:
        sample = samples[pick]
        for unit in range(WIDTH):
            layer[unit] = back[unit] = 0
        for index in range(sample.row_count):
            row = sample.rows[index]
            for unit in range(WIDTH):
                layer[unit] += network.rows[row, unit]
        for unit in range(WIDTH):
            slopes[unit] = min(max(layer[unit], np.float32(0)), np.float32(1))
            active[unit] = slopes[unit] * (layer[unit] - np.float32(0.5) * slopes[unit])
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


@kernel
def adam(
    weights: Weights, gradient: Weights, mean: Weights, square: Weights, rate: float, decay: float
) -> None:
    step, kept = np.float32(rate), np.float32(1 - decay * rate)
    for index in range(len(weights)):
        slope, gradient[index] = gradient[index] + np.float32(1e-12), 0  # keeps clear of slow denormals
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.002) * (slope * slope - square[index])
        # The large constant keeps a rare row from leaping at each sight of it.
        weights[index] = kept * weights[index] - step * mean[index] / (
            np.sqrt(square[index]) + np.float32(0.5)
        )


@kernel
def add_rows(target: Weights, source: Weights, targets: Picks, sources: Picks) -> None:
    for link in range(len(targets)):
        into, out_of = target[targets[link] * WIDTH :], source[sources[link] * WIDTH :]
        for unit in range(WIDTH):
            into[unit] += out_of[unit]


def shared_rows() -> tuple[Picks, Picks]:
    """Links from rows to the extra ones that they share in training: one for each fact and pair of facts.

    A rare mix of facts then starts from what is known of its parts. The network keeps only the sums."""
    numbers: dict[object, int] = {}
    rows = ((table, facts) for table, shape in enumerate(TABLES) for facts in np.ndindex(shape))
    links = [
        (row, numbers.setdefault((table, some), len(numbers)))
        for row, (table, facts) in enumerate(rows)
        for size in range(min(3, len(facts)))
        for some in combinations(enumerate(facts), size)
        if size
    ]
    own, shared = np.array(links).T.copy()
    return own, shared


class Learner:
    def __init__(self, dice: np.random.Generator) -> None:
        self._links = shared_rows()
        # For the network's own weights and for the shared rows: values, gradients and Adam's two averages.
        self._own = np.zeros((4, NETWORK.itemsize // 4), np.float32)
        self._shared = np.zeros((4, (self._links[1].max() + 1) * WIDTH), np.float32)
        self._own[3] = self._shared[3] = 100
        self._own[0] = dice.normal(0.003, 0.005, self._own.shape[1])
        self._shared[0] = dice.normal(0, 0.007, self._shared.shape[1])
        as_network(self._own[0])["outputs"] = dice.normal(0, 0.15, (FORECASTS, WIDTH))

    def weights(self) -> Weights:
        weights = self._own[0].copy()
        add_rows(weights, self._shared[0], *self._links)
        return weights

    def learn(self, samples: Samples, picks: Picks, rate: float) -> float:
        loss = add_gradient(as_network(self.weights()), as_network(self._own[1]), samples, picks)
        add_rows(self._shared[1], self._own[1], *self._links[::-1])
        adam(*self._own, rate, 0.05)
        adam(*self._shared, rate, 0.02)
        return loss


def house_rules(dice: Random) -> HandAndFootOptions:
    changes: dict[str, Any] = {name: dice.random() < 0.3 for name in SWITCHES}
    rare = {
        "pile_taken": "top_seven",
        "in_their_foot": "table",
        "hand_size": dice.randint(5, 15),
        "foot_size": dice.randint(5, 15),
        "clean_books": dice.randint(0, 3),
        "dirty_books": dice.randint(0, 4),
        "decks": dice.randint(5, 8),
        "minimums": (dice.randrange(0, 200, 10),),
    }
    return HandAndFootOptions(
        **changes, **{name: value for name, value in rare.items() if dice.random() < 0.2}
    )


def setups(count: int, dice: Random, yardstick: bool = False) -> NDArray[Any]:
    """Mostly the family's own table. Rivals, and now and then a partner, may play by rule of thumb."""
    tables = np.zeros(count, SETUP)
    for setup in tables:
        usual = yardstick or dice.random() < 0.65
        players = 4 if usual else dice.randint(2, 6)
        options = HandAndFootOptions() if usual or dice.random() < 0.3 else house_rules(dice)
        setup["table"]["position"] = empty_table(options, players, dice.choice(options.minimums))
        setup["table"]["position"]["seat"] = dice.randrange(players)
        setup["hand_size"], setup["habits"] = options.hand_size, LEARNER
        if yardstick or dice.random() < 0.6:
            habits = 0 if yardstick else sum(habit for habit, odds in HABITS.items() if dice.random() < odds)
            alone = not yardstick and dice.random() < 0.15
            for seat in range(1, players):
                if alone or seat % len(options.sides(players)):
                    setup["habits"][seat] = habits
    return tables


def as_network(weights: NDArray[np.float32]) -> Network:
    return weights.view(NETWORK).view(np.recarray)[0]


def in_points(weights: NDArray[np.float32]) -> Network:
    network = as_network(weights.copy())
    network["outputs"] *= UNITS[:, None]
    return network


def play(
    network: Network, tables: NDArray[Any], samples: NDArray[Any], exploring: float = 0, trace: float = 1
) -> tuple[int, float]:
    """The samples made, and seat 0's mean margin."""
    turn, log, margins = blank(TURN), blank(LOG), np.full(len(tables), np.nan)
    turn["outputs"], turn["prices"] = network["outputs"][MARGIN], TRAINED_PRICES
    log["exploring"], log["trace"] = exploring, trace
    play_rounds(tables, np.zeros(2, simulator.ROUND), network, turn, samples, log, margins)
    return int(log["used"]), float(np.nanmean(margins))


def train(steps: int, seed: int, out: Path) -> None:
    dice, picker = Random(seed), np.random.default_rng(seed)
    seed_dice(seed)
    learner = Learner(picker)
    smooth = learner.weights()  # a running mean of the weights, which is steadier than they are
    tables, yardstick = setups(8_000, dice), setups(2_000, dice, yardstick=True)
    room = ROUNDS_A_STEP * 100
    memory, spare = np.zeros(REMEMBERED_STEPS * room, SAMPLE), np.zeros(len(yardstick) * 100, SAMPLE)
    filled = [np.arange(0)] * REMEMBERED_STEPS
    for step in range(steps):
        progress, slot = step / steps, step % REMEMBERED_STEPS
        some = tables[picker.integers(len(tables), size=ROUNDS_A_STEP)]
        exploring, trace = 0.1 - 0.06 * progress, max(0.3, 0.7 - step / 150)
        used, _ = play(in_points(smooth), some, memory[slot * room :][:room], exploring, trace)
        filled[slot] = slot * room + np.arange(used)
        batches = picker.choice(np.concatenate(filled), (REPLAYS * used // BATCH, BATCH))
        loss = sum(learner.learn(memory, picks, RATE * (1.03 - progress) ** 2) for picks in batches)
        smooth += max(10 / (step + 10), 0.03) * (learner.weights() - smooth)
        if (step + 1) % max(1, steps // 10) == 0:
            network = in_points(smooth)
            _, margin = play(network, yardstick, spare)
            error = UNITS[MARGIN] * (loss / batches.size) ** 0.5
            done = f"{(step + 1) * ROUNDS_A_STEP:>9,} rounds, {time.process_time():5.0f} s"
            print(f"{done}: error {error:.0f}, {margin:+,.0f} a round over greedy", flush=True)
            np.savez_compressed(out, rows=network["rows"].astype(np.float16), outputs=network["outputs"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    asked = parser.parse_args()
    train(asked.rounds // ROUNDS_A_STEP, asked.seed, asked.out)
