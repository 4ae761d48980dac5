"""Train the Hand and Foot expert's value network by TD(λ) self-play.

python -m training.hand_and_foot.train
"""

import argparse
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.arrays import new_struct
from gamenight.bots.weights import save_weights
from gamenight.games.hand_and_foot.bots.kernel import features
from gamenight.games.hand_and_foot.bots.kernel.network import (
    MARGIN,
    NETWORK,
    TRAINED_POINT_VALUES,
    WEIGHTS,
    Network,
)
from gamenight.games.hand_and_foot.bots.kernel.position import empty_position
from gamenight.games.hand_and_foot.bots.kernel.simulator import MAX_CARDS, SIMULATED_ROUND, round_seen
from gamenight.games.hand_and_foot.bots.kernel.turn_state import TURN_STATE
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from training.hand_and_foot import self_play
from training.hand_and_foot.learner import Learner, in_points
from training.hand_and_foot.released import FIRST_ROOM, SECOND_ROOM
from training.hand_and_foot.samples import SAMPLE
from training.hand_and_foot.self_play import LEAGUE, LEARNER, ROUND_SETUP, SECOND, SELF_PLAY_STATE

ROUNDS_A_STEP = 500
PLAYERS = 4  # threads
SAMPLES_A_ROUND = 150  # room for
REPLAY_STEPS = 12
REPLAYS = 3
TD_LAMBDA = 0.3
HOUSE_SHARE, VARIANT_SHARE = 0.55, 0.25  # of the rounds; the rest are at any table, with any house rules
BATCH = 2_048
LEARNING_RATE, CONTINUING_RATE = 8e-4, 3e-4
SWITCHES = ("take_with_wild", "take_onto_meld", "add_to_books", "reshuffle", "six_as_pairs")


def variant(rng: Random) -> dict[str, Any]:
    """One or two of the rules that have features of their own."""
    wild_book = rng.choice(features.TRAINED_BONUSES) or 100
    rules = [
        {"draw": rng.choice([1, 1, 1, 3, 3, 4, 5])},
        {"wild_book": wild_book, "wild_books": rng.choice([0, 0, 1, 1, 2])},
        {"sevens_book": HandAndFootOptions().clean_bonus + rng.choice(features.TRAINED_BONUSES[1:])},
    ]
    first, second = rng.sample(rules, 2)
    return first | second if rng.random() < 0.3 else first


def house_rules(rng: Random) -> dict[str, Any]:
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
    changes |= {name: value for name, value in rare.items() if rng.random() < 0.2}
    changes |= variant(rng) if rng.random() < 0.3 else {}
    return changes | {"reshuffle": False} if changes.get("draw") == 1 else changes  # which could be endless


def setups(count: int, rng: Random, lineup: tuple[int, int] | None = None) -> NDArray[Any]:
    """Mostly the family's own table. `lineup` fixes seat 0's partner and its opponents, at that table."""
    tables = np.zeros(count, ROUND_SETUP)
    for setup in tables:
        players, changes, roll = 4, {}, 0 if lineup else rng.random()
        if roll > HOUSE_SHARE + VARIANT_SHARE:
            players, changes = rng.randint(2, 6), house_rules(rng) if rng.random() < 0.7 else {}
        elif roll > HOUSE_SHARE:
            changes = variant(rng)
        options = HandAndFootOptions(**changes)
        position = empty_position(options, players, rng.choice(options.minimums))
        position["seat"], position["stock"] = rng.randrange(players), MAX_CARDS
        position["hand_sizes"][:players] = options.hand_size
        setup["table"] = round_seen(position)
        partners, opponents = lineup or rng.choices([*LEAGUE], [*LEAGUE.values()])[0]
        if options.wild_book or options.sevens_book:  # which only the learner plays for here
            partners = opponents = LEARNER
        for seat in range(1, players):
            setup["seats"][seat] = opponents if seat % len(options.sides(players)) else partners
    return tables


