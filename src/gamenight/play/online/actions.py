"""What people can do at an online table other than move. Each action is a JSON object named by `action`."""

from functools import partial
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field, TypeAdapter

from gamenight.engine.bots import Level
from gamenight.engine.errors import NotYours, Refused, Stale
from gamenight.engine.names import Name, check_names, isolated
from gamenight.engine.words import listing
from gamenight.play.online import company, lobby, requests
from gamenight.play.online.table import OnlineTable
from gamenight.play.setup import Pace, Proposal, Setup

SeatNumber = Annotated[int, Field(ge=0)]


def _check_seated(table: OnlineTable, key: str) -> None:
    if not table.setup.held_by(key):
        raise NotYours("Take a seat at the table first.")


class Action(BaseModel):
    needs_seat: ClassVar[bool] = True

    async def perform(self, table: OnlineTable, key: str) -> None:
        async with table.lock:
            seats = table.setup.seats
            if self.needs_seat:
                _check_seated(table, key)
            if any((getattr(self, name, 0) or 0) >= len(seats) for name in ("seat", "other")):
                raise Stale("That seat is no longer there.")
            await self._do(table, key)
            table.announce()

    async def _do(self, table: OnlineTable, key: str) -> None:
        raise NotImplementedError


def _check_lobby(table: OnlineTable) -> None:
    if table.status != "lobby":
        raise Stale("The game has started." if table.started else "This table has been closed.")


class LobbyAction(Action):
    async def _do(self, table: OnlineTable, key: str) -> None:
        _check_lobby(table)
        setup = table.draft()
        self._arrange(table, setup, key)
        # Requests go by a seat's number, so they lapse if someone else now has that number.
        old = table.draft().model_copy(update={"notices": setup.notices})
        moved = [at for at, seat in enumerate(old.seats) if setup.seats[at : at + 1] != [seat]]
        requests.lapse(table, old, lambda proposal: proposal.seat in moved, "the seats have changed")
        setup.proposals, setup.notices = old.proposals, old.notices
        await self._store(table, setup)

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        raise NotImplementedError

    async def _store(self, table: OnlineTable, setup: Setup) -> None:
        await table.commit(setup=setup)


class Join(LobbyAction):
    needs_seat = False
    action: Literal["join"]
    name: Name

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        lobby.sit_down(setup, table.rules, table.people, self.name, key)


class AddSeat(LobbyAction):
    action: Literal["add-seat"]

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        lobby.add_seat(setup, table.rules)


class SeatChange(LobbyAction):
    """A change to one seat. If it is someone else's, they have a say."""

    seat: SeatNumber

    async def _do(self, table: OnlineTable, key: str) -> None:
        _check_lobby(table)
        if table.setup.seats[self.seat].key in (None, key):
            await super()._do(table, key)
        else:
            asker, level = requests.named_by(table, key), getattr(self, "level", None)
            proposal = Proposal(kind="unseat", seat=self.seat, key=key, name=asker, bot=level)
            await requests.ask(table, table.draft(), proposal)


class RemoveSeat(SeatChange):
    action: Literal["remove-seat"]

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        lobby.remove_seat(setup, table.rules, self.seat)


class SeatBot(SeatChange):
    action: Literal["seat-bot"]
    level: Level

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        lobby.seat_bot(setup, self.seat, self.level)


class Swap(LobbyAction):
    action: Literal["swap"]
    seat: SeatNumber
    other: SeatNumber

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        lobby.swap(setup, self.seat, self.other)
        if moved := [table.names_in_text[seat] for seat in (self.seat, self.other) if table.seats[seat].key]:
            news = f"{isolated(requests.named_by(table, key))} changed places for {listing(moved)}."
            setup.note(table.number, "swap", news)


class Teams(LobbyAction):
    action: Literal["teams"]
    teams: int

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        lobby.choose_teams(setup, table.rules, self.teams)


class Start(LobbyAction):
    action: Literal["start"]

    def _arrange(self, table: OnlineTable, setup: Setup, key: str) -> None:
        lobby.fill_with_bots(setup, "medium")

    async def _store(self, table: OnlineTable, setup: Setup) -> None:
        requests.lapse(table, setup, lambda proposal: proposal.kind != "seat", "the game has started")
        await table.start(setup, also=partial(lobby.remember_seats, game=table.rules.game, setup=setup))


class Settings(Action):
    action: Literal["settings"]
    pace: Pace | None = None
    hints: bool | None = None

    async def _do(self, table: OnlineTable, key: str) -> None:
        setup = table.draft()
        setup.pace = self.pace or setup.pace
        if self.hints not in (None, setup.hints):
            setup.hints = not setup.hints
            who = isolated(requests.named_by(table, key))
            setup.note(table.number, "hints", f"{who} switched hints {'on' if setup.hints else 'off'}.")
        await table.commit(setup=setup)


