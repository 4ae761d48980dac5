"""The family's standings, records and champions."""

from fastapi import APIRouter, Request, Response

from gamenight import clock
from gamenight.engine.registry import GAMES
from gamenight.history.champions import champions, years_with_games
from gamenight.history.periods import Period
from gamenight.history.ratings import FIRST_RATING, PROVISIONAL_GAMES
from gamenight.history.records import leaderboards
from gamenight.history.routes.periods import PeriodQuery
from gamenight.history.stats_cache import stats_for
from gamenight.history.tallies import Tally
from gamenight.history.tally_cache import tally_for
from gamenight.people.people import names_by_person
from gamenight.storage.database import Database
from gamenight.web.render import page
from gamenight.web.site import database_of

router = APIRouter(prefix="/history")
PLACES_SHOWN = 3  # on each leaderboard


def _names(database: Database) -> dict[int, str]:
    with database.reading() as connection:
        return names_by_person(connection)


def _games_played(database: Database, period: Period) -> dict[str, Tally]:
    tallies = {
        game: stats_for(database, game) if period.is_all_time else tally_for(database, game, period)
        for game in GAMES
    }
    return {game: tally for game, tally in tallies.items() if tally.games}


@router.get("/standings")
def standings(request: Request, when: PeriodQuery) -> Response:
    database = database_of(request)
    by_game = _games_played(database, when.period)
    return page(
        "history/standings.html",
        when=when,
        by_game=by_game,
        all_time={game: stats_for(database, game) for game in by_game},
        people=_names(database),
        start=FIRST_RATING,
        provisional_games=PROVISIONAL_GAMES,
    )


@router.get("/records")
def records(request: Request, when: PeriodQuery) -> Response:
    database = database_of(request)
    played = _games_played(database, when.period)
    return page(
        "history/records.html",
        when=when,
        by_game={game: leaderboards(GAMES[game], tally) for game, tally in played.items()},
        people=_names(database),
        places_shown=PLACES_SHOWN,
    )


@router.get("/champions")
def past_champions(request: Request, year: int = 0) -> Response:
    database, today = database_of(request), clock.today()
    years = years_with_games(database)
    # In January, the months that are over are last year's.
    with_months = [one for one in years if one.months()[0].last < today]
    shown = next((one for one in with_months if one.first.year == year), next(iter(with_months), None))
    return page(
        "history/champions.html",
        shown=shown,
        years=with_months,
        by_year=champions(database, years, today),
        by_month=champions(database, shown.months()[::-1], today) if shown else {},
        people=_names(database),
    )
