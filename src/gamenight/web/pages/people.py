"""The family's people: how each has played, and renaming and merging them."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from gamenight.family.feats import personal_bests
from gamenight.family.stats_cache import all_stats
from gamenight.games import GAMES, game_named
from gamenight.games.errors import Refused
from gamenight.games.names import spelling_of
from gamenight.store import history, people
from gamenight.store.errors import StorageFault
from gamenight.store.head_to_head import head_to_head
from gamenight.web.common.charts import Series, line_chart
from gamenight.web.common.forms import name_from
from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import database_of, registry_of

router = APIRouter(prefix="/history/people")


@router.get("")
def everyone(request: Request) -> Response:
    with database_of(request).reading() as connection:
        names, games = people.names_by_person(connection), history.games_by_person(connection)
    return page("family/people.html", people=names, games=games)


@router.get("/{person}")
def one_person(request: Request, person: int, game: str = "") -> Response:
    database = database_of(request)
    by_game = all_stats(database)
    played = {key: stats.by_person[person] for key, stats in by_game.items() if person in stats.by_person}
    most_played = max(GAMES, key=lambda key: played[key].games if key in played else 0)
    chosen = game_named(game or most_played)
    with database.reading() as connection:
        name, names = people.name_of(connection, person), people.names_by_person(connection)
        with_bots = history.games_and_wins_with_bots(connection, person, chosen.key)
        pairs = list(head_to_head(connection, person, chosen.key).items())
    person_stats = played.get(chosen.key)
    return page(
        "family/person.html",
        person=person,
        people=names,
        game=chosen,
        person_stats=person_stats,
        bests=personal_bests(chosen, by_game[chosen.key], person),
        chart=person_stats and line_chart("Rating", [Series(name, person_stats.ratings())], "Games played"),
        with_bots=with_bots,
        pairs=pairs,
    )


@router.get("/{person}/name")
def name_form(request: Request, person: int) -> Response:
    return _name_page(request, person)


@router.post("/{person}/name")
def rename(request: Request, person: int, name: Annotated[str, Form()] = "") -> Response:
    try:
        with database_of(request).writing() as connection:
            old, new = people.name_of(connection, person), name_from(name)
            people.rename(connection, person, new)
    except StorageFault:
        raise
    except Refused as refusal:
        return _name_page(request, person, refusal.reason, name)
    registry_of(request).services.badges.keep_through_rename(old, new)
    return _go_to(person)


@router.get("/{person}/merge")
def merge_form(request: Request, person: int, other: int) -> Response:
    with database_of(request).reading() as connection:
        pair = {one: people.name_of(connection, one) for one in (person, other)}
        if len(pair) == 1:
            raise Refused("Choose two different people to merge.")
        games, together = history.games_by_person(connection), history.games_together(connection, pair)
    return page("family/merge.html", person=person, other=other, people=pair, games=games, together=together)


@router.post("/{person}/merge")
def merge(
    request: Request, person: int, other: Annotated[int, Form()], keep: Annotated[int, Form()]
) -> Response:
    if keep not in (person, other):
        raise Refused("Choose which of the two names to keep.")
    with database_of(request).writing() as connection:
        people.merge(connection, other if keep == person else person, into=keep)
    all_stats(database_of(request))
    return _go_to(keep)


@router.post("/{person}/separate")
def separate(request: Request, person: int, name: Annotated[str, Form()]) -> Response:
    with database_of(request).writing() as connection:
        new = people.separate(connection, person, name_from(name))
    all_stats(database_of(request))
    return _go_to(new)


def _name_page(request: Request, person: int, reason: str = "", typed: str = "") -> Response:
    with database_of(request).reading() as connection:
        name, names = people.name_of(connection, person), people.names_by_person(connection)
        used = people.names_played_under(connection, person)
    # With one name in all their games, there is nobody else to separate from them.
    others = {
        one: seats for one, seats in used.items() if spelling_of(one) != spelling_of(name) and len(used) > 1
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK
    return page(
        "family/name.html", status, person=person, people=names, others=others, reason=reason, typed=typed
    )


def _go_to(person: int) -> Response:
    return redirect(f"/history/people/{person}")
