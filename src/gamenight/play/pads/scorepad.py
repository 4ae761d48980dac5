"""A score kept for real dice and cards. Any phone may write, and corrections and undos are entries too."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.bots import Hint
from gamenight.engine.errors import Refused, Stale
from gamenight.history.results import Result, date_of_result, save_result, set_date, withdraw_result
from gamenight.people.people import mend_capitals
from gamenight.play.pads.checks import goes_on_playing, reviewed
from gamenight.play.pads.log import LoggedEntry, PadLog, PadUndo, PadWrite, Value, changed
from gamenight.play.pads.scored import DATE, END, NAME, ScoredPad
from gamenight.play.services import Services
from gamenight.play.setup import Seat
from gamenight.play.stored import TableRow
from gamenight.play.table import Snapshot, Table, placings

# Play stops at the first, so that there is always room to fix it. A pad can be ended even at the second.
MOST_ENTRIES, MOST_WITH_CORRECTIONS = 2_000, 3_000


def _unconfirmed(value: Value) -> Value:
    return value and {field: held for field, held in value.items() if field != "sure"}


class Scorepad(Table):
    def __init__(self, services: Services, row: TableRow, entries: Sequence[tuple[int, str]]) -> None:
        super().__init__(services, row, len(entries))
        self.log = PadLog()
        for number, body in entries:
            self.log.add(number, LoggedEntry.model_validate_json(body))
        self._scored = ScoredPad(self.rules, self.setup, dict(self.log.slots), self.people)
        self.state = self._scored.state
        self.result_date: date | None = None  # as the history has it, if the game was ever finished

    @property
    def scored(self) -> ScoredPad:
        people = self.people
        if self._scored.people is not people or self._scored.setup is not self.setup:
            self._scored = replace(self._scored, people=people, setup=self.setup)
        return self._scored

    @property
    def seats(self) -> Sequence[Seat]:
        return self.scored.seats

    @property
    def scores(self) -> tuple[int, ...]:
        return self.state.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.state.leaders if self.status == "finished" else ()

    @property
    def day(self) -> date:
        return self.scored.date or (self.status == "finished" and self.result_date) or super().day

    def snapshot(self) -> Snapshot:
        sides = tuple(side for side in self.state.sheet.sides if side[0] in self.scored.players)
        return Snapshot(self.seats, sides, self.scores, self.state.turn)

    async def write(self, write: PadWrite) -> None:
        async with self.lock:
            # Only `doubts` can mark an entry as sure.
            write = write.model_copy(update={"value": _unconfirmed(write.value)})
            written = self.log.slots.get(write.slot)
            same = write.value == _unconfirmed(written)
            settles = write.doubts == "accept" and any(
                doubt.slot == write.slot for doubt in self.scored.open_doubts
            )
            if write.id in self.log.ids or (same and not settles):
                return
            if write.seen != self.log.versions.get(write.slot, 0):
                text = self.scored.texts.get(write.slot)
                raise Stale(
                    f"That is already entered: {self.scored.in_words(text)}."
                    if text
                    else "Someone has just changed that part of the sheet. Look at it, then try again."
                )
            entry, after = reviewed(self.scored, write)
            if not (write.slot == END and write.value is not None):
                self._check_room(goes_on_playing(self.scored, after, write.slot))
            if write.slot == DATE and written is None and self.result_date:
                entry.implied = {"date": self.result_date.isoformat()}
            await self._save(entry, after)

    async def undo(self, undo: PadUndo) -> None:
        async with self.lock:
            if undo.id in self.log.ids:
                return
            step = self.log.step_to_take_back(undo.number)
            if step is None:
                raise Stale("The sheet has just changed, so nothing was undone. Look at it, then try again.")
            self._check_room(playing_on=False)
            others = dict(step.before)
            value = others.pop(step.slot)
            entry = LoggedEntry(
                id=undo.id, slot=step.slot, value=value, others=others, text=step.text, undoes=step.number
            )
            await self._save(entry, replace(self.scored, slots=changed(self.log.slots, step.before)))

    def _check_room(self, playing_on: bool) -> None:
        if self.number >= MOST_WITH_CORRECTIONS or (playing_on and self.number >= MOST_ENTRIES):
            raise Refused(
                f"A scorepad holds {MOST_ENTRIES:,} entries, and {MOST_WITH_CORRECTIONS - MOST_ENTRIES:,} "
                "corrections after that. End this game and start another."
            )

    async def _save(self, entry: LoggedEntry, after: ScoredPad) -> None:
        setup, result_date = after.next_setup(), self.result_date
        is_new_setup = setup != self.setup

        def store_result(connection: Connection) -> None:
            nonlocal result_date
            # By now the new names in the setup have their ids.
            final = replace(after, setup=setup) if is_new_setup else after
            for seat, new in final.new_names.items():
                if entry.slot == f"{NAME}{seat}" and (person := final.seats[seat].person):
                    mend_capitals(connection, person, new.name)
            if final.status == "finished":
                save_result(connection, self._result(final))
                if final.date:
                    set_date(connection, self.code, final.date)
                result_date = date_of_result(connection, self.code)
            elif self.status == "finished":
                withdraw_result(connection, self.code)

        await self.commit(entry, setup if is_new_setup else None, after.status, store_result)
        self.log.add(self.number, entry)
        self._scored, self.state, self.result_date = after, after.state, result_date
        self.announce()

    async def put_aside(self, aside: bool) -> None:
        async with self.lock:
            if self.status not in ("playing", "aside"):
                raise Refused("This game is over.")
            await self.commit(status="aside" if aside else "playing")
            self.announce()

    async def ask(self, question: Mapping[str, Any]) -> Hint:
        game, scored = self.rules.game, self.scored
        if game.pad_position is None:
            raise Refused(f"The coach cannot see real cards, so it has no advice on {game.title} here.")
        view = game.pad_position(self.rules.options, self.setup.names, scored.first, scored.slots, question)
        return await self.services.bot_pool.hint(self.rules, view, "expert", self.number)

    def _result(self, final: ScoredPad) -> Result:
        state, players, sheet = final.state, final.players, final.final_sheet
        seats, scores = [final.seats[seat] for seat in players], [state.scores[seat] for seat in players]
        return Result(
            game=self.rules.game.key,
            rules_name=self.rules_name,
            played=clock.played_now(),
            source="pad",
            placings=placings(seats, scores, [*map(players.index, state.leaders)], sheet),
            ended_early=final.ended_early,
            lowest_wins=self.rules.options.lowest_wins(),
            sheet=sheet,
            code=self.code,
        )