def play(
    network: Network,
    tables: NDArray[Any],
    samples: NDArray[Any],
    seed: int,
    td_lambda: float,
    exploration: float,
) -> tuple[int, float]:
    """The samples made, and seat 0's mean margin."""
    turn, state, margins = new_struct(TURN_STATE), new_struct(SELF_PLAY_STATE), np.full(len(tables), np.nan)
    turn["outputs"], turn["point_values"] = network["outputs"][MARGIN], TRAINED_POINT_VALUES
    state["first"], state["second"] = FIRST_ROOM, SECOND_ROOM
    state["seed"], state["td_lambda"], state["exploration"] = seed, td_lambda, exploration
    self_play.play_rounds(tables, np.zeros(4, SIMULATED_ROUND), network, turn, samples, state, margins)
    return int(state["used"]), float(np.nanmean(margins))


def train(steps: int, seed: int, out: Path, start: Path | None = None) -> None:
    """In each step, threads play new rounds while the network learns from those of earlier steps."""
    rng, numpy_rng = Random(seed), np.random.default_rng(seed)
    learner, rate = Learner(numpy_rng), CONTINUING_RATE if start else LEARNING_RATE
    if start:
        learner.start_from(np.load(start))
    averaged = learner.weights()  # a running mean of the weights, which is steadier than they are
    tables, baseline = setups(8_000, rng), setups(2_000, rng, (LEARNER, SECOND))
    slots = np.zeros((REPLAY_STEPS + 1, PLAYERS, SAMPLES_A_ROUND * ROUNDS_A_STEP // PLAYERS), SAMPLE)
    samples, numbers = slots.reshape(-1), np.arange(slots.size).reshape(slots.shape)
    spare = np.zeros(len(baseline) * SAMPLES_A_ROUND, SAMPLE)
    usable = deque[NDArray[np.int64]](maxlen=REPLAY_STEPS)  # for each step, the numbers of its samples
    with ThreadPoolExecutor(PLAYERS) as players:
        for step in range(steps):
            progress, slot, network = step / steps, step % len(slots), in_points(averaged)
            td_lambda = TD_LAMBDA if start else max(TD_LAMBDA, 0.7 - step / 150)
            shares = tables[numpy_rng.integers(len(tables), size=(PLAYERS, ROUNDS_A_STEP // PLAYERS))]
            seeds, exploration = numpy_rng.integers(2**31, size=PLAYERS), 0.1 - 0.06 * progress
            jobs = zip(shares, slots[slot], seeds, strict=True)
            playing = [players.submit(play, network, *job, td_lambda, exploration) for job in jobs]
            if usable:
                size = (REPLAYS * len(usable[-1]) // BATCH, BATCH)
                for indexes in numpy_rng.choice(np.concatenate(usable), size):
                    learner.learn(samples, indexes, rate * (1.03 - progress) ** 2)
                averaged += max(10 / (step + 10), 0.03) * (learner.weights() - averaged)
            made = np.concatenate([numbers[slot, n, : job.result()[0]] for n, job in enumerate(playing)])
            usable.append(made[~samples["is_fork"][made]])
            if (step + 1) % max(1, steps // 10) == 0 or step + 1 == steps:
                network = in_points(averaged)
                _, margin = play(network, baseline, spare, seed, 1, 0)
                done = f"{(step + 1) * ROUNDS_A_STEP:>9,} rounds, {time.process_time():5.0f} s"
                print(f"{done}: {margin:+,.0f} a round over the release", flush=True)
                arrays = {name: network[name] for name in NETWORK.names or ()}
                save_weights(out, features, arrays | {"rows": network["rows"].astype(np.float16)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--start", type=Path, help="weights to go on from, in place of random ones")
    arguments = parser.parse_args()
    train(arguments.rounds // ROUNDS_A_STEP, arguments.seed, arguments.out, arguments.start)
