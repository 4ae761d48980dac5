"""A scorepad worked out: the game's own slots, and those that every game has."""

import datetime
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from pydantic import Field

from gamenight.engine.game import Rules
from gamenight.engine.names import Name, isolated
from gamenight.engine.pad import Doubt, PadEntry, PadState, Slots
from gamenight.engine.sheet import Sheet
from gamenight.engine.words import day, named
from gamenight.people.people import People
from gamenight.play.setup import Seat, Setup, names_of
from gamenight.play.stored import Status

# Who starts, that the game was ended early, its date, and (with a seat after it) a changed name.
FIRST, END, DATE, NAME = "first", "end", "date", "name."
_SEAT_IN_TEXT = re.compile(r"\{\{|\{(\d+)\}")  # a doubled brace is part of someone's name


class FirstSeat(PadEntry):
    seat: int = Field(ge=0)


class DatePlayed(PadEntry):
    date: Annotated[datetime.date, Field(strict=False)]


class NewName(PadEntry):
    name: Name
    replaces: Name | None = None  # whose seat and score this person took over. Left out, it is a spelling.


COMMON_ENTRY_TYPES = (FirstSeat, DatePlayed, NewName)


def _literal(text: str) -> str:
    """Someone's own text, to go where `{0}` stands for a name."""
    return isolated(text).replace("{", "{{").replace("}", "}}")


@dataclass(frozen=True)
class ScoredPad:
    rules: Rules
    setup: Setup
    slots: Slots
    people: People

    @cached_property
    def first(self) -> int:
        return FirstSeat.read(self.slots.get(FIRST, {"seat": 0})).seat

    @cached_property
    def state(self) -> PadState:
        return self.rules.game.score_pad(self.rules.options, self.setup.names, self.first, self.slots)

    @cached_property
    def new_names(self) -> dict[int, NewName]:
        slots = {seat: f"{NAME}{seat}" for seat in range(len(self.state.names))}
        return {seat: NewName.read(self.slots[slot]) for seat, slot in slots.items() if slot in self.slots}

    def _seat_for(self, name: str) -> Seat:
        """A name in an entry that is not stored yet means whoever has it now."""
        person = self.people.find(name)
        return self.setup.later_name(name) or Seat(name=name, person=person.id if person else None)

    @cached_property
    def seats(self) -> list[Seat]:
        """Who has each seat now."""
        first = self.setup.seats
        seats = [*first, *map(self._seat_for, self.state.names[len(first) :])]
        for seat, new in self.new_names.items():
            seats[seat] = self._seat_for(new.name)
        return seats

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.seats, self.people)

    def next_setup(self) -> Setup:
        """The setup to store with these slots."""
        setup = self.setup.model_copy(deep=True)
        written = [*self.state.names[len(setup.seats) :], *(new.name for new in self.new_names.values())]
        setup.later_names += [
            Seat(name=name) for name in dict.fromkeys(written) if not setup.later_name(name)
        ]
        for seat in range(len(setup.seats)):
            if seat not in self.new_names:
                setup.fixed_names.pop(seat, None)
            elif not self.new_names[seat].replaces:
                setup.fixed_names[seat] = self.new_names[seat].name
        if setup.family_event:
            setup.players = [self.seats[seat].model_copy() for seat in self.players]
        return setup

    @cached_property
    def players(self) -> list[int]:
        """The seats in the game. Someone who left before taking a turn did not play."""
        sheet = self.state.sheet
        scored = (
            seats for side, seats in enumerate(sheet.sides) if any(row.cells[side] for row in sheet.rows)
        )
        return sorted(set(self.state.order).union(*scored))

    @property
    def final_sheet(self) -> Sheet:
        """With its remarks, and with only the players, whose seats are numbered afresh."""
        sheet, new = self.state.sheet, {seat: at for at, seat in enumerate(self.players)}
        kept = [side for side, seats in enumerate(sheet.sides) if seats[0] in new]
        return Sheet(
            tuple(tuple(new[seat] for seat in sheet.sides[side]) for side in kept),
            tuple(replace(row, cells=tuple(row.cells[side] for side in kept)) for row in sheet.rows),
            tuple(sheet.stats[seat] for seat in new),
            tuple(
                _SEAT_IN_TEXT.sub(lambda found: named(new[int(found[1])]) if found[1] else found[0], remark)
                for remark in self.remarks
            ),
        )

    @cached_property
    def date(self) -> datetime.date | None:
        return DatePlayed.read(self.slots[DATE]).date if DATE in self.slots else None

    @property
    def ended_early(self) -> bool:
        return END in self.slots and not (self.state.finished or self.state.may_end)

    @property
    def status(self) -> Status:
        if self.state.finished:
            return "finished" if self.players[1:] else "abandoned"
        if END not in self.slots:
            return "playing"
        return "finished" if any(self.state.scores) or self.state.may_end else "abandoned"

    @cached_property
    def texts(self) -> dict[str, str]:
        """What each slot says, with `{0}` for the name of seat 0."""
        texts = {line.slot: line.text for line in self.state.lines}
        if FIRST in self.slots:
            texts[FIRST] = f"{named(self.first)} goes first" if self.first < len(self.names) else "Who starts"
        if END in self.slots:
            texts[END] = "The game ends"
        if self.date:
            texts[DATE] = f"The date is {day(self.date)}"
        for seat, new in self.new_names.items():
            who, old = _literal(new.name), _literal(new.replaces or self.state.names[seat])
            texts[f"{NAME}{seat}"] = f"{who} takes over from {old}" if new.replaces else f"{old} is now {who}"
        return texts

    @property
    def open_doubts(self) -> list[Doubt]:
        """Those that the sheet marks until someone settles them."""
        return [doubt for doubt in self.state.doubts if doubt.kind in ("uncounted", "broken")]

    @property
    def remarks(self) -> tuple[str, ...]:
        """What the final scores do not say."""
        state = self.state
        best = state.scores[state.leaders[0]]
        level = [seat for seat in state.order if state.scores[seat] == best]
        tie = []
        if sum(side[0] in level for side in state.sheet.sides) > 1:
            why = "the win is shared"
            if len(state.leaders) < len(level):
                why = f"{named(*state.leaders)} got there first, and so wins"
            tie.append(f"A tie at {best:,}: {why}.")
        replaced = [
            f"{named(seat)} took over from {_literal(new.replaces)}."
            for seat, new in self.new_names.items()
            if new.replaces and seat in self.players
        ]
        return (*tie, *state.remarks, *replaced)

    def in_words(self, text: str) -> str:
        """With names in place of `{0}` and the like."""
        return text.format(*self._names_in_text)

    @cached_property
    def _names_in_text(self) -> list[str]:
        return [isolated(name) for name in self.names]
