"""What a scorepad tells its pages."""

from itertools import islice

from gamenight import clock
from gamenight.engine.pad import Doubt, EntryText
from gamenight.play.messages import PadStep, PadUpdate, SlotFault, SlotText
from gamenight.play.pads.log import Step
from gamenight.play.pads.scorepad import Scorepad

RECENT_IDS = 8


def pad_update(pad: Scorepad) -> PadUpdate:
    scored, state, log = pad.scored, pad.state, pad.log

    def step(steps: list[Step]) -> PadStep | None:
        if not steps:
            return None
        return PadStep(number=steps[-1].number, slot=steps[-1].slot, text=steps[-1].text)

    def text(line: EntryText) -> SlotText:
        return SlotText(slot=line.slot, text=scored.in_words(line.text))

    def fault(doubt: Doubt) -> SlotFault:
        return SlotFault(
            slot=doubt.slot, reason=scored.in_words(doubt.reason), counts=doubt.kind != "uncounted"
        )

    return PadUpdate(
        **vars(pad.heading()),
        players=tuple(scored.names),
        badges=pad.badges,
        order=state.order,
        started=state.started,
        complete=state.finished,
        ended_early=scored.ended_early,
        lowest_wins=pad.rules.options.lowest_wins(),
        date=pad.day if pad.over else scored.date or clock.today(),
        view=state.view,
        sheet=state.sheet,
        grid=state.grid,
        slots={slot: dict(value) for slot, value in log.slots.items()},
        versions=log.versions,
        lines=[*map(text, state.lines)],
        missing=[*map(text, state.missing)],
        faults=[*map(fault, scored.open_doubts)],
        recent_ids=[*islice(reversed(log.ids), RECENT_IDS)],
        undo=step(log.done),
        redo=step(log.undone),
        remarks=[*map(scored.in_words, scored.remarks)] if pad.status == "finished" else [],
    )
