"""A score kept for real dice and cards. Any phone may write, and corrections are entries too."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import BaseModel, Field
from pydantic_core import to_json

from gamenight.bots.advice import Advice
from gamenight.games.errors import IllegalMove, Refused
from gamenight.games.pad import Jotting, Reckoning, Slots
from gamenight.store.results import Result, save_result, withdraw_result
from gamenight.store.tables import Status, TableRow
from gamenight.tables.errors import Stale
from gamenight.tables.services import Services
from gamenight.tables.table import Table, placings

MOST_ENTRIES = 2_000
# Two slots that every game has: who starts, and that the game was ended early.
FIRST, END = "first", "end"


class Written(BaseModel):
    id: str = Field(min_length=1, max_length=64)  # made by the phone, so that a repeat counts once
    slot: str = Field(pattern=r"^(first|end|(0|[1-9][0-9]{0,3})(\.([0-9]|tricks))?)$")
    value: dict[str, Any] | None  # None rubs the slot out
    seen: int = 0  # the number of the entry that the writer saw in this slot


class FirstSeat(Jotting):
    seat: int = Field(ge=0)


class Scorepad(Table):
    def __init__(self, services: Services, row: TableRow, entries: Sequence[tuple[int, str]]) -> None:
        super().__init__(services, row, len(entries))
        self._ids: set[str] = set()
        self._slots: dict[str, Mapping[str, Any]] = {}
        self._versions: dict[str, int] = {}
        for number, body in entries:
            self._adopt(number, Written.model_validate_json(body))
        self.reckoning = self._reckon(self._slots)

    @property
    def names(self) -> Sequence[str]:
        return self.reckoning.names

    def _adopt(self, number: int, entry: Written) -> None:
        self._ids.add(entry.id)
        self._versions[entry.slot] = number
        self._slots = _with(self._slots, entry)

    def _first(self, slots: Slots) -> int:
        seat = FirstSeat.read(slots.get(FIRST, {"seat": 0})).seat
        if seat >= len(self.setup.seats):
            raise IllegalMove("Choose one of the players to start.")
        return seat

    def _reckon(self, slots: Slots) -> Reckoning:
        return self.rules.game.reckon(self.rules.options, self.setup.names, self._first(slots), slots)

    def _check(self, entry: Written, after: Reckoning) -> None:
        """A correction may upset later entries. A new entry must fit with all the others."""
        snag, is_new = after.snag, entry.slot not in self._slots
        if entry.value is None:
            return
        if entry.slot in (FIRST, END):
            if entry.slot == END and (snag or entry.value):
                raise Refused(
                    "Mend the marked entry before ending the game." if snag else "An ending has no details."
                )
            return
        if is_new and END in self._slots:
            raise Refused("This game was ended early. Carry it on first.")
        if snag and (snag.slot == entry.slot or (is_new and not self.reckoning.snag)):
            raise snag.refusal
        if entry.slot not in [line.slot for line in after.lines]:
            raise Refused("Mend the marked entry first." if snag else "It is not time for that entry.")

    async def write(self, entry: Written) -> None:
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
            after = self._reckon(slots)
            self._check(entry, after)
            status = _status(after, END in slots)
            if status == "finished":
                await self.commit(entry, status=status, also=partial(save_result, result=self._result(after)))
            else:
                withdraw = partial(withdraw_result, code=self.code) if self.status == "finished" else None
                await self.commit(entry, status=status, also=withdraw)
            self._adopt(self.number, entry)
            self.reckoning = after
            self.announce()

    async def put_aside(self, aside: bool) -> None:
        async with self.lock:
            if self.status not in ("playing", "aside"):
                raise Refused("This game is over.")
            await self.commit(status="aside" if aside else "playing")
            self.announce()

    async def ask(self, question: Mapping[str, Any]) -> Advice:
        game = self.rules.game
        if game.position_on_pad is None:
            raise Refused(f"The coach cannot see real cards, so it has no advice on {game.title} here.")
        view = game.position_on_pad(
            self.rules.options, self.setup.names, self._first(self._slots), self._slots, question
        )
        self.services.thinkers.prepare(self.rules, len(view.scores))
        return await self.services.thinkers.advise(game, view, "expert", self.number)

    def _result(self, final: Reckoning) -> Result:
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

    def summary(self, key: str | None) -> dict[str, Any]:
        now, snag, names = self.reckoning, self.reckoning.snag, self.names_in_text
        return self.heading() | {
            "players": now.names,
            "scores": now.scores,
            "winners": now.leaders if self.status == "finished" else (),
            "view": now.view,
            "sheet": now.sheet,
            "slots": self._slots,
            "versions": self._versions,
            "lines": [{"slot": line.slot, "text": line.text.format(*names)} for line in now.lines],
            "snag": snag and {"slot": snag.slot, "reason": snag.refusal.reason},
        }

    def pictures(self) -> Callable[[str | None], str]:
        picture = to_json(self.summary(None)).decode()
        return lambda key: picture


def _with(slots: Slots, entry: Written) -> dict[str, Mapping[str, Any]]:
    others = {slot: value for slot, value in slots.items() if slot != entry.slot}
    return others if entry.value is None else others | {entry.slot: entry.value}


def _status(reckoning: Reckoning, ended: bool) -> Status:
    if reckoning.snag or not (reckoning.finished or ended):
        return "playing"
    return "finished" if any(reckoning.scores) or reckoning.finished else "abandoned"
