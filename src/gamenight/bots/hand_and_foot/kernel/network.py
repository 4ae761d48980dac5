"""The network that says how the rest of a round will go: one hidden layer over a sum of rows."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.hand_and_foot.kernel.compiler import blank, record
from gamenight.bots.hand_and_foot.kernel.features import ROWS
from gamenight.bots.hand_and_foot.kernel.position import RED_THREE, counted
from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.hand_and_foot.scoring import Tally, score_team

WEIGHTS = Path(__file__).with_name("weights.npz")
WIDTH = 64

# What the network foretells for the rest of the round: the team's, less the mean of its rivals'.
# The margin is at the family's scoring. The next five let any other scoring be priced from it.
MARGIN, CLEAN_BOOKS, DIRTY_BOOKS, GOING_OUT, DRAWS, FEET_CAUGHT, TURNS_EACH = range(7)
FORECASTS = TURNS_EACH + 1

NETWORK = record(rows=("f4", (ROWS, WIDTH)), outputs=("f4", (FORECASTS, WIDTH)))
Network = Annotated[Any, NETWORK]


@cache
def trained() -> Network:
    network = blank(NETWORK)
    with np.load(WEIGHTS) as stored:
        network["rows"], network["outputs"] = stored["rows"], stored["outputs"]
    return network


def prices(options: HandAndFootOptions, red_share: float) -> NDArray[np.float64]:
    """The points in one of each thing foretold, when this share of the unseen cards is red 3s."""

    def points(tally: Tally) -> int:
        return score_team(options, tally).points

    face_up, caught = points(Tally(red_threes=1)), points(Tally(red_threes_caught=1))
    worth = np.zeros(FORECASTS)
    worth[CLEAN_BOOKS], worth[DIRTY_BOOKS] = points(Tally(clean_books=1)), points(Tally(dirty_books=1))
    worth[GOING_OUT] = points(Tally(went_out=True))
    worth[DRAWS] = face_up * 2 * red_share / max(0.5, 1 - red_share)  # a red 3 is replaced
    worth[FEET_CAUGHT] = (caught - face_up) * options.foot_size * red_share
    return worth


_DECKS = counted(HandAndFootOptions().full_decks(4))
TRAINED_PRICES = prices(HandAndFootOptions(), _DECKS[RED_THREE] / _DECKS.sum())


def priced_outputs(network: Network, worth: NDArray[np.float64]) -> NDArray[np.float64]:
    """The output weights that give the margin at these prices."""
    outputs: NDArray[np.float64] = network["outputs"][MARGIN] + (worth - TRAINED_PRICES) @ network["outputs"]
    return outputs
