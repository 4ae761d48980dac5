"""Opening a table that an event has drawn."""

from sqlalchemy import Connection

from gamenight.engine.errors import Stale
from gamenight.engine.names import check_names
from gamenight.engine.registry import GAMES
from gamenight.events.event import changing
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.play.registry import check_room_for_table
from gamenight.play.setup import Pace, Seat, Setup
from gamenight.play.stored import Kind, Status, add_table_row


def open_drawn_table(connection: Connection, key: int, draw: str, number: int, kind: Kind, pace: Pace) -> str:
    """Its code. Everyone who asks gets the same table, of the kind that was asked for first."""
    with changing(connection, key) as event:
        drawn = next((one for one in event.plan.rounds if one.draw == draw), None)
        if drawn is None or not 1 <= number <= len(drawn.tables):
            raise Stale("That round has been drawn again. Look for your new table.")
        table = drawn.tables[number - 1]
        if table.code and event.is_open(table):
            return table.code
        check_room_for_table(connection)
        check_names(event.names(table.people))
        usual, players = rule_sets_for(connection, GAMES[drawn.game])[0], len(table.people)
        # The usual rules may have changed since the draw, but the partners stand.
        teams = None if usual.rules.options.sides(players) == table.sides else len(table.sides)
        usual.rules.with_teams(teams).options.check_table(players)
        seats = event.seats(table)
        if kind == "online":
            seats = [Seat(saved_for=seat.person) for seat in seats]
        setup = Setup(seats=seats, teams=teams, pace=pace, family_event=key)
        status: Status = "playing" if kind == "pad" else "lobby"
        table.code = add_table_row(connection, kind, status, usual.rules, usual.name, setup).code
        return table.code