class StandIn(Action):
    """Have a bot play for someone who has left or, with no level, hand the seat back."""

    action: Literal["stand-in"]
    seat: SeatNumber
    level: Level | None

    async def _do(self, table: OnlineTable, key: str) -> None:
        seat = table.seats[self.seat]
        if table.status != "playing" or seat.key is None:
            raise Refused("A bot can stand in only for a person, in a game in progress.")
        if table.setup.lesson:
            raise Refused("A lesson waits for you, so it needs no stand-in.")
        if seat.bot != self.level:
            asker = requests.named_by(table, key)
            proposal = Proposal(kind="stand-in", seat=self.seat, key=key, name=asker, bot=self.level)
            await requests.ask(table, table.draft(), proposal)


class Undo(Action):
    action: Literal["undo"]
    number: int
    seat: SeatNumber  # whose move, since a shared device holds several seats

    async def _do(self, table: OnlineTable, key: str) -> None:
        if self.number != table.number:
            raise Stale("The table has moved on. Have another look.")
        setup, name = table.draft(), table.names_in_text[self.seat]
        logged = table.move_to_undo(self.seat) if self.seat in setup.held_by(key) else None
        if logged is None:
            raise Refused("You have no move to take back. Undo reaches only as far as your latest turn.")
        if table.log.is_harmless_to_undo(logged):
            setup.note(table.number + 1, "undo", f"{name} took a move back.")
            await table.undo(logged, setup)
        else:
            why = f"{name} asked as well"
            requests.lapse(table, setup, lambda other: other.kind == "undo" and other.seat != self.seat, why)
            await requests.ask(table, setup, Proposal(kind="undo", seat=self.seat, key=key, agreed=[key]))


class Abandon(Action):
    """End a game with no winner, or close a lobby. Where no person has a seat, anyone may."""

    needs_seat = False
    action: Literal["abandon"]

    async def _do(self, table: OnlineTable, key: str) -> None:
        if any(seat.key for seat in table.setup.seats):
            _check_seated(table, key)
        if table.over:
            raise Refused("Only a game in progress can be abandoned.")
        setup = table.draft()
        if asked := next((proposal for proposal in setup.proposals if proposal.kind == "abandon"), None):
            asked.agreed = sorted({*asked.agreed, key})
        seat = min(setup.held_by(key), default=0)
        await requests.ask(table, setup, asked or Proposal(kind="abandon", seat=seat, key=key, agreed=[key]))


class Claim(Action):
    needs_seat = False
    action: Literal["claim"]
    seat: SeatNumber
    name: Name | None = None  # of a late guest, to take over a bot's seat

    async def _do(self, table: OnlineTable, key: str) -> None:
        setup, holder = table.draft(), table.seats[self.seat].key
        if holder == key:
            return  # a second tap
        if holder and not self.name:
            proposal = Proposal(kind="seat", seat=self.seat, key=key, name=requests.named_by(table, key))
        elif holder:
            raise Stale(f"{table.names_in_text[self.seat]} has that seat now.")
        elif setup.lesson:
            raise Refused("A lesson is for one person. Start your own from the home page.")
        elif self.name and table.status == "playing":
            guest = table.people.current_name(self.name)
            check_names([*table.names[: self.seat], *table.names[self.seat + 1 :], guest])
            proposal = Proposal(kind="guest", seat=self.seat, key=key, name=guest)
        else:
            raise Refused("Only a person's seat can be asked for or, with a name, a bot's in a game.")
        await requests.ask(table, setup, proposal)


class Read(Action):
    """Put away the notices that have waited for this browser, as far as this one."""

    needs_seat = False
    action: Literal["read"]
    notice: int

    async def _do(self, table: OnlineTable, key: str) -> None:
        setup = table.draft()
        if later := [notice for notice in setup.unread.pop(key, []) if notice.id > self.notice]:
            setup.unread[key] = later
        if setup != table.setup:
            await table.commit(setup=setup)


class Answer(Action):
    needs_seat = False
    action: Literal["answer"]
    id: str
    agree: bool

    async def _do(self, table: OnlineTable, key: str) -> None:
        await requests.answer(table, key, self.id, self.agree)


class React(Action):
    action: Literal["react"]
    phrase: str = Field(examples=list(company.EVERY_GAME))

    async def _do(self, table: OnlineTable, key: str) -> None:
        setup, seats = table.draft(), table.setup.held_by(key)
        company.say(setup, table.turn if table.turn in seats else seats[0], self.phrase, table.number)
        await table.commit(setup=setup)


class VideoCall(Action):
    action: Literal["video-call"]
    link: str  # empty to remove it

    async def _do(self, table: OnlineTable, key: str) -> None:
        setup, link = table.draft(), company.video_link(self.link)
        if link != setup.video_call:
            setup.video_call = link
            news = "added a video call. Join it from the menu" if link else "removed the video call"
            setup.note(table.number, "video-call", f"{isolated(requests.named_by(table, key))} {news}.")
            await table.commit(setup=setup)


_Arranging = Join | AddSeat | RemoveSeat | SeatBot | Swap | Teams | Start
AnyAction = Annotated[
    _Arranging | Settings | StandIn | Undo | Abandon | Claim | Answer | Read | React | VideoCall,
    Field(discriminator="action"),
]
ACTIONS: TypeAdapter[Action] = TypeAdapter(AnyAction)
