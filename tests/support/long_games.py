"""Farkle games of any length."""

from gamenight.engine.record import Record
from gamenight.games.farkle.rules.options import FarkleOptions

FARKLE = "roll 2 2 3 3 4 6"
# The combinations are the whole numbers that may be 0, apart from the minimum.
NOTHING_SCORES = {
    name: 0
    for name, default in FarkleOptions().model_dump().items()
    if type(default) is int and name not in ("target", "minimum")
}
ONE_POINT = NOTHING_SCORES | {"one": 1, "minimum": 0}


def long_record(moves):
    """A finished game by house rules. Nearly every move is a farkle, which makes the most turns."""
    hot_dice = ["roll 1 1 1 1 1 1", "keep 1 1 1 1 1 1"]
    ending = [*hot_dice * 4, "roll 1 2 2 3 3 4", "keep 1", "bank", FARKLE]
    return Record(game="farkle", players=["Ann", "Ben"], moves=[FARKLE] * (moves - len(ending)) + ending)
