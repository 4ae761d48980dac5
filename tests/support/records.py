"""Playing moves as they are written in a record."""

import pytest

from gamenight.engine.errors import IllegalMove
from gamenight.engine.registry import GAMES


def start(game, players=2, first=0, **options):
    return GAMES[game].rules(options).start(players, first)


def play(state, moves):
    """The position after these moves, which are separated by semicolons."""
    game = next(game for game in GAMES.values() if game.state is type(state))
    for move in filter(str.strip, moves.split(";")):
        state = state.after(game.parse(move))
    return state


def refused(state, move):
    """The rule that a move breaks. Its refusal must leave the position as it was."""
    before = dict(vars(state))
    with pytest.raises(IllegalMove) as refusal:
        play(state, move)
    assert vars(state) == before
    assert refusal.value.reason.endswith(".")
    return refusal.value.rule
