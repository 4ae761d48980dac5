"""Every game, found by its folder under `games`. Its bots, rulebook and lesson load on first use."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any, cast

from gamenight.engine.bots import Bots
from gamenight.engine.errors import NotFound
from gamenight.engine.game import Game, Rules
from gamenight.engine.lesson import Lesson
from gamenight.engine.rulebook import GameRulebook
from gamenight.engine.words import listing, quoted

_PACKAGE = "gamenight.games"


def _find_games() -> list[Game]:
    folders = iter_modules(import_module(_PACKAGE).__path__)
    games = [import_module(f"{_PACKAGE}.{folder.name}").GAME for folder in folders]
    return sorted(games, key=lambda game: game.place)


GAMES: dict[str, Game] = {game.key: game for game in _find_games()}


def game_named(key: str) -> Game:
    game = GAMES.get("-".join(key.lower().replace("_", " ").split()))
    if game is None:
        raise NotFound(f"There is no game called {quoted(key)}. The games are {listing(GAMES)}.")
    return game


def bots_for(game: Game) -> Bots[Any, Any]:
    bots = import_module(f"{_PACKAGE}.{game.folder}.bots").BOTS
    if not isinstance(bots, Bots) or bots.state is not game.state:
        raise TypeError(f"{_PACKAGE}.{game.folder}.bots.BOTS is not a Bots for {game.title}.")
    return bots


def rulebook_for(game: Game) -> GameRulebook:
    return cast(GameRulebook, import_module(f"{_PACKAGE}.{game.folder}.rulebook").RULEBOOK)


def lesson_for(game: Game) -> Lesson:
    return cast(Lesson, import_module(f"{_PACKAGE}.{game.folder}.lesson").LESSON)


def rule_warnings(rules: Rules) -> list[str]:
    """Why these rules, though valid, would make a poor game."""
    warn = bots_for(rules.game).rule_warnings
    return warn(rules.options) if warn else []
