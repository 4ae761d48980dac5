"""One person's games and wins against each level of bot."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func, select, tuple_

from gamenight.history.past_games import Filter, counts_in_standings, is_best_seat, is_in_games, played_on
from gamenight.storage.schema import placings, results


class HeadToHead(NamedTuple):
    ahead: int = 0
    behind: int = 0
    tied: int = 0
    partnered: int = 0
    won_together: int = 0

    @property
    def opposed(self) -> int:
        return self.ahead + self.behind + self.tied


def head_to_head(
    connection: Connection, person: int, game: str, first: date = date.min, last: date = date.max
) -> dict[int, HeadToHead]:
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
        .where(
            own.c.person == person,
            other.c.person != person,
            is_in_games(own, counts_in_standings(game), played_on(first, last)),
        )
        .where(is_best_seat(own), is_best_seat(other))
        .group_by(other.c.person)
    )
    return {row[0]: HeadToHead(*row[1:]) for row in connection.execute(query)}


class Wins(NamedTuple):
    games: int = 0
    wins: int = 0


def wins_against_bots(connection: Connection, person: int, which: Filter) -> dict[str, Wins]:
    """By level, and under `NO_LEVEL` for any other games with bots."""
    query = (
        select(placings.c.against, func.count(), func.count().filter(placings.c.won))
        .where(placings.c.person == person, placings.c.against.is_not(None))
        .where(is_in_games(placings, *which.conditions(), results.c.with_bots), is_best_seat(placings))
        .group_by(placings.c.against)
    )
    return {level: Wins(games, wins) for level, games, wins in connection.execute(query)}
