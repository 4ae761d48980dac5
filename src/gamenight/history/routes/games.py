"""The list of past games, and each game's own page."""

from http import HTTPStatus
from math import ceil
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response

from gamenight.engine.errors import Refused
from gamenight.engine.names import isolated
from gamenight.engine.registry import scored_game_named
from gamenight.engine.sheet import Sheet
from gamenight.engine.words import listing
from gamenight.events.event import event_of_game
from gamenight.history import past_games
from gamenight.history.history import history_in
from gamenight.history.past_games import PastGame
from gamenight.history.results import LONGEST_NOTE, put_version_back, set_deleted, set_note
from gamenight.history.routes.periods import PeriodQuery
from gamenight.people.people import listed_people, name_of
from gamenight.web.charts import Chart, Series, line_chart
from gamenight.web.render import page, redirect
from gamenight.web.site import database_of

router = APIRouter(prefix="/history")
GAMES_A_PAGE = 20
PageNumber = Annotated[int, Query(alias="page")]


def _one_page(games: list[PastGame], number: int, query: dict[str, object]) -> dict[str, object]:
    pages = max(ceil(len(games) / GAMES_A_PAGE), 1)
    number = min(max(number, 1), pages)
    return {
        "games": games[::-1][(number - 1) * GAMES_A_PAGE : number * GAMES_A_PAGE],
        "total": len(games),
        "number": number,
        "pages": pages,
        "link_to": lambda other: f"?{urlencode(query | {'page': other})}",
    }


@router.get("")
def list_games(
    request: Request, when: PeriodQuery, game: str = "", person: int = 0, number: PageNumber = 1
) -> Response:
    with database_of(request).reading() as connection:
        if person:
            name_of(connection, person)
        people = listed_people(connection)
    key = scored_game_named(game).key if game else None
    filters: dict[str, object] = {name: value for name, value in (("game", key), ("person", person)) if value}
    history = history_in(database_of(request))
    games = history.find(key, when.period, person or None)
    listed = _one_page(games, number, filters | when.fields)
    return page(
        "history/history.html", when=when, people=people, titles=history.games, filters=filters, **listed
    )


@router.get("/deleted")
def deleted_games(request: Request, number: PageNumber = 1) -> Response:
    games = history_in(database_of(request)).find(deleted=True)
    return page("history/deleted.html", **_one_page(games, number, {}))


@router.get("/table/{code}")
def game_at_table(request: Request, code: str, share: bool = False) -> Response:
    return redirect(f"/history/game/{history_in(database_of(request)).at_table(code).id}{'/share' * share}")


def _share_page(request: Request, key: int, typed: str | None = None, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        past = past_games.past_game(connection, key)
    sides = [
        {
            "players": [{"name": one.name, "badge": one.badge, "bot": not one.person} for one in side],
            "score": side[0].score,
            "won": side[0].won,
        }
        for side in past.finishing_order()
    ]
    status = HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK
    note = past.note if typed is None else typed
    return page(
        "history/share.html", status, past=past, sides=sides, note=note, longest=LONGEST_NOTE, reason=reason
    )


@router.get("/game/{key}/share")
def share(request: Request, key: int) -> Response:
    return _share_page(request, key)


@router.post("/game/{key}/share")
def save_note(
    request: Request, key: int, note: Annotated[str, Form()] = "", seen: Annotated[str, Form()] = ""
) -> Response:
    try:
        with database_of(request).writing() as connection:
            set_note(connection, past_games.past_game(connection, key).id, note, seen)
    except Refused as refusal:
        return _share_page(request, key, note, refusal.reason)
    return redirect(f"/history/game/{key}/share")


@router.get("/game/{key}")
def past_game(request: Request, key: int) -> Response:
    with database_of(request).reading() as connection:
        past, sheet = past_games.past_game(connection, key), past_games.sheet_of(connection, key)
        event = event_of_game(connection, past)
        versions = past_games.earlier_versions(connection, past)
    names = [isolated(player.name) for player in past.players]
    remarks = [remark.format(*names) for remark in sheet.remarks] if sheet else []
    return page(
        "history/game.html",
        past=past,
        event=event,
        versions=versions,
        sheet=sheet,
        remarks=remarks,
        chart=sheet and _running_totals(past, sheet),
    )


@router.post("/game/{key}/delete")
def delete_game(request: Request, key: int) -> Response:
    return _set_deleted(request, key, deleted=True)


@router.post("/game/{key}/restore")
def restore_game(request: Request, key: int) -> Response:
    return _set_deleted(request, key, deleted=False)


@router.post("/game/{key}/put-back")
def put_back(request: Request, key: int, version: Annotated[int, Form()]) -> Response:
    with database_of(request).writing() as connection:
        # After a second tap, that version is what the result says.
        if version in (
            one.id for one in past_games.earlier_versions(connection, past_games.past_game(connection, key))
        ):
            put_version_back(connection, key, version)
    return _go_to(key)


def _set_deleted(request: Request, key: int, deleted: bool) -> Response:
    with database_of(request).writing() as connection:
        past = past_games.past_game(connection, key)
        if past.deleted != deleted:
            set_deleted(connection, key, deleted)
    return _go_to(key)


def _go_to(key: int) -> Response:
    return redirect(f"/history/game/{key}")


def _running_totals(past: PastGame, sheet: Sheet) -> Chart | None:
    series = []
    for column, seats in enumerate(sheet.sides):
        cells = ((number, row.cells[column]) for number, row in enumerate(sheet.rows, 1))
        if points := [(number, cell.total) for number, cell in cells if cell]:
            name = listing(past.players[seat].name for seat in seats)
            # Someone who joins late starts from nothing where they join.
            series.append(Series(name, [(points[0][0] - 1, 0), *points]))
    return line_chart("Running totals", series, "Round")
