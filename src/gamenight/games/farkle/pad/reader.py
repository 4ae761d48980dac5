"""Playing a Farkle scorepad's entries through.

Slots `0`, `1` and so on hold the entries in order. `7.2` is a turn that was put in later, just before
slot 7. Every turn names its seat, so a missing one leaves an empty box and moves nobody else's score.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count as counting
from math import gcd

from gamenight.engine.errors import IllegalMove
from gamenight.engine.pad import Carried, Doubt, DoubtKind, EntryText, PadCell, Seating, Slots, seating_text
from gamenight.engine.words import count, named
from gamenight.games.farkle.pad.entries import (
    ComingBack,
    FarkleEntry,
    Joining,
    Leaving,
    TurnSkipped,
    TurnTaken,
    read_entry,
)
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.race import Race, Turn
from gamenight.games.farkle.rules.scoring import DICE, scoring_keeps

NO_STAKES = "There were no stakes on offer to take."
_ALREADY_OVER = "The game was already over."
_NOT_PLAYING = "That player is not in the game."
_SLOT = re.compile(r"(\d+)(\.\d+)?")


@lru_cache(maxsize=16)
def score_step(options: FarkleOptions) -> int:
    return gcd(*scoring_keeps(options).values())


@lru_cache(maxsize=16)
def _best_roll(options: FarkleOptions) -> int:
    return max(scoring_keeps(options).values())


@dataclass(frozen=True)
class Box:
    """One player's place in one round."""

    seat: int
    cell: PadCell
    offer: int | None = None  # the stakes that this turn took, or could have


