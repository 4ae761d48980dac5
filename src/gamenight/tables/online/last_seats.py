"""The seats and bots of each browser's last game, from which its next table of that game starts."""

from sqlalchemy import Connection

from gamenight.bots.advice import Level
from gamenight.games.game import Game
from gamenight.store.settings import read_setting, write_setting
from gamenight.tables.setup import Setup


def _setting(game: Game, key: str) -> str:
    return f"last seats {game.key} {key}"


def remember_seats(connection: Connection, game: Game, setup: Setup) -> None:
    """Each browser's list begins at its own seat, so that its partners and neighbors stay where they were."""
    levels = [seat.bot for seat in setup.seats]
    for key in {seat.key for seat in setup.seats if seat.key}:
        own = setup.held_by(key)[0]
        write_setting(connection, _setting(game, key), levels[own:] + levels[:own])


def last_seats(connection: Connection, game: Game, key: str) -> list[Level | None]:
    """Each seat's bot, or None where a person sat."""
    return read_setting(connection, _setting(game, key)) or []
