"""All that an event remembers: who has come, and who was put at each table. People are held by id."""

import secrets
from collections.abc import Iterable

from pydantic import BaseModel, Field

from gamenight.engine.errors import Refused
from gamenight.engine.sheet import Sides

MOST_GUESTS = 100
MOST_ROUNDS = 200


class DrawnTable(BaseModel):
    people: list[int]  # clockwise
    sides: Sides
    code: str | None = None  # of the game that was last opened for it
    given_up: list[str] = []  # the codes of earlier ones
    typed: list[int] = []  # the ids of results from paper
    seen: list[int] = []  # who has been in any of those games, so that each counts as arriving only once

    @property
    def codes(self) -> list[str]:
        return [*self.given_up, *filter(None, [self.code])]

    def give_up_game(self) -> None:
        self.given_up, self.code = self.codes, None


class Round(BaseModel):
    # A tap meant for one draw must not open a table of the next.
    draw: str = Field(default_factory=lambda: secrets.token_hex(4))
    game: str
    tables: list[DrawnTable]
    sitting_out: list[int]


class Plan(BaseModel):
    guests: dict[int, bool] = {}  # whether each is here now
    rounds: list[Round] = []

    @property
    def tables(self) -> list[DrawnTable]:
        return [table for one in self.rounds for table in one.tables]

    @property
    def codes(self) -> list[str]:
        return [code for table in self.tables for code in table.codes]

    @property
    def latest_draw(self) -> str:
        return self.rounds[-1].draw if self.rounds else ""

    def arrive(self, guests: Iterable[int]) -> None:
        most = max(MOST_GUESTS, len(self.guests))  # joining at a table is never refused
        self.guests |= dict.fromkeys(guests, True)
        if len(self.guests) > most:
            raise Refused(f"An event holds {MOST_GUESTS} people at most.")
