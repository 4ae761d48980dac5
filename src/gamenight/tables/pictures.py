"""All that leaves an online table. Cards come only from a seat's view and from events, which are public."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pydantic_core import to_json, to_jsonable_python

from gamenight.tables.consent import deciders, may_agree

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from gamenight.games.state import View
    from gamenight.tables.log import Play
    from gamenight.tables.online import OnlineTable
    from gamenight.tables.setup import Proposal

RECENT_PLAYS = 3
STORY_PLAYS = 400


def sendable(view: View) -> Any:
    return to_jsonable_python(view, exclude={"memory"})


def _view(table: OnlineTable, seats: Sequence[int]) -> Any:
    """A device with several seats gets the spectator's view, to show while it is passed on."""
    return sendable(table.log.state.view(seats[0] if len(seats) == 1 else None)) if table.started else None


def _standing(table: OnlineTable) -> dict[str, Any]:
    state = table.log.state if table.started else None
    return table.heading() | {
        "turn": table.turn,
        "scores": state.scores if state else [0] * len(table.names),
        "winners": state.winners if state else [],
    }


def summary(table: OnlineTable, key: str | None) -> dict[str, Any]:
    return _standing(table) | {"players": table.names, "view": _view(table, table.setup.held_by(key))}


def told(play: Play, names: Sequence[str]) -> dict[str, Any]:
    events = [
        {
            "kind": event.kind,
            "seat": event.seat,
            "text": event.told(names),
            "cards": event.cards,
            "dice": event.dice,
        }
        for event in play.events
    ]
    return {"number": play.number, "seat": play.seat, "events": events}


def story(table: OnlineTable) -> dict[str, Any]:
    """The log in plain words, and the score sheet. Pages ask for it only when someone looks."""
    names = table.names_in_text
    return {
        "plays": [told(play, names) for play in table.log.plays[-STORY_PLAYS:]],
        "notices": table.setup.notices,
        "sheet": table.log.state.sheet(),
    }


def _asked(table: OnlineTable, proposal: Proposal, key: str | None) -> dict[str, Any]:
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "seat": proposal.seat,
        "mine": proposal.key == key,
        "waiting": deciders(table.setup, proposal),
        "to_answer": may_agree(table.setup, proposal, key),
    }


def for_pages(table: OnlineTable) -> Callable[[str | None], str]:
    setup, present, names = table.setup, table.audience.present(), table.names_in_text
    shared = _standing(table) | {
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "person": seat.key is not None,
                "present": seat.key in present,
                "hints_used": seat.hints_used,
            }
            for seat in setup.seats
        ],
        "sides": table.rules.options.sides(len(names)),
        "pace": setup.pace,
        "hints": setup.hints,
        "learning": setup.learning,
        "notice": setup.notices[-1] if setup.notices else None,
    }
    if table.started:
        plays = table.log.plays
        shared["news"] = [told(play, names) for play in plays[-RECENT_PLAYS:]]
        shared["roll_off"] = () if plays else setup.roll_off
        shared["sheet"] = table.log.state.sheet() if table.over else None

    def picture(key: str | None) -> str:
        seats = setup.held_by(key)
        own = {
            "mine": seats,
            "view": _view(table, seats),
            "proposals": [_asked(table, proposal, key) for proposal in setup.proposals],
            "may_undo": table.status == "playing" and table.log.last_play_by(seats) is not None,
        }
        if len(seats) > 1 and table.turn in seats:
            own["view_on_turn"] = _view(table, [table.turn])
        return to_json(shared | own).decode()

    return picture
