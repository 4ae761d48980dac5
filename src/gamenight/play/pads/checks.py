"""Whether a scorepad takes an entry, and what else must change with it."""

from collections.abc import Mapping
from dataclasses import replace

from gamenight.engine.errors import DoubtfulEntry, IllegalMove, Refused
from gamenight.engine.names import check_names
from gamenight.engine.pad import Doubt
from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.engine.words import count
from gamenight.history.results import check_date_played
from gamenight.play.pads.log import Changes, LoggedEntry, PadWrite, Value, changed
from gamenight.play.pads.scored import DATE, END, FIRST, NAME, ScoredPad
from gamenight.play.setup import names_of

MOST_NAMES = 24  # of everyone who has come and gone


def _after(pad: ScoredPad, changes: Changes) -> ScoredPad:
    return replace(pad, slots=changed(pad.slots, changes))


def goes_on_playing(before: ScoredPad, after: ScoredPad, slot: str) -> bool:
    """The slot is new and comes after all the others, so it fixes nothing."""
    return slot not in before.slots and [line.slot for line in after.state.lines[-1:]] == [slot]


def _largest_number(value: object) -> int:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return max(map(_largest_number, value), default=0)
    return abs(value) if isinstance(value, int) else 0


def _check(before: ScoredPad, after: ScoredPad, write: PadWrite) -> None:
    slot, old, new = write.slot, before.state.names, after.state.names
    if len(old) != len(new) and any(one != other for one, other in zip(old, new, strict=False)):
        raise Refused("Someone else joined after that. Have this player leave instead.")
    if len(new) > max(len(old), MOST_NAMES):
        raise Refused(f"A scorepad holds {MOST_NAMES} names at most.")
    for seat, who in enumerate(after.seats):
        if [who] != before.seats[seat : seat + 1]:
            [name] = names_of([who], after.people)
            for other in (*after.seats[:seat], *after.seats[seat + 1 :]):
                check_names([*names_of([other], after.people), name])
    # Checked here and not on reading, so that a pad that holds more still opens, and can be fixed.
    most = max(LARGEST_SCORE, _largest_number(before.state.scores))
    if _largest_number(write.value) > LARGEST_SCORE or _largest_number(after.state.scores) > most:
        raise IllegalMove(f"That is too large. A number or a total can be {LARGEST_SCORE:,} at most.")
    if write.value is None:
        return
    if slot not in after.texts:
        raise Refused("It is not time for that entry.")
    if slot == FIRST and after.first >= len(new):
        raise IllegalMove("Choose one of the players to start.")
    if slot == END and write.value:
        raise Refused("An ending has no details.")
    if slot == DATE and after.date:
        check_date_played(after.date)
    if END in before.slots and not before.state.finished and goes_on_playing(before, after, slot):
        raise Refused("This game was ended early. Keep playing first.")


def _knock_on_changes(before: ScoredPad, after: ScoredPad, slot: str) -> dict[str, Value]:
    """Points carried from an entry that has gone stay with their taker. A name goes with its seat."""
    still = after.state.carried
    kept: dict[str, Value] = {
        other: {**before.slots[other], **carried.fixed}
        for other, carried in before.state.carried.items()
        if other != slot and (other not in still or still[other].source != carried.source)
    }
    return kept | {f"{NAME}{seat}": None for seat in before.new_names if seat >= len(after.names)}


def _new_doubts(before: ScoredPad, after: ScoredPad, slot: str) -> list[Doubt]:
    """Those of the entry itself come first."""
    known = {(doubt.slot, doubt.kind, doubt.rule) for doubt in before.open_doubts}
    return [doubt for doubt in after.state.doubts if doubt.slot == slot] + [
        doubt
        for doubt in after.open_doubts
        if doubt.slot != slot and (doubt.slot, doubt.kind, doubt.rule) not in known
    ]


def _check_its_time(before: ScoredPad, after: ScoredPad) -> None:
    """A new entry that leaves a box empty is out of turn, or is a turn that someone else has entered."""
    if len(after.state.missing) > len(before.state.missing):
        known = {missing.text for missing in before.state.missing}
        lack = next(missing.text for missing in after.state.missing if missing.text not in known)
        raise DoubtfulEntry(after.in_words(f"It is not time for that entry. {lack}."), "turn")


def _question(after: ScoredPad, slot: str, doubts: list[Doubt]) -> DoubtfulEntry:
    sentences = [doubt.reason for doubt in doubts if doubt.slot == slot]
    others = [doubt for doubt in doubts if doubt.slot != slot]
    for kind, effect in (("broken", "breaks a rule"), ("uncounted", "does not count")):
        if upset := [doubt for doubt in others if doubt.kind == kind]:
            more = len({doubt.slot for doubt in upset}) - 1
            sentences.append(f"With this, “{after.texts[upset[0].slot]}” {effect}. {upset[0].reason}")
            sentences += [f"The same goes for {count(more, 'other entry', 'other entries')}."] * bool(more)
    return DoubtfulEntry(after.in_words(" ".join(sentences)), doubts[0].rule)


def _text(before: ScoredPad, after: ScoredPad, write: PadWrite) -> str:
    if write.value is None:
        removed = before.in_words(before.texts.get(write.slot, "an entry"))
        return "The game goes on" if write.slot == END else f"Removed: {removed}"
    return "Changed to: " * (write.slot in before.slots) + after.in_words(after.texts[write.slot])


def reviewed(before: ScoredPad, write: PadWrite) -> tuple[LoggedEntry, ScoredPad]:
    """The entry for the log and the pad after it, or a refusal."""
    slot = write.slot
    changes: dict[str, Value] = {slot: write.value}
    after = _after(before, changes)
    _check(before, after, write)
    if knock_on := _knock_on_changes(before, after, slot):
        changes |= knock_on
        after = _after(before, changes)
    doubts = _new_doubts(before, after, slot)
    for doubt in doubts:
        if doubt.slot == slot and doubt.kind == "uncounted":
            raise IllegalMove(after.in_words(doubt.reason), doubt.rule)
    if write.doubts == "accept":
        settled = (doubt.slot for doubt in doubts if doubt.kind != "uncounted")
        changes |= {one: {**after.slots[one], "sure": True} for one in settled}
        after = _after(before, changes)
    else:
        if slot not in before.slots and slot != FIRST:
            _check_its_time(before, after)
        if doubts:
            raise _question(after, slot, doubts)
    value, text = changes.pop(slot), _text(before, after, write)
    return LoggedEntry(id=write.id, slot=slot, value=value, others=changes, text=text), after
