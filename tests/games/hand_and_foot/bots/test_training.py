from importlib import import_module

import pytest


@pytest.mark.full
def test_a_short_training_from_random_weights_closes_in_on_the_release(tmp_path, capsys):
    import_module("training.hand_and_foot.train").train(steps=24, seed=0, out=tmp_path / "weights.npz")
    first, *_, last = (line.split(": ")[-1].split()[0] for line in capsys.readouterr().out.splitlines())
    assert int(last.replace(",", "")) > int(first.replace(",", "")) + 500
    assert (tmp_path / "weights.npz").exists()
