"""The whole history in memory. Every list and statistic is worked out from it, and none is stored."""

from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from gamenight.engine.errors import NotFound
from gamenight.engine.registry import GAMES
from gamenight.history.past_games import PastGame, every_game
from gamenight.history.periods import ALL_TIME, Period
from gamenight.history.ratings import Rating, ratings_after
from gamenight.history.tallies import Tally
from gamenight.people.people import PEOPLE_TABLES, People
from gamenight.storage.database import Database
from gamenight.storage.schema import placings, results

HISTORY_TABLES = (results, placings, *PEOPLE_TABLES)


class Champions(NamedTuple):
    people: list[int]  # more than one, if they tied
    wins: int


class History:
    """As of one reading of the database."""

    def __init__(self, connection: Connection) -> None:
        self._games = every_game(connection)
        self.everyone = People(connection).unmerged
        self.names = {one.id: one.name for one in self.everyone.values()}
        played = {one.game for one in self._games if not one.deleted}
        self.games = [*GAMES, *sorted(played - set(GAMES), key=str.casefold)]  # with the family's own titles
        self._all_time: dict[str, Tally] = {}
        self._ratings: dict[str, dict[int, Rating]] = {}

    def find(
        self,
        game: str | None = None,
        period: Period = ALL_TIME,
        person: int | None = None,
        deleted: bool = False,
    ) -> list[PastGame]:
        """Oldest first."""
        start = bisect_left(self._games, period.first, key=lambda one: one.played.date())
        end = bisect_right(self._games, period.last, key=lambda one: one.played.date())
        return [
            one
            for one in self._games[start:end]
            if one.deleted == deleted
            and game in (None, one.game)
            and (person is None or person in one.best_seats)
        ]

    def at_table(self, code: str) -> PastGame:
        for game in reversed(self._games):
            if game.code == code.strip().upper():
                return game
        raise NotFound("No finished game was played at that table.")

    def rated_games(self, game: str | None = None, period: Period = ALL_TIME) -> list[PastGame]:
        """Those that count in the standings."""
        return [one for one in self.find(game, period) if not one.with_bots]

    def tally(self, game: str, period: Period = ALL_TIME) -> Tally:
        if period != ALL_TIME:
            return Tally(self.rated_games(game, period))
        if game not in self._all_time:
            self._all_time[game] = Tally(self.rated_games(game))
        return self._all_time[game]

    def month_wins(self, period: Period) -> list[tuple[int, int]]:
        """Each winner and their wins across all games, most first."""
        return [
            (person, own.wins) for person, own in Tally(self.rated_games(period=period)).by_wins() if own.wins
        ]

    def ratings(self, game: str) -> dict[int, Rating]:
        if game not in self._ratings:
            self._ratings[game] = ratings_after(self.rated_games(game))
        return self._ratings[game]

    def games_by_person(self) -> Counter[int]:
        return Counter(person for game in self.find() for person in game.best_seats)

    def most_played(self, person: int) -> str:
        games = Counter(one.game for one in self.find(person=person))
        return max(self.games, key=lambda game: games[game])

    def years(self) -> list[Period]:
        """From that of the first rated game to that of the last, newest first."""
        games = self.rated_games()
        years = range(games[-1].played.year, games[0].played.year - 1, -1) if games else ()
        return [Period.year_of(date(year, 1, 1)) for year in years]

    def champions(self, periods: list[Period], today: date) -> dict[Period, dict[str, Champions]]:
        """By period and game. Periods that are not over, or had no games, are left out."""
        found: dict[Period, dict[str, Champions]] = {}
        for period in periods:
            games = self.rated_games(period=period) if period.last < today else []
            for game in self.games:
                tally = Tally([one for one in games if one.game == game])
                if leaders := tally.leaders():
                    found.setdefault(period, {})[game] = Champions(leaders, tally.most_wins())
        return found


def history_in(database: Database) -> History:
    return database.cached(History, HISTORY_TABLES)
