"""What a request asks, and what will end its wait, in a player's words."""

from gamenight.engine.names import isolated
from gamenight.engine.words import count, listing
from gamenight.play.online.deciders import deciders, holder_seconds_left, seats_with_a_say
from gamenight.play.online.log import LoggedMove
from gamenight.play.online.table import OnlineTable
from gamenight.play.setup import Proposal


def what_undo_erases(table: OnlineTable, logged: LoggedMove) -> str:
    """The move itself, every move since, and the scores that would change."""
    names, log = table.names_in_text, table.log
    parts = [f"“{' '.join(event.told(names) for event in logged.events)}”"]
    if later := log.entries_after(logged):
        movers = listing(dict.fromkeys(names[other.seat or 0] for other in later))
        parts.append(f"{count(len(later), 'later move')} by {movers} would go too.")
    before, now = log.state_before(logged).scores, log.state.scores
    parts += [
        f"{listing(names[seat] for seat in seats)} would go from {now[seats[0]]:,} to {before[seats[0]]:,}."
        for seats in table.rules.options.sides(len(names))
        if before[seats[0]] != now[seats[0]]
    ]
    return " ".join(parts)


def question(table: OnlineTable, proposal: Proposal, key: str | None) -> str:
    name, asker = table.names_in_text[proposal.seat], isolated(proposal.name)
    own_seat = table.setup.seats[proposal.seat].key == key
    match proposal.kind:
        case "undo":
            logged = table.log.move_to_undo(proposal.seat)
            erased = what_undo_erases(table, logged) if logged else "a move."
            return f"{name} would like to take back: {erased}"
        case "abandon":
            wish = "close this table" if table.status == "lobby" else "abandon the game"
            return f"{name} would like to {wish}."
        case "guest":
            return f"{asker} would like to join, and take over from the bot {name}."
        case "unseat":
            whose = "your" if own_seat else f"{name}’s"
            return f"{asker} would like to {'give a bot' if proposal.bot else 'empty'} {whose} seat."
    if own_seat:
        return f"Another browser is asking for your seat, {name}. Is that you?"
    return f"Is that {name}, asking for their seat from another browser?"


def what_ends_the_wait(table: OnlineTable, proposal: Proposal) -> str:
    setup, names, present = table.setup, table.names_in_text, table.listeners.present()
    awaited = deciders(table, setup, proposal)
    if not awaited:
        return "This will go ahead in a moment."
    joiner = "or" if proposal.kind == "seat" else "and"
    waiting = f"Waiting for {listing((names[seat] for seat in awaited), joiner)}"
    if holder_seconds_left(table, setup, proposal):
        others = proposal.kind == "seat" and set(seats_with_a_say(table, setup)) - {proposal.seat}
        then = "someone else at the table can agree" if others else "it goes ahead"
        return f"{waiting} to answer on the device that has the seat. After half a minute, {then}."
    away = [names[seat] for seat in awaited if setup.seats[seat].key not in present]
    if proposal.kind == "seat" and len(away) == len(awaited):
        return (
            f"{waiting} to open this table and agree. If nobody can, ask for every seat: "
            "all come back after an hour with no play."
        )
    if away and proposal.kind != "seat":
        return f"{waiting} to agree. If {listing(away)} won’t be back, use Menu to let a bot stand in."
    if idle := [names[seat] for seat in awaited if setup.seats[seat].bot]:
        return f"{waiting} to agree, or for {listing(idle)} to close this page."
    return f"{waiting} to agree."
