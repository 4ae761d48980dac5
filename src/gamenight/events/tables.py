"""Changing an event's tables: moving people, opening a game, taking a result and starting over."""

from typing import Literal

from sqlalchemy import Connection

from gamenight.engine.errors import Refused, Stale
from gamenight.events.event import FamilyEvent, changing
from gamenight.events.plan import MOST_GUESTS, DrawnTable
from gamenight.events.seating import EventRound
from gamenight.history.paper_results import TypedResult, save_typed
from gamenight.history.past_games import past_game
from gamenight.history.results import set_deleted
from gamenight.play.registry import check_room_for_table
from gamenight.play.setup import Pace, Seat, Setup
from gamenight.play.stored import Kind, Status, add_table_row

Place = int | Literal["sitting out", "left out", "away"]  # a number is a table's


def open_drawn_table(connection: Connection, key: int, draw: str, number: int, kind: Kind, pace: Pace) -> str:
    """The address of its game. Everyone who asks gets the same one, of the kind that was asked for first."""
    with changing(connection, key) as event:
        one = event.round(draw)
        table = one.table(number)
        if table.result:
            return f"/history/game/{table.result.id}"
        if table.row:
            return f"/t/{table.row.code}"
        if kind == "online" and not table.usual.game.plays_online:
            raise Refused(f"{table.usual.game.title} has only a scorepad.")
        check_room_for_table(connection)
        options = table.usual.with_teams(table.teams).options
        (options.check_pad if kind == "pad" else options.check_table)(len(table.people))
        seats = event.seats(table.people)
        table.drawn.seen += [seat.person for seat in seats if seat.person]
        if kind == "online":
            seats = [Seat(saved_for=seat.person) for seat in seats]
        setup = Setup(seats=seats, teams=table.teams, pace=pace, family_event=key)
        status: Status = "playing" if kind == "pad" else "lobby"
        name = event.usual[one.drawn.game].name
        one.settle([table])
        table.drawn.give_up_game()
        table.drawn.code = add_table_row(connection, kind, status, table.usual, name, setup).code
        return f"/t/{table.drawn.code}"


def take_result(connection: Connection, key: int, draw: str, number: int, typed: TypedResult) -> None:
    """For a table that was kept on paper. The names that were typed say who played."""
    with changing(connection, key) as event:
        one = event.round(draw)
        table = one.table(number)
        result = past_game(connection, save_typed(connection, table.usual.game, typed, may_fix=False))
        if table.result and table.result.id != result.id:
            raise Refused(f"Table {number} already has a result. To change it, open its score sheet.")
        if table.row:
            raise Refused(f"Table {number} has a game open. Under Change round {one.number}, start it over.")
        # Back can send the form of a deleted result again.
        set_deleted(connection, result.id, deleted=False)
        one.settle([table])
        table.drawn.typed.append(result.id)
        # A paper is handed in afterward, so it does not bring back a guest who has left since.
        table.drawn.seen += [guest for guest in event.plan.guests if event.who(guest).id in result.best_seats]


def start_over(connection: Connection, key: int, code: str) -> bool:
    """Let the table with this game wait again. Returns whether any had it."""
    with changing(connection, key) as event:
        tables = [table for one in event.rounds for table in one.in_play if table.drawn.code == code]
        for table in tables:
            table.drawn.give_up_game()
        return bool(tables)


def remove_round(connection: Connection, key: int, draw: str) -> None:
    with changing(connection, key) as event:
        if any(one.has_begun for one in event.rounds if one.drawn.draw == draw):
            raise Refused("A table of that round has begun, so the round stays.")
        event.plan.rounds = [one for one in event.plan.rounds if one.draw != draw]


def _prepare_to_move(event: FamilyEvent, one: EventRound, *people: int) -> list[list[int]]:
    """The round's stored lists of people, to be changed in place."""
    if not set(people) <= set(one.movable):
        raise Stale("The tables have just changed, and only someone who is not in a game can be moved.")
    one.settle(table for table in one.tables if not table.game)
    moving = set(map(event.who, people))
    for table in (table.drawn for table in one.tables if table.game):
        table.people = [key for key in table.people if event.who(key) not in moving]
    return [one.drawn.sitting_out, *(table.drawn.people for table in one.tables if not table.game)]


def _bring_back(event: FamilyEvent, one: EventRound, *people: int) -> None:
    """Whoever is given a place that is still to come must be here."""
    to_come = [key for table in one.drawn.tables for key in table.people]
    event.plan.arrive(set(people) & {*to_come, *([] if one.has_begun else one.drawn.sitting_out)})


def move(connection: Connection, key: int, draw: str, person: int, to: Place) -> None:
    """The number after the last table's makes a new table."""
    with changing(connection, key) as event:
        one = event.round(draw)
        for people in _prepare_to_move(event, one, person):
            people[:] = [other for other in people if other != person]
        if to == "away":
            event.leave([person])
        elif to == "sitting out":
            one.drawn.sitting_out.append(person)
        elif to == len(one.tables) + 1 and len(one.tables) < MOST_GUESTS:
            one.drawn.tables.append(DrawnTable(people=[person], sides=()))
        elif isinstance(to, int):
            if one.table(to).game:
                raise Stale(f"Table {to} has just begun. To change who is at it, start it over.")
            one.table(to).drawn.people.append(person)
        _bring_back(event, one, person)


def swap(connection: Connection, key: int, draw: str, person: int, other: int, version: int) -> None:
    with changing(connection, key) as event:
        one = event.round(draw)
        # Otherwise a second tap, or a second phone, would swap them back.
        if version != one.version:
            raise Stale("The tables have just changed. Look at them, then try again.")
        for people in _prepare_to_move(event, one, person, other):
            people[:] = [{person: other, other: person}.get(each, each) for each in people]
        _bring_back(event, one, person, other)
