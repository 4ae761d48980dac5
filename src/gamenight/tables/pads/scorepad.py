"""A score kept for real dice and cards. Any phone may write, and corrections are entries too."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from gamenight.bots.advice import Advice
from gamenight.games.errors import IllegalMove, Refused
from gamenight.games.pad import PadEntry, PadState, Slots
from gamenight.store.results import Result, save_result, withdraw_result
from gamenight.store.tables import Status, TableRow
from gamenight.tables.errors import Stale
from gamenight.tables.messages import PadUpdate, SlotFault, SlotText
from gamenight.tables.services import Services
from gamenight.tables.table import Table, placings

MOST_ENTRIES = 2_000
# Two slots that every game has: who starts, and that the game was ended early.
FIRST, END = "first", "end"


class PadWrite(BaseModel):
    id: str = Field(min_length=1, max_length=64)  # made by the phone, so that a repeat counts once
    # A turn or round, and perhaps a seat or a word for a part of it. Each game says which it uses.
    slot: str = Field(pattern=r"^(first|end|(0|[1-9][0-9]{0,3})(\.([0-9]|[a-z]{1,12}))?)$")
    value: dict[str, Any] | None  # None empties the slot
    seen: int = 0  # the number of the entry that the writer saw in this slot


class FirstSeat(PadEntry):
    seat: int = Field(ge=0)


class Scorepad(Table):
    def __init__(self, services: Services, row: TableRow, entries: Sequence[tuple[int, str]]) -> None:
        super().__init__(services, row, len(entries))
        self._ids: set[str] = set()
        self._slots: dict[str, Mapping[str, Any]] = {}
        self._versions: dict[str, int] = {}
        for number, body in entries:
            self._remember(number, PadWrite.model_validate_json(body))
        self.state = self._score(self._slots)

    @property
    def names(self) -> Sequence[str]:
        return self.state.names

    @property
    def scores(self) -> tuple[int, ...]:
        return self.state.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.state.leaders if self.status == "finished" else ()

    def _remember(self, number: int, entry: PadWrite) -> None:
        self._ids.add(entry.id)
        self._versions[entry.slot] = number
        self._slots = _with(self._slots, entry)

    def _first(self, slots: Slots) -> int:
        seat = FirstSeat.read(slots.get(FIRST, {"seat": 0})).seat
        if seat >= len(self.setup.seats):
            raise IllegalMove("Choose one of the players to start.")
        return seat

    def _score(self, slots: Slots) -> PadState:
        return self.rules.game.score_pad(self.rules.options, self.setup.names, self._first(slots), slots)

    def _check(self, entry: PadWrite, after: PadState) -> None:
        """A correction may upset later entries. A new entry must fit with all the others."""
        invalid, is_new = after.invalid, entry.slot not in self._slots
        if entry.value is None:
            return
        if entry.slot in (FIRST, END):
            if entry.slot == END and (invalid or entry.value):
                raise Refused(
                    "Mend the marked entry before ending the game."
                    if invalid
                    else "An ending has no details."
                )
            return
        if is_new and END in self._slots:
            raise Refused("This game was ended early. Carry it on first.")
        if invalid and (invalid.slot == entry.slot or (is_new and not self.state.invalid)):
            raise invalid.refusal
        if entry.slot not in [line.slot for line in after.lines]:
            raise Refused("Mend the marked entry first." if invalid else "It is not time for that entry.")

    async def write(self, entry: PadWrite) -> None:
        async with self.lock:
            same = entry.value == self._slots.get(entry.slot)
            if entry.id in self._ids or same:
                return
            if entry.seen != self._versions.get(entry.slot, 0):
                raise Stale("Someone else has just written there. Check their entry first.")
            if self.number >= MOST_ENTRIES and entry.slot != END:
                raise Refused(
                    f"A scorepad holds {MOST_ENTRIES:,} entries at most. End this game and start another."
                )
            slots = _with(self._slots, entry)
            after = self._score(slots)
            self._check(entry, after)
            status = _status(after, END in slots)
            if status == "finished":
                await self.commit(entry, status=status, also=partial(save_result, result=self._result(after)))
            else:
                withdraw = partial(withdraw_result, code=self.code) if self.status == "finished" else None
                await self.commit(entry, status=status, also=withdraw)
            self._remember(self.number, entry)
            self.state = after
            self.announce()

    async def put_aside(self, aside: bool) -> None:
        async with self.lock:
            if self.status not in ("playing", "aside"):
                raise Refused("This game is over.")
            await self.commit(status="aside" if aside else "playing")
            self.announce()

    async def ask(self, question: Mapping[str, Any]) -> Advice:
        game = self.rules.game
        if game.pad_position is None:
            raise Refused(f"The coach cannot see real cards, so it has no advice on {game.title} here.")
        view = game.pad_position(
            self.rules.options, self.setup.names, self._first(self._slots), self._slots, question
        )
        self.services.bot_pool.prepare(self.rules, len(view.scores))
        return await self.services.bot_pool.advise(game, view, "expert", self.number)

    def _result(self, final: PadState) -> Result:
        return Result(
            game=self.rules.game.key,
            rules_name=self.rules_name,
            played=datetime.now(),
            source="pad",
            placings=placings(final.names, final.scores, final.leaders, final.sheet),
            ended_early=not final.finished,
            sheet=final.sheet,
            code=self.code,
        )

    def update(self) -> PadUpdate:
        state, invalid, names = self.state, self.state.invalid, self.names_in_text
        return PadUpdate(
            **vars(self.heading()),
            players=state.names,
            badges=[self.services.badges.of(name) for name in state.names],
            view=state.view,
            sheet=state.sheet,
            slots={slot: dict(value) for slot, value in self._slots.items()},
            versions=self._versions,
            lines=[SlotText(slot=line.slot, text=line.text.format(*names)) for line in state.lines],
            invalid=invalid and SlotFault(slot=invalid.slot, reason=invalid.refusal.reason),
        )


def _with(slots: Slots, entry: PadWrite) -> dict[str, Mapping[str, Any]]:
    others = {slot: value for slot, value in slots.items() if slot != entry.slot}
    return others if entry.value is None else others | {entry.slot: entry.value}


def _status(state: PadState, ended: bool) -> Status:
    if state.invalid or not (state.finished or ended):
        return "playing"
    return "finished" if any(state.scores) or state.finished else "abandoned"
