"""One person's results against and beside each other person.

They are counted when asked for. Kept in checkpoints, they would grow with the square of the number of people.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, func, select, tuple_

from gamenight.store.history import counts_in_standings
from gamenight.store.schema import placings, results


class HeadToHead(NamedTuple):
    ahead: int = 0
    behind: int = 0
    tied: int = 0
    partnered: int = 0
    won_together: int = 0

    @property
    def opposed(self) -> int:
        return self.ahead + self.behind + self.tied


def head_to_head(connection: Connection, person: int, game: str) -> dict[int, HeadToHead]:
    """By the other person."""
    own, other = placings.alias(), placings.alias()
    own_finish, other_finish = tuple_(own.c.won, own.c.score), tuple_(other.c.won, other.c.score)
    opposed = own.c.side != other.c.side
    outcomes = (
        opposed & (own_finish > other_finish),
        opposed & (own_finish < other_finish),
        opposed & (own_finish == other_finish),
        ~opposed,
        ~opposed & own.c.won,
    )
    query = (
        select(other.c.person, *(func.count().filter(outcome) for outcome in outcomes))
        .join_from(own, other, own.c.result == other.c.result)
        .join(results, results.c.id == own.c.result)
        .where(own.c.person == person, other.c.person != person, counts_in_standings(game))
        .where(_is_best_seat(own), _is_best_seat(other))
        .group_by(other.c.person)
    )
    return {row[0]: HeadToHead(*row[1:]) for row in connection.execute(query)}


def _is_best_seat(seat: FromClause) -> ColumnElement[bool]:
    """After a merge one person can hold two seats in a game, and only the better one counts."""
    second = placings.alias()
    same_person = (
        second.c.result == seat.c.result,
        second.c.person == seat.c.person,
        second.c.seat != seat.c.seat,
    )
    better = tuple_(second.c.won, second.c.score, seat.c.seat) > tuple_(
        seat.c.won, seat.c.score, second.c.seat
    )
    return ~select(second.c.seat).where(*same_person, better).exists()
