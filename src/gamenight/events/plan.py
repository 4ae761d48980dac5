"""All that an event remembers: who has come, and who was drawn at each table. People are held by id."""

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
    code: str | None = None  # once it has been opened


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
    def codes(self) -> list[str]:
        return [table.code for one in self.rounds for table in one.tables if table.code]

    @property
    def latest_draw(self) -> str:
        return self.rounds[-1].draw if self.rounds else ""

    def arrive(self, guests: Iterable[int]) -> None:
        self.guests |= dict.fromkeys(guests, True)
        if len(self.guests) > MOST_GUESTS:
            raise Refused(f"An event holds {MOST_GUESTS} people at most.")

    def was_drawn(self, guest: int) -> bool:
        return any(
            guest in table.people or guest in one.sitting_out for one in self.rounds for table in one.tables
        )
