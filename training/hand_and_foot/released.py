"""The released experts as players of the compiled round, each by its own network and quick search."""

from collections.abc import Callable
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


def _player(release: str, turn_module: str) -> tuple[Any, Callable[..., None]]:
    """A struct that is ready for the release's expert to think in, and a kernel that plays its turn there."""

    def find(module: str, name: str) -> Any:
        return getattr(released(release, f"bots.hand_and_foot.kernel.{module}"), name)

    search, begin, rate = find("search", "search"), find("turn", "begin_turn"), find("turn", "rate_turn")
    network, position = find("network", "load_network")(), find("position", "POSITION")
    turn = find(turn_module, "TURN_STATE")
    room = new_struct(struct_dtype(network=network.dtype, turn=turn, position=position, choice=BEST_TURN))
    room["network"], room["turn"]["outputs"] = network, network["outputs"][MARGIN]
    room["turn"]["point_values"] = TRAINED_POINT_VALUES[: len(network["outputs"])]
    shared = tuple(name for name in position.names if name in POSITION.names)

    @numba.njit
    def choose(table: Any, room: Any, drawing: bool) -> float:
        """The value of drawing, or else of the best way to finish the turn, left in `room.choice`."""
        for name in literal_unroll(shared):
            room.position[name] = table.position[name]
        if drawing:
            begin(room.position, room.network, room.turn)
            room.turn.discard = DRAWING
            return rate(room.position, room.network, room.turn)
        search(room.position, room.network, room.turn, False)
        best = room.turn.best[1 if room.turn.best[1].value >= room.turn.best[0].value else 0]
        room.choice.naturals[:], room.choice.wilds[:] = best.naturals, best.wilds
        room.choice.discard = best.discard
        return best.value

    @numba.njit
    def play_turn(rounds: Any, network: Any, turn: Any, room: Any) -> None:
        """`network` and `turn` are only scratch space, for working out an opening."""
        table, seat = rounds[0], rounds[0].position.seat
        for way in range(len(TAKES)):
            if simulator.may_take(table, way):
                rounds[1] = rounds[0]
                may = simulator.take(table, network, turn, way)
                if may and choose(table, room, False) > choose(rounds[1], room, True):
                    break
                rounds[0] = rounds[1]
        else:
            simulator.draw(table)
        while not table.over and table.position.seat == seat:
            simulator.pick_up_foot(table)
            if not table.over:
                choose(table, room, False)
                play_choice(table, room.choice)

    return room, play_turn


(FIRST_ROOM, first_turn), (SECOND_ROOM, second_turn) = map(_player, RELEASES, ("turn", "turn_state"))
