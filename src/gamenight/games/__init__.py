"""The rules: pure, with no I/O, no clock and no random numbers of their own."""

from importlib import import_module

from gamenight.games.errors import NotFound
from gamenight.games.game import Game
from gamenight.games.words import listing, quoted

# The one place where a game is registered: the name of its folder.
_FOLDERS = ("farkle", "hand_and_foot", "bid")

GAMES: dict[str, Game] = {
    game.key: game for game in (import_module(f"{__name__}.{folder}").GAME for folder in _FOLDERS)
}


def game_named(key: str) -> Game:
    game = GAMES.get("-".join(key.lower().replace("_", " ").split()))
    if game is None:
        raise NotFound(f"There is no game called {quoted(key)}. The games are {listing(GAMES)}.")
    return game
