"""Telling everyone at a table or scorepad how it stands."""

from collections.abc import Callable

from gamenight.play.messages import OnlineSummary, PadUpdate
from gamenight.play.online import updates
from gamenight.play.online.bot_turns import wake_bots
from gamenight.play.online.requests import watch_requests
from gamenight.play.online.table import OnlineTable
from gamenight.play.pads.scorepad import Scorepad
from gamenight.play.pads.updates import pad_update

AnyTable = OnlineTable | Scorepad


def summary(table: AnyTable, key: str | None) -> OnlineSummary | PadUpdate:
    """The JSON interface's answer for the holder of this key."""
    return pad_update(table) if isinstance(table, Scorepad) else updates.summary(table, key)


def update_writer(table: AnyTable) -> Callable[[str | None], str]:
    """Writes the live update for the holder of a key."""
    if isinstance(table, Scorepad):
        same_for_all = pad_update(table).model_dump_json()
        return lambda key: same_for_all
    update_for = updates.updates(table)
    return lambda key: update_for(key).model_dump_json()


def broadcast(table: AnyTable) -> None:
    if table.listeners:
        table.listeners.tell(update_writer(table))
    if isinstance(table, OnlineTable):
        wake_bots(table)
        watch_requests(table)
        table.services.alerts.table_changed(table.code)
