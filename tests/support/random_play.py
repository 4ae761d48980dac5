"""A player who makes any legal move at all, knowing only what its seat may see."""

from random import Random

from gamenight.engine.state import Chance, Step
from tests.support.games import SUPPORT


def random_move(game, view, random):
    """A legal move for the seat on turn, as a player sends it."""
    return SUPPORT[game.key].random_move(view, random)


def random_game(rules, players, seed, first=0):
    """One game, step by step."""
    random = Random(seed)
    chance, state = Chance(random), rules.start(players, first)
    while not state.finished:
        move = state.chance_move(chance) or state.resolve(
            random_move(rules.game, state.view(state.turn), random), chance
        )
        step = Step(state, move, state.after(move))
        yield step
        state = step.after
