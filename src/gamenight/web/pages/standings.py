"""The family's standings and records."""

from fastapi import APIRouter, Request, Response

from gamenight.family.feats import leaderboards
from gamenight.family.ratings import FIRST_RATING, PROVISIONAL_GAMES
from gamenight.family.stats import FamilyStats
from gamenight.family.stats_cache import all_stats
from gamenight.games import GAMES
from gamenight.store.people import names_by_person
from gamenight.web.common.render import page
from gamenight.web.common.site import database_of

router = APIRouter(prefix="/history")
PLACES_SHOWN = 3  # on each leaderboard


def _names(request: Request) -> dict[int, str]:
    with database_of(request).reading() as connection:
        return names_by_person(connection)


def _games_played(request: Request) -> dict[str, FamilyStats]:
    return {game: stats for game, stats in all_stats(database_of(request)).items() if stats.games}


@router.get("/standings")
def standings(request: Request) -> Response:
    by_game = _games_played(request)
    return page(
        "family/standings.html",
        by_game=by_game,
        people=_names(request),
        start=FIRST_RATING,
        provisional_games=PROVISIONAL_GAMES,
    )


@router.get("/records")
def records(request: Request) -> Response:
    by_game = {game: leaderboards(GAMES[game], stats) for game, stats in _games_played(request).items()}
    return page("family/records.html", by_game=by_game, people=_names(request), places_shown=PLACES_SHOWN)
