"""The family's people, and how each has played."""

from collections.abc import Sequence
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from gamenight.coach import mistakes
from gamenight.coach.mistakes import ReviewedGame, count_reviews_due, reviewed_games
from gamenight.engine.bots import LEVELS
from gamenight.engine.registry import game_named
from gamenight.history import past_games
from gamenight.history.head_to_head import Wins, head_to_head, wins_against_bots
from gamenight.history.records import personal_bests
from gamenight.history.results import NO_LEVEL
from gamenight.history.routes.periods import PeriodQuery
from gamenight.history.stats_cache import stats_for
from gamenight.history.tally_cache import tally_for
from gamenight.people import people
from gamenight.web.charts import Chart, Series, line_chart
from gamenight.web.render import page
from gamenight.web.site import database_of

router = APIRouter(prefix="/history/people")
FEWEST_CHARTED = 3  # games


@router.get("")
def everyone(request: Request) -> Response:
    with database_of(request).reading() as connection:
        names, games = people.names_by_person(connection), past_games.games_by_person(connection)
    return page("history/people.html", people=names, games=games)


@router.get("/{person}")
def one_person(request: Request, person: int, when: PeriodQuery, game: str = "") -> Response:
    database, period = database_of(request), when.period
    with database.reading() as connection:
        name, names = people.name_of(connection, person), people.names_by_person(connection)
        others, has_games = people.other_names(connection, person), people.has_games(connection, person)
        chosen = game_named(game or past_games.most_played(connection, person))
        which = past_games.Filter(chosen.key, first=period.first, last=period.last)
        pairs = list(head_to_head(connection, person, chosen.key, period.first, period.last).items())
        with_bots = wins_against_bots(connection, person, which)
        reviewed = reviewed_games(connection, person, which, mistakes.LATEST_GAMES)
        reviews_due = count_reviews_due(connection, replace(which, person=person))
    all_time = stats_for(database, chosen.key)
    tally = all_time if period.is_all_time else tally_for(database, chosen.key, period)
    rating = all_time.ratings.get(person)
    return page(
        "history/person.html",
        person=person,
        people=names,
        game=chosen,
        when=when,
        # A game can be deleted between the reading of all time and of the period.
        person_stats=rating and tally.by_person.get(person),
        streak=rating and all_time.by_person[person].streak,
        rating=rating,
        bests=personal_bests(chosen, tally, person),
        chart=rating and line_chart("Rating", [Series(name, rating.over_time())], "Games played"),
        with_bots=with_bots,
        levels={level: with_bots.get(level, Wins()) for level in LEVELS},
        no_level=with_bots.get(NO_LEVEL),
        reviewed=reviewed,
        reviews_due=reviews_due,
        trend=mistakes.trend_in_words(reviewed),
        fewest_games=mistakes.FEWEST_GAMES,
        mistakes_chart=_mistakes_chart(reviewed),
        pairs=pairs,
        others=others,
        has_games=has_games,
    )


def _mistakes_chart(games: Sequence[ReviewedGame]) -> Chart | None:
    if len(games) < FEWEST_CHARTED:
        return None
    smoothed = len(games) >= mistakes.FEWEST_GAMES
    name, span = ("Five-game average", 5) if smoothed else ("Latest game", 1)
    series = Series(name, mistakes.running_rates(games, span))
    return line_chart("Mistakes in 100 decisions", [series], "Game", from_zero=True)
