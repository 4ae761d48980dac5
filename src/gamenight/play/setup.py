"""What a table stores beside its log: seats, settings, and what people have asked of each other."""

import secrets
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, Literal
from zlib import crc32

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from gamenight.engine.bots import Level
from gamenight.engine.game import Lots
from gamenight.engine.names import spelling_of
from gamenight.people.people import People, find_or_add_person

Pace = Literal["slow", "normal", "fast", "instant"]
# seat: a person's seat, from another browser. guest: a bot's seat. unseat: a person out of a lobby.
ProposalKind = Literal["undo", "abandon", "seat", "stand-in", "guest", "unseat"]
KEPT_NOTICES = 40
KEPT_UNREAD = 8  # notices for one browser
KEPT_KEYS = 4  # earlier browsers of one seat
MOST_READERS = 64


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    """Tokens are stored only as hashes, so a backup gives nobody a seat."""
    return sha256(token.encode()).hexdigest()


class Seat(BaseModel):
    name: str = ""  # a bot's, or a person's as it was written. It is empty while nobody sits here.
    person: int | None = None  # set when the seat is stored
    key: str | None = None  # of the browser or token that holds it
    earlier_keys: list[str] = []  # of the browsers that can take it back
    bot: Level | None = None  # with a key as well, the bot is standing in
    hints_used: int = 0
    saved_for: int | None = None  # in an event's lobby, the person who was drawn for it
    was_bot: bool = False  # a bot played over a quarter of this person's turns; set when the game ends
    remembered: bool = False  # a bot from the last game, which gives way to anyone who joins the lobby

    @property
    def is_person(self) -> bool:
        """A person is playing this seat now."""
        return self.key is not None and self.bot is None

    @property
    def had_bot(self) -> bool:
        """A person and a bot shared this seat, so the game counts as one with bots."""
        return self.key is not None and (self.bot is not None or self.was_bot)

    @property
    def own_bot(self) -> Level | None:
        """The level of the bot whose seat this is. A stand-in's seat is still the person's."""
        return None if self.key else self.bot


def names_of(seats: Sequence[Seat], people: People) -> list[str]:
    """What each is called today. Two seats that a merge has made one person's keep their written names."""
    names = [people[seat.person].name if seat.person else seat.name for seat in seats]
    return [seat.name if names.count(name) > 1 else name for seat, name in zip(seats, names, strict=True)]


def badge_of(seat: Seat, people: People) -> int:
    return people[seat.person].badge if seat.person else crc32(spelling_of(seat.name).encode()) % 1_000


class Proposal(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    kind: ProposalKind
    seat: int  # the seat in question or, for an undo or abandoning, who asks
    key: str
    agreed: list[str] = []  # keys
    name: str = ""  # of whoever asks about a seat, unless their browser has no seat and no name
    bot: Level | None = None  # to stand in, or to take the place of someone unseated


class Notice(BaseModel):
    """Something that happened at the table but is not a move."""

    id: int
    after: int  # the table's number at the time
    kind: str
    text: str


class Line(BaseModel):
    """Something that a player said."""

    id: str
    person: int
    text: str
    after: int  # the table's number at the time
    at: float  # a timestamp


class Invitation(BaseModel):
    """How a rematch's lobby came to be."""

    after: str  # the code of the game before
    key: str  # of whoever called for it


class Practice(BaseModel):
    """Where a practice table took up a finished game."""

    source: str  # that game's code
    move: int  # the first that is played afresh, counting from 1


class RealGame(BaseModel):
    """The rules that a learner chose, for the game that follows their lesson."""

    rules: dict[str, Any]
    rules_name: str


class Setup(BaseModel):
    seats: list[Seat]
    later_names: list[Seat] = []  # who each name means that was written on a scorepad after it was opened
    fixed_names: dict[int, str] = {}  # by seat, one of those that corrects the seat's own, for its event
    players: list[Seat] = []  # who is on an event's scorepad now, once anything has been entered
    first: int = 0
    lots: Lots = ()
    pace: Pace = "normal"
    hints: bool = True
    lesson: RealGame | None = None  # only at a lesson's table
    practice: Practice | None = None
    proposals: list[Proposal] = []
    notices: list[Notice] = []
    unread: dict[str, list[Notice]] = {}  # by key
    said: list[Line] = []
    video_call: str | None = None  # an https link
    rematch: str | None = None
    invitation: Invitation | None = None
    rule_set: str | None = None  # the key of the rule set that a rematch uses
    teams: int | None = None  # chosen at this table, in place of the rule set's number
    family_event: int | None = None  # the id of the event that drew this table
    closed: bool = False  # a lobby that was given up before its game began

    @property
    def names(self) -> list[str]:
        """As they were written, which is how a record keeps them."""
        return [seat.name for seat in self.seats]

    @property
    def counts(self) -> bool:
        """Whether the result goes into the family's record."""
        return not (self.lesson or self.practice)

    def identify_people(self, connection: Connection) -> None:
        for seat in (*self.seats, *self.later_names, *self.players):
            if seat.name and seat.person is None and not seat.own_bot:
                seat.person = find_or_add_person(connection, seat.name)

    def later_name(self, name: str) -> Seat | None:
        return next((one for one in self.later_names if one.name == name), None)

    def held_by(self, key: str | None) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if key is not None and seat.key == key]

    @property
    def keys(self) -> set[str]:
        """Of every browser that has a seat, or can take one back."""
        return {key for seat in self.seats for key in (seat.key, *seat.earlier_keys) if key}

    def move_seat(self, index: int, key: str, may_return: bool) -> None:
        """Give a person's seat to another browser, with whatever news was waiting for its player."""
        seat = self.seats[index]
        if key not in self.keys and (waiting := self.unread.get(seat.key or "", [])[:-1]):
            self.unread[key] = waiting
        earlier = [*seat.earlier_keys, seat.key if may_return else None]
        seat.earlier_keys = [one for one in earlier if one and one != key][-KEPT_KEYS:]
        seat.key, seat.bot = key, None

    def keep_notice_for(self, keys: Iterable[str]) -> None:
        """The latest notice waits for each of these browsers, until it has been read there."""
        for key in keys:
            self.unread[key] = [*self.unread.pop(key, []), self.notices[-1]][-KEPT_UNREAD:]
        self.unread = dict(list(self.unread.items())[-MOST_READERS:])

    def note(self, after: int, kind: str, text: str) -> None:
        notice = Notice(id=self.notices[-1].id + 1 if self.notices else 1, after=after, kind=kind, text=text)
        self.notices = [*self.notices[1 - KEPT_NOTICES :], notice]
