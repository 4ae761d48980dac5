"""The bot pool's jobs that run in other processes. It imports nothing of the server."""

from collections.abc import Container
from dataclasses import replace
from random import Random

from gamenight.bots.moments import to_show
from gamenight.engine.bots import Cache, Review
from gamenight.engine.record import Record, steps
from gamenight.engine.registry import GAMES, bots_for
from gamenight.engine.state import Chance

MOST_CHANCES = 1_000  # more points than a chart has room for


def load(game: str, cache: Cache) -> None:
    """Load a game's kernels, and make one move, since the first is always the slowest."""
    rules, bots = GAMES[game].rules(), bots_for(GAMES[game])
    bots.prepare(rules.options, rules.game.usual_players, cache)
    state = rules.start(rules.game.usual_players, 0)
    if deal := state.chance_move(Chance(Random(0))):
        state = state.after(deal)
    bots.advise(state.view(state.turn), "expert", 0, cache)


def review(record: Record, cache: Cache, left_out: Container[int] = ()) -> Review:
    """The server keeps the answer, so it has only the moments to show, and a long game's chances are thinned.

    `left_out` has the indexes of moves that are not to be shown.
    """
    whole = bots_for(GAMES[record.game]).review(steps(record), cache)
    stride = len(whole.chances) // MOST_CHANCES + 1
    return replace(
        whole,
        moments=to_show(whole.moments, left_out),
        chances=whole.chances[:-1:stride] + whole.chances[-1:],
    )
