"""The JSON interface to scorepads."""

from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, RootModel

from gamenight.games.names import Name
from gamenight.tables.scorepad import Written
from gamenight.web.api import rules_asked_for
from gamenight.web.render import answer
from gamenight.web.site import body_of, hall_of

router = APIRouter(prefix="/api/pads")


class NewPad(BaseModel):
    game: str
    rules: dict[str, Any] | None = None
    players: list[Name] = Field(max_length=20)


class Aside(BaseModel):
    aside: bool


@router.post("")
async def create(request: Request) -> Response:
    new = await body_of(request, NewPad)
    rules = rules_asked_for(new.game, new.rules)
    pad = await hall_of(request).open_pad(rules, rules.name, new.players)
    return answer({"code": pad.code}, HTTPStatus.CREATED)


@router.post("/{code}/entries")
async def write(request: Request, code: str) -> Response:
    entry = await body_of(request, Written)
    pad = await hall_of(request).scorepad(code)
    await pad.write(entry)
    return answer(pad.summary(None))


@router.post("/{code}/aside")
async def put_aside(request: Request, code: str) -> Response:
    wish = await body_of(request, Aside)
    pad = await hall_of(request).scorepad(code)
    await pad.put_aside(wish.aside)
    return answer(pad.summary(None))


@router.post("/{code}/hint")
async def hint(request: Request, code: str) -> Response:
    question = await body_of(request, RootModel[dict[str, Any]])
    advice = await (await hall_of(request).scorepad(code)).ask(question.root)
    return answer({"move": str(advice.move), "reason": advice.reason})
