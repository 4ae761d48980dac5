"""Renaming, merging, separating and removing people."""

from functools import partial
from http import HTTPStatus
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Form, Request, Response

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of
from gamenight.history import past_games
from gamenight.history.stats_cache import all_stats
from gamenight.people import merges, people
from gamenight.play.pads.names import rename_on_pads
from gamenight.web.render import page, redirect
from gamenight.web.site import database_of, name_from, registry_of

router = APIRouter(prefix="/history/people/{person}")


@router.get("/name")
def name_form(request: Request, person: int) -> Response:
    return _name_page(request, person)


@router.post("/name")
def rename(request: Request, person: int, name: Annotated[str, Form()] = "") -> Response:
    try:
        with database_of(request).writing() as connection:
            old, new = people.name_of(connection, person), name_from(name)
            people.rename(connection, person, new)
            released = people.find_person(connection, old) is None
    except Refused as refusal:
        return _name_page(request, person, refusal.reason, name)
    badges = registry_of(request).services.badges
    badges.keep_through_rename(old, new)
    if released:
        badges.forget(old)
    _rename_on_pads(request, old, new)
    return _go_to(person)


@router.post("/release")
def release(request: Request, person: int, name: Annotated[str, Form()]) -> Response:
    with database_of(request).writing() as connection:
        people.release(connection, person, name := name_from(name))
        released = people.find_person(connection, name) is None
    if released:
        registry_of(request).services.badges.forget(name)
    return redirect(f"/history/people/{person}/name")


@router.get("/merge")
def merge_form(request: Request, person: int, other: int) -> Response:
    with database_of(request).reading() as connection:
        pair = {one: people.name_of(connection, one) for one in (person, other)}
        if len(pair) == 1:
            raise Refused("Choose two different people to merge.")
        games, together = past_games.games_by_person(connection), past_games.games_together(connection, pair)
    return page("people/merge.html", person=person, other=other, people=pair, games=games, together=together)


@router.post("/merge")
def merge(
    request: Request, person: int, other: Annotated[int, Form()], keep: Annotated[int, Form()]
) -> Response:
    if keep not in (person, other):
        raise Refused("Choose which of the two names to keep.")
    gone = other if keep == person else person
    with database_of(request).writing() as connection:
        if person != other and (one := merges.merged_into(connection, gone)) == merges.merged_into(
            connection, keep
        ):
            return _go_to(one)  # a second tap, or another phone
        old, new = people.name_of(connection, gone), people.name_of(connection, keep)
        merges.merge(connection, gone, into=keep)
    _rename_on_pads(request, old, new)
    all_stats(database_of(request))
    return _go_to(keep)


@router.post("/separate")
def separate(request: Request, person: int, name: Annotated[str, Form()]) -> Response:
    with database_of(request).writing() as connection:
        old = people.name_of(connection, person)
        parted = merges.separate(connection, person, name_from(name))
        new = people.name_of(connection, parted)
    _rename_on_pads(request, old, new, parted=True)
    all_stats(database_of(request))
    return _go_to(parted)


@router.post("/remove")
def remove(request: Request, person: int) -> Response:
    with database_of(request).writing() as connection:
        if name := people.names_by_person(connection).get(person):
            if people.has_games(connection, person):
                raise Refused(f"{name} has games in the history. Delete those first, or merge them instead.")
            people.remove_unused_people(connection, [person])
    return redirect("/history/people")


def _rename_on_pads(request: Request, old: str, new: str, parted: bool = False) -> None:
    from_thread.run(partial(rename_on_pads, registry_of(request), old, new, parted))


def _name_page(request: Request, person: int, reason: str = "", typed: str = "") -> Response:
    with database_of(request).reading() as connection:
        others, merged = people.other_names(connection, person), merges.merges_into(connection, person)
        names, seats = (
            people.names_by_person(connection),
            people.names_played_under(connection, person).total(),
        )
    came_by_merge = {spelling for one in merged for spelling in one.spellings}
    # A name that all their games were played under is simply their old one.
    separable = [
        other.name
        for other in others
        if 0 < other.games < seats and spelling_of(other.name) not in came_by_merge
    ]
    return page(
        "people/name.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK,
        person=person,
        people=names,
        others=others,
        separable=separable,
        merged=merged,
        reason=reason,
        typed=typed,
    )


def _go_to(person: int) -> Response:
    return redirect(f"/history/people/{person}")
