"""A seat's view in, a move out. Each game's bots live in the folder named after it."""

from importlib import import_module
from typing import Any

from gamenight.bots.contract import Bots
from gamenight.games.game import Game, Rules


def bots_for(game: Game) -> Bots[Any, Any]:
    """Imports the game's bots on first use."""
    bots = import_module(f"{__name__}.{game.folder}").BOTS
    if not isinstance(bots, Bots) or bots.state is not game.state:
        raise TypeError(f"{__name__}.{game.folder}.BOTS is not a Bots for {game.title}.")
    return bots


def rule_warnings(rules: Rules) -> list[str]:
    """Why these rules, though valid, would make a poor game."""
    warn = bots_for(rules.game).rule_warnings
    return warn(rules.options) if warn else []
