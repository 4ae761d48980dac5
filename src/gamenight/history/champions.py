"""Who won most at each game, in each month and year that is over."""

from dataclasses import dataclass
from datetime import date

from gamenight.engine.registry import GAMES
from gamenight.history.periods import Period
from gamenight.history.tally_cache import tallies_for, years_played
from gamenight.storage.database import Database


@dataclass(frozen=True)
class Champions:
    people: list[int]  # more than one, if they tied
    wins: int


def years_with_games(database: Database) -> list[Period]:
    """From the first to the last, newest first."""
    with database.reading() as connection:
        spans = [span for game in GAMES if (span := years_played(connection, game, Period()))]
    if not spans:
        return []
    return Period(min(span.first for span in spans), max(span.last for span in spans)).parts()[::-1]


def champions(database: Database, periods: list[Period], today: date) -> dict[Period, dict[str, Champions]]:
    """By period and game. Periods that are not over, or had no games, are left out."""
    found: dict[Period, dict[str, Champions]] = {period: {} for period in periods if period.last < today}
    for game in GAMES if found else ():
        for period, tally in zip(found, tallies_for(database, game, list(found)), strict=True):
            if leaders := tally.leaders():
                found[period][game] = Champions(leaders, tally.most_wins())
    return {period: by_game for period, by_game in found.items() if by_game}
