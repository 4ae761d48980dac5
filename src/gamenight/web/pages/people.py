"""The family's people, and how each has played."""

from fastapi import APIRouter, Request, Response

from gamenight.family.feats import personal_bests
from gamenight.family.stats_cache import stats_for
from gamenight.games import GAMES, game_named
from gamenight.store import history, people
from gamenight.store.head_to_head import head_to_head
from gamenight.web.common.charts import Series, line_chart
from gamenight.web.common.render import page
from gamenight.web.common.site import database_of

router = APIRouter(prefix="/history/people")


@router.get("")
def everyone(request: Request) -> Response:
    with database_of(request).reading() as connection:
        names, games = people.names_by_person(connection), history.games_by_person(connection)
    return page("family/people.html", people=names, games=games)


@router.get("/{person}")
def one_person(request: Request, person: int, game: str = "") -> Response:
    database = database_of(request)
    by_game = {key: stats_for(database, key) for key in GAMES}
    played = {key: stats.by_person[person] for key, stats in by_game.items() if person in stats.by_person}
    most_played = max(GAMES, key=lambda key: played[key].games if key in played else 0)
    chosen = game_named(game or most_played)
    with database.reading() as connection:
        name, names = people.name_of(connection, person), people.names_by_person(connection)
        with_bots = history.games_and_wins_with_bots(connection, person, chosen.key)
        others, has_games = people.other_names(connection, person), people.has_games(connection, person)
        pairs = list(head_to_head(connection, person, chosen.key).items())
    rating = by_game[chosen.key].ratings.get(person)
    return page(
        "family/person.html",
        person=person,
        people=names,
        game=chosen,
        person_stats=played.get(chosen.key),
        rating=rating,
        bests=personal_bests(chosen, by_game[chosen.key], person),
        chart=rating and line_chart("Rating", [Series(name, rating.over_time())], "Games played"),
        with_bots=with_bots,
        pairs=pairs,
        others=others,
        has_games=has_games,
    )
