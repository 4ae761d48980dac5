"""Keeps a day's games in order when some are stored already.

Results with the same time count in the order that they were stored. A corrected first game would then come
last, so such a day's games are set a second apart.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from gamenight.history.past_games import PastGame
from gamenight.history.results import IMPORTED, Result
from gamenight.imports.matching import Match, Plan


@dataclass
class _Slot:
    played: datetime
    stored: PastGame | None = None
    match: Match | None = None  # that is to be stored here


def timed_results(plan: Plan) -> tuple[list[tuple[Result, int | None]], dict[int, datetime]]:
    """The results to store, each with the id that it replaces, and new times for stored ones."""
    stored = defaultdict[tuple[str, date], list[PastGame]](list)
    for past in plan.stored:
        if past.source in IMPORTED:
            stored[past.game, past.played.date()].append(past)
    days = defaultdict[tuple[str, date], list[Match]](list)
    for match in plan.matches:
        days[match.game.result.game, match.game.result.played.date()].append(match)
    times, moved = {}, {}
    for day, matches in days.items():
        if day in stored and any(match.action != "skip" for match in matches):
            for slot in _spaced(_slots(matches, stored[day])):
                if slot.match:
                    times[id(slot.match)] = slot.played
                if slot.stored and slot.stored.played != slot.played:
                    moved[slot.stored.id] = slot.played
    new = []
    for match in plan.doing("add", "replace"):
        old, result = match.stored if match.action == "replace" else None, match.game.result
        played = times.get(id(match)) or _time_of(match, old)
        new.append((replace(result, played=played), old.id if old else None))
    return new, moved


def _time_of(match: Match, replaced: PastGame | None) -> datetime:
    played = match.game.result.played
    return replaced.played if replaced and played.time() == time() else played


def _slots(matches: list[Match], stored: list[PastGame]) -> list[_Slot]:
    """A new game goes before the next one in its file that is stored, or else last."""
    own = {past.id: _Slot(past.played, past) for past in stored}
    before: dict[int, list[_Slot]] = {}
    waiting: list[_Slot] = []
    for match in matches:
        if match.action != "add" and match.stored and match.stored.id in own:
            before[match.stored.id], waiting = waiting, []
            if match.action == "replace":
                own[match.stored.id] = _Slot(_time_of(match, match.stored), match.stored, match)
        elif match.action != "skip":
            replaced = match.stored if match.action == "replace" else None
            waiting.append(_Slot(_time_of(match, replaced), match=match))
    slots = [slot for key in own for slot in (*before.get(key, ()), own[key])] + waiting
    return sorted(slots, key=lambda slot: slot.played.replace(second=0, microsecond=0))


def _spaced(slots: list[_Slot]) -> list[_Slot]:
    for earlier, slot in pairwise(slots):
        end_of_day = datetime.combine(slot.played, time(23, 59, 59))
        slot.played = max(slot.played, min(earlier.played + timedelta(seconds=1), end_of_day))
    return slots
