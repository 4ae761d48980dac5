"""Rule sets that between them move every option away from its preset."""

from gamenight.engine.registry import GAMES
from tests.support.games import SUPPORT


def _playable(game, changes):
    playable = getattr(SUPPORT[game], "playable", None)
    return playable(changes) if playable else changes


# Each is a game and one option changed, with any other that it needs.
SINGLE_CHANGES = [
    (game, _playable(game, {name: value}))
    for game in GAMES
    for name, values in SUPPORT[game].SWEEP.items()
    for value in values
]


def short_rules(game, changes):
    return GAMES[game].rules(SUPPORT[game].SWEEP_BASE | changes)


def mixed_changes(game, random):
    """About half of a game's options changed at once."""
    sweep = SUPPORT[game].SWEEP
    return _playable(game, {name: random.choice(sweep[name]) for name in sweep if random.random() < 0.5})
