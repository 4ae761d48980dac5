"""A scorepad's append-only log, and the slots that it adds up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

from gamenight.engine.pad import Slots

Value = Mapping[str, Any] | None  # None empties a slot
Changes = Mapping[str, Value]
_SLOT = r"^(first|end|date|name\.(0|[1-9][0-9]?)|(0|[1-9][0-9]{0,3})(\.(0|[1-9][0-9]{0,3}|[a-z]{1,12}))?)$"


class PadRequest(BaseModel):
    id: str = Field(min_length=1, max_length=64)  # made by the phone, so that a repeat counts once


class PadWrite(PadRequest):
    # A turn or round, and perhaps a seat or a word for a part of it. Each game says which it uses.
    slot: str = Field(pattern=_SLOT)
    value: dict[str, Any] | None  # None empties the slot
    seen: int = 0  # the number of the entry that the writer saw in this slot
    doubts: Literal["ask", "accept"] = "ask"  # accept: count it, though it was questioned


class PadUndo(PadRequest):
    number: int  # of the entry to take back. If that was an undo, what it took back returns.


class LoggedEntry(BaseModel):
    id: str
    slot: str
    value: dict[str, Any] | None
    others: dict[str, dict[str, Any] | None] = {}  # slots that changed along with it
    text: str  # what it did, in words
    undoes: int | None = None
    implied: dict[str, Any] | None = None  # what its slot stood for while empty, which an undo puts back

    @property
    def changes(self) -> Changes:
        return {self.slot: self.value} | self.others


@dataclass(frozen=True)
class Step:
    """An entry that can be taken back."""

    number: int
    slot: str
    text: str
    before: Changes


class PadLog:
    def __init__(self) -> None:
        self.ids: dict[str, None] = {}  # in the order written
        self.slots: dict[str, Mapping[str, Any]] = {}
        self.versions: dict[str, int] = {}
        self.done: list[Step] = []
        self.undone: list[Step] = []  # the undos since the last entry

    def add(self, number: int, entry: LoggedEntry) -> None:
        before = {slot: self.slots.get(slot) for slot in entry.changes}
        if entry.implied:
            before[entry.slot] = entry.implied
        step = Step(number, entry.slot, entry.text, before)
        if entry.undoes is None:
            self.done.append(step)
            self.undone.clear()
        elif self.done and self.done[-1].number == entry.undoes:
            self.done.pop()
            self.undone.append(step)
        else:
            self.undone.pop()
            self.done.append(step)
        self.ids[entry.id] = None
        self.versions |= dict.fromkeys(entry.changes, number)
        _apply(self.slots, entry.changes)

    def step_to_take_back(self, number: int) -> Step | None:
        return next((step for step in self.done[-1:] + self.undone[-1:] if step.number == number), None)


def _apply(slots: dict[str, Mapping[str, Any]], changes: Changes) -> None:
    for slot, value in changes.items():
        if value is None:
            slots.pop(slot, None)
        else:
            slots[slot] = value


def changed(slots: Slots, changes: Changes) -> Slots:
    after = dict(slots)
    _apply(after, changes)
    return after
