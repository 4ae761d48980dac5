"""The JSON interface to online tables. Pages use it too."""

from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StrictInt

from gamenight.bots.advice import Level
from gamenight.games import game_named
from gamenight.games.errors import NotFound, Refused
from gamenight.games.game import Rules
from gamenight.games.names import Name
from gamenight.tables import pictures
from gamenight.tables.actions import ACTIONS
from gamenight.tables.lobby import check_names
from gamenight.tables.setup import Pace, Seat, Setup, key_of, new_token
from gamenight.web.render import answer
from gamenight.web.site import body_of, hall_of, key_from

router = APIRouter(prefix="/api/tables")


class NewSeat(BaseModel):
    name: Name
    bot: Level | None = None


class NewTable(BaseModel):
    game: str
    rules: dict[str, Any] | None = None
    seats: list[NewSeat] = Field(max_length=20)
    hints: bool = True
    pace: Pace | None = None


def rules_asked_for(game: str, spec: dict[str, Any] | None) -> Rules:
    try:
        return game_named(game).rules(spec)
    except NotFound as unknown:
        # The address is right, so this is a fault in the request and not a 404.
        raise Refused(unknown.reason) from None


class NewMove(BaseModel):
    number: StrictInt
    move: str
    then: str | None = None  # a second move of the same turn: the two stand or fall together


@router.post("/{code}/moves")
async def make_move(request: Request, code: str) -> Response:
    # The body comes first in every route: a table could leave memory while a slow one arrives.
    new = await body_of(request, NewMove)
    table, key = await hall_of(request).online_table(code), key_from(request)
    await table.submit(table.setup.held_by(key), new.number, [new.move, new.then] if new.then else [new.move])
    return answer(table.summary(key))


@router.get("/{code}")
async def look(request: Request, code: str) -> Response:
    return answer((await hall_of(request).table(code)).summary(key_from(request)))


@router.post("")
async def create(request: Request) -> Response:
    hall, new = hall_of(request), await body_of(request, NewTable)
    rules = rules_asked_for(new.game, new.rules)
    check_names([seat.name for seat in new.seats])
    tokens = [None if seat.bot else new_token() for seat in new.seats]
    seats = [
        Seat(name=seat.name, bot=seat.bot, key=token and key_of(token))
        for seat, token in zip(new.seats, tokens, strict=True)
    ]
    setup = Setup(seats=seats, hints=new.hints, pace=new.pace or hall.services.pace)
    table = await hall.start_game(rules, rules.name, setup)
    if any(seat.bot == "expert" for seat in seats):
        hall.services.thinkers.prepare(rules, len(seats))
    return answer({"code": table.code, "tokens": tokens}, HTTPStatus.CREATED)


@router.get("/{code}/hint")
async def hint(request: Request, code: str, level: Level = "expert") -> Response:
    table = await hall_of(request).online_table(code)
    advice = await table.hint(key_from(request), level)
    return answer({"move": str(advice.move), "reason": advice.reason})


@router.get("/{code}/record")
async def record(request: Request, code: str) -> Response:
    table = await hall_of(request).online_table(code)
    response = answer(table.record())
    response.headers["content-disposition"] = (
        f'attachment; filename="{table.rules.game.key}-{table.code}.json"'
    )
    return response


@router.get("/{code}/story")
async def story(request: Request, code: str) -> Response:
    return answer(pictures.story(await hall_of(request).online_table(code)))


@router.post("/{code}/actions")
async def act(request: Request, code: str) -> Response:
    action = await body_of(request, ACTIONS)
    table, key = await hall_of(request).online_table(code), key_from(request)
    await action.perform(table, key)
    return answer(table.summary(key))


@router.post("/{code}/rematch")
async def rematch(request: Request, code: str) -> Response:
    hall = hall_of(request)
    return answer({"code": await hall.rematch(await hall.table(code), key_from(request))})
