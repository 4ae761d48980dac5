"""Keeping the names on unfinished scorepads in step with the family's people."""

import secrets
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of
from gamenight.engine.registry import GAMES
from gamenight.people.people import current_name
from gamenight.play.pads.log import PadWrite
from gamenight.play.pads.scored import NAME
from gamenight.play.pads.scorepad import Scorepad
from gamenight.play.registry import Registry
from gamenight.play.stored import UNFINISHED, latest_pads
from gamenight.storage.errors import StorageFault

MOST_PADS = 50  # of each game. On an older one, the old name still means the same person.


def _codes(connection: Connection) -> list[str]:
    return [row.code for game in GAMES for row in latest_pads(connection, game, MOST_PADS, UNFINISHED)]


def _wanted(connection: Connection, pad: Scorepad, old: str, new: str, parted: bool) -> list[int]:
    """The seats to rename. When two people are parted, only those that began under the name that left."""
    first = pad.state.names
    return [
        seat
        for seat, name in enumerate(pad.names)
        if name != new
        and (spelling_of(name) == spelling_of(old) or current_name(connection, name) == new)
        and (not parted or current_name(connection, first[seat]) == new)
    ]


async def rename_on_pads(registry: Registry, old: str, new: str, parted: bool = False) -> None:
    services = registry.services
    for code in await services.read(_codes):
        # A pad that has both names at one table refuses, and keeps them.
        with suppress(Refused, StorageFault):
            pad = await registry.scorepad(code)
            for seat in await services.read(partial(_wanted, pad=pad, old=old, new=new, parted=parted)):
                slot = f"{NAME}{seat}"
                value = {**pad.log.slots.get(slot, {}), "name": new}
                seen = pad.log.versions.get(slot, 0)
                await pad.write(PadWrite(id=secrets.token_hex(8), slot=slot, value=value, seen=seen))
