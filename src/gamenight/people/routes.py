"""The pages that rename, merge, separate and remove people."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from gamenight.engine.errors import Refused
from gamenight.history.history import history_in
from gamenight.people import names
from gamenight.people.people import listed_people, name_of
from gamenight.web.render import page, redirect
from gamenight.web.site import database_of, name_from, registry_of
from gamenight.workers import in_thread

router = APIRouter(prefix="/history/people/{person}")

Text = Annotated[str, Form()]
Number = Annotated[int, Form()]


def _name_page(request: Request, person: int, reason: str = "", typed: str = "") -> Response:
    with database_of(request).reading() as connection:
        name_of(connection, person)
        return page(
            "people/name.html",
            HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK,
            person=person,
            people=listed_people(connection),
            others=names.other_names(connection, person),
            merged=names.merges_into(connection, person),
            reason=reason,
            typed=typed,
        )


def _show_change(request: Request, person: int) -> Response:
    registry_of(request).announce_all()
    return redirect(f"/history/people/{person}")


@router.get("/name")
def name_form(request: Request, person: int) -> Response:
    return _name_page(request, person)


@router.post("/name")
async def rename(request: Request, person: int, name: Text = "") -> Response:
    try:
        await database_of(request).write(names.rename, person, name_from(name))
    except Refused as refusal:
        return await in_thread(_name_page, request, person, refusal.reason, name)
    return _show_change(request, person)


@router.post("/release")
async def release(request: Request, person: int, name: Text) -> Response:
    await database_of(request).write(names.release, person, name_from(name))
    return redirect(f"/history/people/{person}/name")


@router.get("/merge")
def merge_form(request: Request, person: int, other: int) -> Response:
    with database_of(request).reading() as connection:
        pair = {one: name_of(connection, one) for one in (person, other)}
    if len(pair) == 1:
        raise Refused("Choose two different people to merge.")
    history = history_in(database_of(request))
    together = sum(other in game.best_seats for game in history.find(person=person))
    games = history.games_by_person()
    return page("people/merge.html", person=person, other=other, people=pair, games=games, together=together)


@router.post("/merge")
async def merge(request: Request, person: int, other: Number, keep: Number) -> Response:
    if keep not in (person, other):
        raise Refused("Choose which of the two names to keep.")
    gone = other if keep == person else person
    return _show_change(request, await database_of(request).write(names.merge, gone, into=keep))


@router.post("/separate")
async def separate(request: Request, person: int, name: Text) -> Response:
    return _show_change(request, await database_of(request).write(names.separate, person, name_from(name)))


@router.post("/remove")
async def remove(request: Request, person: int) -> Response:
    await database_of(request).write(names.remove, person)
    return redirect("/history/people")
