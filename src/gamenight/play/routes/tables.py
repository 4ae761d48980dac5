"""The JSON interface to online tables. Pages use it too."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from gamenight.engine.bots import Level
from gamenight.engine.names import check_names
from gamenight.play.broadcast import summary
from gamenight.play.messages import CreatedTable, TableCode
from gamenight.play.online import updates
from gamenight.play.online.actions import ACTIONS
from gamenight.play.online.updates import position_after
from gamenight.play.rematch import rematch
from gamenight.play.routes.bodies import NewMove, NewTable, PlannedMove
from gamenight.play.setup import Seat, Setup, key_of, new_token
from gamenight.web.render import answer
from gamenight.web.site import body_of, key_from, registry_of
from gamenight.workers import in_thread

router = APIRouter(prefix="/api/tables")


@router.post("/{code}/moves")
async def make_move(request: Request, code: str) -> Response:
    # The body comes first in every route: a table could leave memory while a slow one arrives.
    new = await body_of(request, NewMove)
    table, key = await registry_of(request).online_table(code), key_from(request)
    await table.submit(table.setup.held_by(key), new.number, new.move, new.then)
    return answer(updates.summary(table, key))


@router.post("/{code}/preview")
async def preview(request: Request, code: str) -> Response:
    planned = await body_of(request, PlannedMove)
    table = await registry_of(request).online_table(code)
    return answer(updates.preview(table, key_from(request), planned.move))


@router.get("/{code}")
async def look(request: Request, code: str) -> Response:
    return answer(summary(await registry_of(request).table(code), key_from(request)))


@router.post("")
async def create(request: Request) -> Response:
    registry, new = registry_of(request), await body_of(request, NewTable)
    rules = new.chosen_rules()
    check_names([seat.name for seat in new.seats])
    tokens = [None if seat.bot else new_token() for seat in new.seats]
    seats = [
        Seat(name=seat.name, bot=seat.bot, key=token and key_of(token))
        for seat, token in zip(new.seats, tokens, strict=True)
    ]
    setup = Setup(seats=seats, hints=new.hints, pace=new.pace or registry.services.pace)
    table = await registry.start_game(rules, rules.name, setup)
    return answer(CreatedTable(code=table.code, tokens=tokens), HTTPStatus.CREATED)


@router.get("/{code}/hint")
async def hint(request: Request, code: str, level: Level = "expert") -> Response:
    table = await registry_of(request).online_table(code)
    return answer(await table.hint(key_from(request), level))


@router.get("/{code}/record")
async def record(request: Request, code: str) -> Response:
    table = await registry_of(request).online_table(code)
    response = answer(table.record())
    response.headers["content-disposition"] = (
        f'attachment; filename="{table.rules.game.key}-{table.code}.json"'
    )
    return response


@router.get("/{code}/story")
async def story(request: Request, code: str) -> Response:
    return answer(updates.story(await registry_of(request).online_table(code)))


@router.post("/{code}/actions")
async def act(request: Request, code: str) -> Response:
    action = await body_of(request, ACTIONS)
    table, key = await registry_of(request).online_table(code), key_from(request)
    await action.perform(table, key)
    return answer(updates.summary(table, key))


@router.post("/{code}/rematch")
async def call_rematch(request: Request, code: str) -> Response:
    registry = registry_of(request)
    return answer(TableCode(code=await rematch(registry, await registry.table(code), key_from(request))))


@router.get("/{code}/steps/{made}")
async def step(request: Request, code: str, made: int) -> Response:
    table = await registry_of(request).finished_table(code)
    return answer(await in_thread(position_after, table.record(), updates.seat_statuses(table), made))