class PadReader:
    def __init__(self, options: FarkleOptions, players: Sequence[str], first: int, slots: Slots) -> None:
        self.options, self.slots = options, slots
        self.names = list(players)
        self.race = Race.begin(options, len(players), first if first < len(players) else 0)
        self.boxes: list[Box] = []
        self.lines: list[EntryText] = []
        self.doubts: list[Doubt] = []
        self.carried: dict[str, Carried] = {}
        self._first = first
        self._offered_by: str | None = None
        self._had_last_turn: set[int] = set()
        gaps: dict[int, dict[str, FarkleEntry]] = defaultdict(dict)
        for slot in sorted(slots):
            if match := _SLOT.fullmatch(slot):
                gaps[int(match[1])][slot] = read_entry(slots[slot])
        self.next_slot = str(max(gaps, default=-1) + 1)
        for number in sorted(gaps):
            for slot, entry in self._in_turn_order(str(number), gaps[number]):
                self.lines.append(EntryText(slot, self._read(slot, entry)))

    def _in_turn_order(self, slot: str, entries: dict[str, FarkleEntry]) -> Iterator[tuple[str, FarkleEntry]]:
        """The turns put in before this slot, as play comes round to each, and then its own entry."""
        own = entries.pop(slot, None)
        turns = {name: one for name, one in entries.items() if isinstance(one, TurnTaken | TurnSkipped)}
        if len(turns) < len(entries):
            raise IllegalMove("Only a turn can be put in between two entries.")
        while turns:
            wait = {seat: place for place, seat in enumerate(self.race.from_seat(self.race.seat))}
            soonest = min(turns, key=lambda name: wait.get(turns[name].seat, len(wait)))
            yield soonest, turns.pop(soonest)
        if own:
            yield slot, own

    def _doubt(self, slot: str, kind: DoubtKind, reason: str, rule: str | None = None) -> None:
        if kind == "uncounted" or not self.slots[slot].get("sure"):
            self.doubts.append(Doubt(slot, kind, reason, rule))

    def _name(self, seat: int) -> str:
        return named(seat) if 0 <= seat < len(self.names) else "Someone"

    def _read(self, slot: str, entry: FarkleEntry) -> str:
        match entry:
            case TurnTaken() | TurnSkipped():
                return self._turn(slot, entry)
            case Joining():
                return self._join(slot, entry)
            case Leaving():
                return self._leave(slot, entry)
            case ComingBack():
                return self._come_back(slot, entry)
            case Seating():
                return self._reseat(slot, entry)

    def _turn(self, slot: str, turn: TurnTaken | TurnSkipped) -> str:
        seat, who = turn.seat, self._name(turn.seat)
        if isinstance(turn, TurnSkipped):
            text, note = f"{who} is skipped", "skipped"
        else:
            text = f"{who} banks {turn.points:,}" if turn.points else f"{who} farkles"
            note = f"{turn.points:,}" if turn.points else "farkle"
        if seat not in self.race.playing:
            self._doubt(slot, "uncounted", _NOT_PLAYING, "turn")
            if 0 <= seat < len(self.names):
                self.boxes.append(Box(seat, PadCell(slot, note=note)))
            return text
        while self.race.seat != seat:
            if not self.race.over:
                self.boxes.append(Box(self.race.seat, PadCell(self._gap_before(slot)), self._offer()))
            self._pass(self.race.after_skip())
        if self.race.over and not (isinstance(turn, TurnTaken) and turn.after_end):
            self._doubt(slot, "uncounted", _ALREADY_OVER, "winning")
        elif isinstance(turn, TurnTaken):
            return self._score(slot, turn)
        self.boxes.append(Box(seat, PadCell(slot, note=note), self._offer()))
        self._pass(self.race.after_skip())
        return text

    def _offer(self) -> int | None:
        return self.race.offer.points if self.race.offer else None

    def _pass(self, after: Race) -> None:
        if after.closer is not None:
            self._had_last_turn.add(self.race.seat)
        self.race = after

    def _gap_before(self, slot: str) -> str:
        """The slot for the missing turn of whoever is up. Every phone is given the same one."""
        seats = self.options.pad_sizes[-1] * 2
        names = (f"{slot.partition('.')[0]}.{self.race.seat + seats * tries}" for tries in counting())
        return next(name for name in names if name not in self.slots)

    def _stakes(self, slot: str, turn: TurnTaken) -> int:
        if not turn.stakes or turn.stakes_points:
            return turn.stakes * (turn.stakes_points or 0)
        offer = self._offer()
        if offer is None:
            self._doubt(slot, "broken", NO_STAKES, "high-stakes")
            return 0
        self.carried[slot] = Carried(self._offered_by, {"stakes_points": offer})
        return offer

    def _score(self, slot: str, turn: TurnTaken) -> str:
        who, stakes = named(turn.seat), self._stakes(slot, turn)
        banked = turn.points and stakes + turn.points
        penalty = None if banked else self.race.farkle_penalty()
        cell = PadCell(slot, Turn(turn.seat, banked, stakes, penalty).sheet_cell())
        self.boxes.append(Box(turn.seat, cell, stakes or self._offer()))
        if not banked:
            self._pass(self.race.after_farkle(stakes))
            cost = f", the third in a row, and loses {penalty:,}" if penalty else ""
            return f"{who} farkles{' on the stakes' if stakes else ''}{cost}"
        self._question(slot, turn, banked)
        self._pass(self.race.with_bank(banked, turn.dice_left, stakes))
        self._offered_by = slot
        taken = f" ({stakes:,} stakes + {turn.points:,})" if stakes else ""
        left = f", {count(turn.dice_left, 'die', 'dice')} left" if turn.dice_left else ""
        return f"{who} banks {banked:,}{taken}{left}"

    def _question(self, slot: str, turn: TurnTaken, banked: int) -> None:
        step = score_step(self.options)
        if turn.dice_left == DICE and self.options.must_roll_hot_dice:
            self._doubt(slot, "broken", "Hot dice must be rolled before you can bank.", "hot-dice")
        try:
            self.race.check_bank(banked)
        except IllegalMove as refusal:
            self._doubt(slot, "broken", refusal.reason, refusal.rule)
        if turn.points % step:
            self._doubt(
                slot, "broken", f"Dice score in steps of {step}. Is {turn.points:,} right?", "scoring"
            )
        if turn.points > _best_roll(self.options):
            self._doubt(slot, "unusual", f"{turn.points:,} is a very big turn for {named(turn.seat)}.")

    def _seat(self, slot: str, seat: int, before: int) -> None:
        race, most = self.race, self.options.pad_sizes[-1]
        if race.over and len(race.playing) > 1:
            self._doubt(slot, "uncounted", _ALREADY_OVER, "winning")
        elif len(race.playing) == most:
            self._doubt(slot, "uncounted", f"A Farkle scorepad is for {most} players at most.", "table")
        elif not 0 <= before < len(self.names) or before == seat:
            self._doubt(slot, "uncounted", "Choose a place beside someone who is still playing.")
        else:
            self.race = race.joined_by(seat, before, last_turn=seat not in self._had_last_turn)
            if seat == self._first and not self.boxes:
                self.race = replace(self.race, seat=seat)

    def _join(self, slot: str, joining: Joining) -> str:
        """The new seat is made whatever is wrong with the entry, so that later seats keep their numbers."""
        seat = len(self.names)
        if self.race.closer is not None and not self.race.over:
            self._doubt(slot, "broken", "The last round has begun, so it is too late to join.", "winning")
        self.names.append(joining.join)
        self.race = replace(self.race, scores=(*self.race.scores, 0))
        self._seat(slot, seat, joining.before)
        return f"{named(seat)} joins"

    def _leave(self, slot: str, leaving: Leaving) -> str:
        if self.race.over:
            self._doubt(slot, "uncounted", _ALREADY_OVER, "winning")
        elif leaving.leave not in self.race.playing:
            self._doubt(slot, "uncounted", _NOT_PLAYING)
        else:
            self.race = self.race.left_by(leaving.leave)
        return f"{self._name(leaving.leave)} leaves"

    def _come_back(self, slot: str, coming: ComingBack) -> str:
        if coming.back in self.race.playing or not 0 <= coming.back < len(self.names):
            self._doubt(slot, "uncounted", "Only someone who has left can come back.")
        else:
            self._seat(slot, coming.back, coming.before)
        return f"{self._name(coming.back)} comes back"

    def _reseat(self, slot: str, seating: Seating) -> str:
        """Who is playing can change under this entry, so it moves only those whom it lists."""
        race = self.race
        if len(set(seating.order)) < len(seating.order):
            raise IllegalMove("A new order must list every player once.")
        listed = [seat for seat in seating.order if seat in race.playing]
        places = iter(listed)
        playing = tuple(next(places) if seat in listed else seat for seat in race.playing)
        latest = next((box.seat for box in reversed(self.boxes) if box.seat in playing), None)
        self.race = race.reseated(playing, after=latest)
        return seating_text(playing)
