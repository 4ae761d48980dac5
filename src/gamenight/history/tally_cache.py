"""The tally of any period, from stored years and months and the games of the days left over."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from threading import Lock

from pydantic import TypeAdapter
from sqlalchemy import Connection

from gamenight.history.checkpoints import revision
from gamenight.history.past_games import days_played, family_games_on
from gamenight.history.periods import Period
from gamenight.history.stats import STATS_VERSION
from gamenight.history.stored_tallies import Days, read_tallies, save_tallies
from gamenight.history.tallies import Tally
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault

# Several phones may ask at once, and the later ones need only read what the first has saved.
_computing = Lock()


@cache
def _adapter() -> TypeAdapter[Tally]:
    return TypeAdapter(Tally)


class _Tallies:
    """One game's tallies, as of one reading of the database."""

    def __init__(self, connection: Connection, game: str, years: Period) -> None:
        self.connection, self.game, self.years = connection, game, years
        self.stored = read_tallies(connection, game, STATS_VERSION, (years.first, years.last))
        self.new: dict[Days, str] = {}

    def of(self, period: Period) -> Tally:
        first, last = max(period.first, self.years.first), min(period.last, self.years.last)
        parts = [*map(self._of_part, Period(first, last).parts())] if first <= last else []
        return parts[0] if len(parts) == 1 else Tally.joined(parts)

    def _of_part(self, part: Period) -> Tally:
        days = part.first, part.last
        if days in self.stored:
            return _adapter().validate_json(self.stored[days])
        if part.is_year and days_played(self.connection, self.game, *days):
            tally = Tally.joined(map(self._of_part, part.months()))
        else:
            tally = Tally.of(family_games_on(self.connection, self.game, *days))
        if part.is_year or part.is_month:
            self.stored[days] = self.new[days] = _adapter().dump_json(tally).decode()
        return tally


def years_played(connection: Connection, game: str, within: Period) -> Period | None:
    """From the year of the first game in this period to the year of its last."""
    days = days_played(connection, game, within.first, within.last)
    return Period(Period.year_of(days[0]).first, Period.year_of(days[1]).last) if days else None


def tallies_for(database: Database, game: str, periods: Sequence[Period]) -> list[Tally]:
    whole = Period(min(one.first for one in periods), max(one.last for one in periods))
    with _computing:
        with database.reading() as connection:
            seen, years = revision(connection), years_played(connection, game, whole)
            if years is None:
                return [Tally() for _ in periods]
            tallies = _Tallies(connection, game, years)
            found = [*map(tallies.of, periods)]
        if tallies.new:
            # On a full disk the figures are still right. They are just computed again next time.
            with suppress(StorageFault), database.writing() as connection:
                if revision(connection) == seen:
                    save_tallies(connection, game, STATS_VERSION, tallies.new)
        return found


def tally_for(database: Database, game: str, period: Period) -> Tally:
    return tallies_for(database, game, [period])[0]
