"""The released experts as players of the compiled round, each by its own network and quick search."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import numba
from numba import literal_unroll

from gamenight.bots.arrays import new_struct, struct_dtype
from gamenight.games.hand_and_foot.bots.kernel import simulator
from gamenight.games.hand_and_foot.bots.kernel.features import DRAWING
from gamenight.games.hand_and_foot.bots.kernel.look_ahead import play_choice
from gamenight.games.hand_and_foot.bots.kernel.network import MARGIN, TRAINED_POINT_VALUES
from gamenight.games.hand_and_foot.bots.kernel.position import POSITION
from gamenight.games.hand_and_foot.bots.kernel.simulator import TAKES
from gamenight.games.hand_and_foot.bots.kernel.turn_state import BEST_TURN
from training.releases import RELEASES, released

# What the first release calls what the second and this one do.
FIRST_NAMES = {
    "begin_turn": "begin",
    "rate_turn": "weigh",
    "load_network": "trained",
    "TURN_STATE": "TURN",
    "discard": "stop",
    "since_discarded": "since_thrown",
    "point_values": "prices",
}


def _player(release: str, names: dict[str, str]) -> tuple[Any, Callable[..., None]]:
    """A struct that is ready for the release's expert to think in, and a kernel that plays its turn there."""

    def kernel(module: str) -> ModuleType:
        return released(release, f"bots.hand_and_foot.kernel.{module}")

    def find(module: str, name: str) -> Any:
        return getattr(kernel(module), names.get(name, name))

    search, begin, rate = find("search", "search"), find("turn", "begin_turn"), find("turn", "rate_turn")
    network, position = find("network", "load_network")(), find("position", "POSITION")
    layout = find("turn" if names else "turn_state", "TURN_STATE")
    room = new_struct(struct_dtype(network=network.dtype, turn=layout, position=position, choice=BEST_TURN))
    room["network"], room["turn"]["outputs"] = network, network["outputs"][MARGIN]
    values = room["turn"][names.get("point_values", "point_values")]
    values[:] = TRAINED_POINT_VALUES[: len(values)]
    shared = tuple(name for name in position.names if name in POSITION.names)
    discard, ages = (names.get(name, name) for name in ("discard", "since_discarded"))
    jit = partial(numba.njit, nogil=True)

    @jit
    def show(table: Any, room: Any) -> None:
        for name in literal_unroll(shared):
            room.position[name] = table.position[name]
        room.position[ages] = table.position.since_discarded

    @jit
    def choose(table: Any, room: Any) -> float:
        """Leaves the best way to finish the turn in `room.choice`."""
        show(table, room)
        search(room.position, room.network, room.turn, False)
        best = room.turn.best[1 if room.turn.best[1].value >= room.turn.best[0].value else 0]
        room.choice.naturals[:], room.choice.wilds[:] = best.naturals, best.wilds
        room.choice.discard = best[discard]
        return best.value

    @jit
    def play_turn(rounds: Any, network: Any, turn: Any, room: Any) -> None:
        """`network` and `turn` are only scratch space, for working out an opening."""
        table, seat, best_way = rounds[0], rounds[0].position.seat, -1
        show(table, room)
        begin(room.position, room.network, room.turn)
        room.turn[discard] = DRAWING
        best_value = rate(room.position, room.network, room.turn)
        for way in range(len(TAKES)):
            if simulator.may_take(table, way):
                rounds[1] = rounds[0]
                if simulator.take(rounds[1], network, turn, way) and choose(rounds[1], room) > best_value:
                    best_way, best_value = way, choose(rounds[1], room)
        if best_way < 0:
            simulator.draw(table)
        else:
            simulator.take(table, network, turn, best_way)
        while not table.over and table.position.seat == seat:
            simulator.pick_up_foot(table)
            if not table.over:
                choose(table, room)
                play_choice(table, room.choice)

    return room, play_turn


(FIRST_ROOM, first_turn), (SECOND_ROOM, second_turn) = map(_player, RELEASES, (FIRST_NAMES, {}))
