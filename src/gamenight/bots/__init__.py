"""A seat's view in, a move out. Each game's bots live in the folder named after it."""

from importlib import import_module
from typing import cast

from gamenight.bots.advice import Bots
from gamenight.games.game import Game


def bots_for(game: Game) -> Bots:
    return cast(Bots, import_module(f"{__name__}.{game.folder}"))
