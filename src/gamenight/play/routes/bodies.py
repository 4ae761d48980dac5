"""The JSON bodies that routes take. What tables send is in `play/messages.py`."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field, StrictInt

from gamenight.engine.bots import Level
from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.names import Name
from gamenight.engine.registry import game_named
from gamenight.play.setup import Pace


class NewGame(BaseModel):
    game: str
    rules: dict[str, Any] | None = None

    def chosen_rules(self, find: Callable[[str], Game] = game_named) -> Rules:
        try:
            return find(self.game).rules(self.rules)
        except NotFound as unknown:
            # The address is right, so this is a fault in the request and not a 404.
            raise Refused(unknown.reason) from None


class NewSeat(BaseModel):
    name: Name
    bot: Level | None = None


class NewTable(NewGame):
    seats: list[NewSeat] = Field(max_length=20)
    hints: bool = True
    pace: Pace | None = None


class NewMove(BaseModel):
    number: StrictInt
    move: str
    then: str | None = None  # a second move of the same turn: the two stand or fall together


class PlannedMove(BaseModel):
    move: str


class Poll(BaseModel):
    page: str = Field(max_length=64)  # chosen by the page, and the same in all its polls
    afresh: bool = False  # answer at once, since an earlier answer may have been lost
    in_view: bool = False  # its player can see it, and so needs no alert


class NewPad(NewGame):
    players: list[Name] = Field(max_length=20)


class PutAside(BaseModel):
    aside: bool
