"""A finished game, one move at a time, with every card shown."""

from collections import deque
from itertools import islice
from typing import Any

from gamenight.games.record import Record, steps
from gamenight.tables.log import Play
from gamenight.tables.pictures import RECENT_PLAYS, sendable, told


def position_after(record: Record, names: list[str], made: int) -> dict[str, Any]:
    made = max(0, min(made, len(record.moves)))
    recent = deque(enumerate(islice(steps(record), made), 1), maxlen=RECENT_PLAYS)
    state = recent[-1][1].after if recent else record.opening()
    plays = [Play(number, step.before.turn, False, (), step.after.events) for number, step in recent]
    return {
        "made": made,
        "moves": len(record.moves),
        "seats": [{"name": name} for name in record.players],
        "view": sendable(state.view(None)),
        "hidden": state.hidden_cards(),
        "news": [told(play, names) for play in plays],
    }
