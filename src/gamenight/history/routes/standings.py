"""The family's standings, records and champions."""

from fastapi import APIRouter, Request, Response

from gamenight import clock
from gamenight.engine.registry import GAMES
from gamenight.history.history import History, history_in
from gamenight.history.periods import Period
from gamenight.history.records import leaderboards
from gamenight.history.routes.periods import MonthQuery, PeriodQuery
from gamenight.history.tallies import Tally
from gamenight.web.render import page
from gamenight.web.site import database_of

router = APIRouter(prefix="/history")
PLACES_SHOWN = 3  # on each leaderboard


def _games_played(history: History, period: Period) -> dict[str, Tally]:
    tallies = {game: history.tally(game, period) for game in history.games}
    return {game: tally for game, tally in tallies.items() if tally.games}


@router.get("/standings")
def standings(request: Request, when: MonthQuery) -> Response:
    history = history_in(database_of(request))
    by_game = _games_played(history, when.period)
    return page(
        "history/standings.html",
        when=when,
        by_game=by_game,
        history=history,
        everyone=history.everyone,
        winners=history.month_wins(when.period),
        latest=next((Period.month_of(past.played.date()) for past in history.rated_games()[-1:]), None),
    )


@router.get("/records")
def records(request: Request, when: PeriodQuery) -> Response:
    history = history_in(database_of(request))
    played = _games_played(history, when.period)
    return page(
        "history/records.html",
        when=when,
        by_game={game: leaderboards(GAMES[game], tally) for game, tally in played.items()},
        everyone=history.everyone,
        places_shown=PLACES_SHOWN,
    )


@router.get("/champions")
def past_champions(request: Request, year: int = 0) -> Response:
    history, today = history_in(database_of(request)), clock.today()
    years = history.years()
    # In January, the months that are over are last year's.
    with_months = [one for one in years if one.months()[0].last < today]
    shown = next((one for one in with_months if one.first.year == year), next(iter(with_months), None))
    return page(
        "history/champions.html",
        shown=shown,
        years=with_months,
        by_year=history.champions(years, today),
        by_month=history.champions(shown.months()[::-1], today) if shown else {},
        everyone=history.everyone,
    )
