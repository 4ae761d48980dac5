"""A finished game, one move at a time, with every card shown."""

from collections import deque
from itertools import islice

from gamenight.games import game_named
from gamenight.games.names import isolated
from gamenight.games.record import Record, steps
from gamenight.tables.messages import ReplayStep, SeatStatus
from gamenight.tables.online.log import LoggedMove
from gamenight.tables.online.updates import RECENT_MOVES, told


def position_after(record: Record, seats: list[SeatStatus], made: int) -> ReplayStep:
    names = [isolated(seat.name) for seat in seats]
    made = max(0, min(made, len(record.moves)))
    recent = deque(enumerate(islice(steps(record), made), 1), maxlen=RECENT_MOVES)
    state = recent[-1][1].after if recent else record.opening()
    logged = [LoggedMove(number, step.before.turn, False, (), step.after.events) for number, step in recent]
    return ReplayStep(
        made=made,
        moves=len(record.moves),
        seats=seats,
        view=state.view(None),
        hidden=state.hidden_cards(),
        news=[told(move, game_named(record.game), names) for move in logged],
    )
