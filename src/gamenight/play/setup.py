"""What a table stores beside its log: seats, settings, and what people have asked of each other."""

import secrets
from hashlib import sha256
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from gamenight.engine.bots import Level
from gamenight.engine.game import Lots

Pace = Literal["slow", "normal", "fast", "instant"]
# seat: a person's seat, from another browser. guest: a bot's seat. unseat: a person out of a lobby.
ProposalKind = Literal["undo", "abandon", "seat", "guest", "unseat"]
KEPT_NOTICES = 40


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    """Tokens are stored only as hashes, so a backup gives nobody a seat."""
    return sha256(token.encode()).hexdigest()


class Seat(BaseModel):
    name: str = ""  # empty while nobody sits here
    key: str | None = None  # of the browser or token that holds it
    bot: Level | None = None  # with a key as well, the bot is standing in
    hints_used: int = 0
    saved_for: str = ""  # in an event's lobby, who was drawn for it
    was_bot: bool = False  # a guest took it over during the game
    remembered: bool = False  # a bot from the last game, which gives way to anyone who joins the lobby

    @property
    def is_person(self) -> bool:
        """A person is playing this seat now."""
        return self.key is not None and self.bot is None

    @property
    def own_bot(self) -> Level | None:
        """The level of the bot whose seat this is. A stand-in's seat is still the person's."""
        return None if self.key else self.bot


class Proposal(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    kind: ProposalKind
    seat: int  # the seat in question or, for an undo or abandoning, who asks
    key: str
    agreed: list[str] = []  # keys
    name: str = ""  # of a guest, or of whoever asks to unseat
    bot: Level | None = None  # to take the place of someone unseated


class Notice(BaseModel):
    """Something that happened at the table but is not a move."""

    id: int
    after: int  # the table's number at the time
    kind: str
    text: str


class Practice(BaseModel):
    """Where a practice table took up a finished game."""

    source: str  # that game's code
    move: int  # the first that is played afresh, counting from 1


class RealGame(BaseModel):
    """The rules that a learner chose, for the game that follows their lesson."""

    rules: dict[str, Any]
    rules_name: str


class Setup(BaseModel):
    model_config = ConfigDict(serialize_by_alias=True)

    seats: list[Seat]
    first: int = 0
    lots: Lots = Field(default=(), alias="roll_off")
    pace: Pace = "normal"
    hints: bool = True
    lesson: RealGame | None = None  # only at a lesson's table
    practice: Practice | None = None
    proposals: list[Proposal] = []
    notices: list[Notice] = []
    rematch: str | None = None
    rule_set: str | None = None  # the key of the rule set that a rematch uses
    teams: int | None = None  # chosen at this table, in place of the rule set's number
    family_event: int | None = None  # the id of the event that drew this table
    closed: bool = False  # a lobby that was given up before its game began

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def counts(self) -> bool:
        """Whether the result goes into the family's record."""
        return not (self.lesson or self.practice)

    def held_by(self, key: str | None) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if key is not None and seat.key == key]

    def note(self, after: int, kind: str, text: str) -> None:
        notice = Notice(id=self.notices[-1].id + 1 if self.notices else 1, after=after, kind=kind, text=text)
        self.notices = [*self.notices[1 - KEPT_NOTICES :], notice]
