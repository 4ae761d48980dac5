from types import SimpleNamespace

import numpy as np
import pytest

from gamenight.bots.weights import StaleWeights, load_weights, save_weights

FEATURES = '"""Inputs."""\nimport math\n\ndef inputs(cards):\n    return (min(cards, 9), math.log(cards))\n'
SHAPES = {"first": (2, 3)}


@pytest.fixture
def trained(tmp_path):
    source = tmp_path / "features.py"
    source.write_text(FEATURES)
    features = SimpleNamespace(__name__="features", __file__=source)
    save_weights(tmp_path / "weights.npz", features, {"first": np.arange(6).reshape(2, 3)})
    return tmp_path / "weights.npz", features


@pytest.mark.parametrize(
    "edit", [("Inputs.", "The inputs."), ("import math", "import math, os"), ("9), ", "9),  # capped\n ")]
)
def test_weights_load_after_an_edit_that_changes_no_input(trained, edit):
    path, features = trained
    features.__file__.write_text(FEATURES.replace(*edit))
    assert load_weights(path, features, SHAPES)["first"].tolist() == [[0, 1, 2], [3, 4, 5]]


@pytest.mark.parametrize("edit", [("9", "8"), ("min", "max"), ("math.log(cards)", "-math.log(cards)")])
def test_weights_are_refused_once_an_input_changes(trained, edit):
    path, features = trained
    features.__file__.write_text(FEATURES.replace(*edit))
    with pytest.raises(StaleWeights, match="was not trained for features as it is now"):
        load_weights(path, features, SHAPES)


@pytest.mark.parametrize("shapes", [{"first": (2, 2, 3)}, SHAPES | {"second": (3,)}])
def test_weights_are_refused_by_a_network_of_another_shape(trained, shapes):
    with pytest.raises(StaleWeights, match="the network needs"):
        load_weights(*trained, shapes)


def test_weights_with_no_checksum_are_refused(trained):
    path, features = trained
    np.savez(path, first=np.zeros((2, 3)))
    with pytest.raises(StaleWeights):
        load_weights(path, features, SHAPES)
