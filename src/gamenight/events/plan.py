"""All that an event remembers: who has come, and who was drawn at each table."""

import secrets
from collections.abc import Callable, Iterable

from pydantic import BaseModel, Field

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of
from gamenight.engine.sheet import Sides

MOST_GUESTS = 100
MOST_ROUNDS = 200


class DrawnTable(BaseModel):
    names: list[str]  # clockwise
    sides: Sides
    code: str | None = None  # once it has been opened


class Round(BaseModel):
    # A tap meant for one draw must not open a table of the next.
    draw: str = Field(default_factory=lambda: secrets.token_hex(4))
    game: str
    tables: list[DrawnTable]
    sitting_out: list[str]


class Plan(BaseModel):
    guests: dict[str, bool] = {}  # by name, whether they are here now
    rounds: list[Round] = []

    @property
    def here(self) -> list[str]:
        return [name for name, is_here in self.guests.items() if is_here]

    @property
    def codes(self) -> list[str]:
        return [table.code for one in self.rounds for table in one.tables if table.code]

    @property
    def latest_draw(self) -> str:
        return self.rounds[-1].draw if self.rounds else ""

    def _known_as(self, name: str) -> str:
        return next((guest for guest in self.guests if spelling_of(guest) == spelling_of(name)), name)

    def arrive(self, names: Iterable[str]) -> None:
        for name in names:
            self.guests[self._known_as(name)] = True
            if len(self.guests) > MOST_GUESTS:
                raise Refused(f"An event holds {MOST_GUESTS} people at most.")

    def leave(self, name: str) -> None:
        """Someone who was never drawn is simply taken off the list, which mends a mistyped name."""
        name = self._known_as(name)
        drawn = (
            name in table.names or name in one.sitting_out for one in self.rounds for table in one.tables
        )
        if any(drawn):
            self.guests[name] = False
        else:
            self.guests.pop(name, None)

    def rename(self, now_called: Callable[[str], str]) -> None:
        """Guests follow the family's renames and merges."""
        new = {name: now_called(name) for name in self.guests}
        here = {new[name] for name in self.here}
        self.guests = {name: name in here for name in new.values()}
        for one in self.rounds:
            one.sitting_out = [new[name] for name in one.sitting_out]
            for table in one.tables:
                table.names = [new[name] for name in table.names]
