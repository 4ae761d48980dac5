"""The family's people, and how each has played."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response

from gamenight.coach import mistakes
from gamenight.engine.bots import LEVELS
from gamenight.engine.registry import GAMES, scored_game_named
from gamenight.history.history import history_in
from gamenight.history.ratings import FIRST_RATING, PROVISIONAL_GAMES
from gamenight.history.records import personal_bests
from gamenight.history.results import NO_LEVEL
from gamenight.history.routes.periods import PeriodQuery
from gamenight.history.tallies import Wins, head_to_head, wins_against_bots
from gamenight.people.names import other_names
from gamenight.people.people import listed_people, name_of
from gamenight.web.charts import Chart, Series, line_chart
from gamenight.web.render import page
from gamenight.web.site import database_of

router = APIRouter(prefix="/history/people")

FEWEST_CHARTED = 3  # games


@router.get("")
def everyone(request: Request) -> Response:
    with database_of(request).reading() as connection:
        names = listed_people(connection)
    history = history_in(database_of(request))
    return page(
        "history/people.html", people=names, everyone=history.everyone, games=history.games_by_person()
    )


@router.get("/{person}")
def one_person(request: Request, person: int, when: PeriodQuery, game: str = "") -> Response:
    history = history_in(database_of(request))
    chosen = scored_game_named(game or history.most_played(person))
    games = history.find(chosen.key, when.period, person)
    with database_of(request).reading() as connection:
        name, others = name_of(connection, person), other_names(connection, person)
        reviewed = mistakes.reviewed_games(connection, games, person)
        reviews_due = mistakes.count_reviews_due(connection, games)
    tally, rating = history.tally(chosen.key, when.period), history.ratings(chosen.key).get(person)
    with_bots = wins_against_bots(games, person)
    return page(
        "history/person.html",
        person=person,
        people=history.names,
        everyone=history.everyone,
        game=chosen,
        games=[
            key
            for key in history.games
            if key in GAMES or key == chosen.key or history.find(key, person=person)
        ],
        start=FIRST_RATING,
        provisional_games=PROVISIONAL_GAMES,
        when=when,
        person_stats=tally.by_person.get(person),
        streak=rating and history.tally(chosen.key).by_person[person].streak,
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
        pairs=list(head_to_head(games, person).items()),
        others=others,
        has_games=bool(history.find(person=person)),
    )


def _mistakes_chart(games: Sequence[mistakes.ReviewedGame]) -> Chart | None:
    if len(games) < FEWEST_CHARTED:
        return None
    smoothed = len(games) >= mistakes.FEWEST_GAMES
    name, span = ("Five-game average", 5) if smoothed else ("Latest game", 1)
    series = Series(name, mistakes.running_rates(games, span))
    return line_chart("Mistakes in 100 decisions", [series], "Game", from_zero=True)
