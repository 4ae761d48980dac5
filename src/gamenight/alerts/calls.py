"""What a table is waiting for from each browser. A call is made of names alone, so it can hold no card."""

from dataclasses import dataclass, field

from gamenight.engine.names import isolated
from gamenight.play.online.requests import named_by, requests_in
from gamenight.play.online.table import OnlineTable


@dataclass(frozen=True)
class Call:
    about: str  # while this stays the same, it is the same call, and is sent once at most
    words: str = field(compare=False)
    # Whether someone who saw it, and left without answering, is still alerted.
    reminds: bool = field(default=True, compare=False)
    also_shown_at: str = field(default="", compare=False)  # another table's code


def call_for(table: OnlineTable, key: str) -> Call | None:
    setup, seats = table.setup, table.setup.held_by(key)
    if table.over or not setup.counts:
        return None
    for request in requests_in(table, setup):
        if key != request.proposal.key and request.may_answer(key):
            # The question itself may name the cards that an undo would take back.
            return Call(request.proposal.id, f"{request.subject()} is waiting for your answer.")
    if table.turn in seats and table.seats[table.turn].is_person:
        others_wait = any(seat.key not in (None, key) for seat in table.seats)
        words = f"It’s your turn, {table.names_in_text[table.turn]}."
        return Call(f"turn {table.turn}", words, reminds=others_wait)
    if table.status == "lobby" and setup.invitation and setup.invitation.key != key:
        words = f"{isolated(named_by(table, setup.invitation.key)) or 'Someone'} would like a rematch."
        return Call("rematch", words, reminds=False, also_shown_at=setup.invitation.after)
    return None
