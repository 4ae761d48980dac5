"""Every game, found by its folder under `games`. Its bots, rulebook and lesson load on first use."""

import re
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, cast
from urllib.parse import unquote
from weakref import WeakValueDictionary

from gamenight.engine.bots import Bots
from gamenight.engine.errors import NotFound
from gamenight.engine.game import TITLE_MARK, Game, Rules
from gamenight.engine.lesson import Lesson
from gamenight.engine.names import tidy_name
from gamenight.engine.rulebook import GameRulebook
from gamenight.engine.words import listing, quoted

_PACKAGE = "gamenight.games"


def _find_games() -> list[Game]:
    folders = iter_modules(import_module(_PACKAGE).__path__)
    games = [import_module(f"{_PACKAGE}.{folder.name}").GAME for folder in folders]
    return sorted(games, key=lambda game: game.place)


class _Games(dict[str, Game]):
    """Lists the games that are played online. The key of any game that the family has named finds it too."""

    def __missing__(self, key: str) -> Game:
        with suppress(ValueError):
            written = key.removeprefix(ANOTHER_GAME.key + TITLE_MARK)
            game = titled(unquote(written.replace("-", " ").replace(TITLE_MARK, "%")))
            if game.key == key:
                return game
        raise KeyError(key)


_FOUND = _find_games()
GAMES = _Games({game.key: game for game in _FOUND if game.plays_online})
[ANOTHER_GAME] = (game for game in _FOUND if game.takes_titles)
_TITLED: WeakValueDictionary[str, Game] = WeakValueDictionary()


def titled(title: str) -> Game:
    """The game that the family calls this. Its key holds its title, in letters that any address can have."""
    title = tidy_name(title)
    written = re.sub(
        "[^A-Za-z0-9 ]", lambda sign: "".join(f"~{byte:02X}" for byte in sign[0].encode()), title
    )
    key = ANOTHER_GAME.key + TITLE_MARK + written.replace(" ", "-")
    return _TITLED.setdefault(key, replace(ANOTHER_GAME, key=key, title=title))


def is_game(key: str) -> bool:
    with suppress(KeyError):
        return bool(GAMES[key])
    return False


def scored_game_named(key: str) -> Game:
    """Any game that has a scorepad and a history."""
    return GAMES[key] if is_game(key) else game_named(key)


def game_named(key: str) -> Game:
    """One of those that are played online."""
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
    if not game.plays_online:
        raise NotFound(f"{game.title} has no rulebook here.")
    return cast(GameRulebook, import_module(f"{_PACKAGE}.{game.folder}.rulebook").RULEBOOK)


def lesson_for(game: Game) -> Lesson:
    return cast(Lesson, import_module(f"{_PACKAGE}.{game.folder}.lesson").LESSON)


def rule_warnings(rules: Rules) -> list[str]:
    """Why these rules, though valid, would make a poor game."""
    warn = bots_for(rules.game).rule_warnings
    return warn(rules.options) if warn else []
