from importlib import import_module
from random import Random

import numpy as np
import pytest

from gamenight.games.hand_and_foot.bots.kernel.network import load_network


@pytest.mark.full
def test_a_short_training_from_random_weights_closes_in_on_the_release(tmp_path, capsys):
    import_module("training.hand_and_foot.train").train(steps=24, seed=0, out=tmp_path / "weights.npz")
    first, *_, last = (line.split(": ")[-1].split()[0] for line in capsys.readouterr().out.splitlines())
    assert int(last.replace(",", "")) > int(first.replace(",", "")) + 500
    assert (tmp_path / "weights.npz").exists()


@pytest.mark.full
@pytest.mark.parametrize("release", ["FIRST", "SECOND"])
def test_a_release_in_the_league_plays_as_an_expert(release):
    train, seats = (import_module(f"training.hand_and_foot.{name}") for name in ("train", "self_play"))
    tables = train.setups(200, Random(0), (seats.GREEDY, seats.GREEDY))
    tables["seats"][:, ::2] = getattr(seats, release)
    _, lead = train.play(load_network(), tables, np.zeros(10_000, train.SAMPLE), 0, 1, 0)
    assert lead > 1_500
