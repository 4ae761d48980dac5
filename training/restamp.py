"""Mark a game's shipped weights as matching its `kernel/features.py`, after an edit that changed no input.

python -m training.restamp bid
"""

import argparse
from importlib import import_module

import numpy as np

from gamenight.bots.weights import save_weights

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["bid", "hand_and_foot"])
    kernel = f"gamenight.games.{parser.parse_args().game}.bots.kernel"
    path = import_module(f"{kernel}.network").WEIGHTS
    with np.load(path) as stored:
        arrays = dict(stored)
    save_weights(path, import_module(f"{kernel}.features"), arrays)
