"""The JSON interface to scorepads."""

from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import RootModel

from gamenight.engine.registry import scored_game_named
from gamenight.play.messages import TableCode
from gamenight.play.pads.log import PadUndo, PadWrite
from gamenight.play.pads.updates import pad_update
from gamenight.play.routes.bodies import NewPad, PutAside
from gamenight.play.setup import Seat
from gamenight.web.render import answer
from gamenight.web.site import body_of, registry_of

router = APIRouter(prefix="/api/pads")


@router.post("")
async def create(request: Request) -> Response:
    new = await body_of(request, NewPad)
    rules = new.chosen_rules(scored_game_named)
    pad = await registry_of(request).open_pad(rules, rules.name, [Seat(name=name) for name in new.players])
    return answer(TableCode(code=pad.code), HTTPStatus.CREATED)


@router.post("/{code}/entries")
async def write(request: Request, code: str) -> Response:
    entry = await body_of(request, PadWrite)
    pad = await registry_of(request).scorepad(code)
    await pad.write(entry)
    return answer(pad_update(pad))


@router.post("/{code}/undo")
async def undo(request: Request, code: str) -> Response:
    wish = await body_of(request, PadUndo)
    pad = await registry_of(request).scorepad(code)
    await pad.undo(wish)
    return answer(pad_update(pad))


@router.post("/{code}/aside")
async def put_aside(request: Request, code: str) -> Response:
    wish = await body_of(request, PutAside)
    pad = await registry_of(request).scorepad(code)
    await pad.put_aside(wish.aside)
    return answer(pad_update(pad))


@router.post("/{code}/hint")
async def hint(request: Request, code: str) -> Response:
    question = await body_of(request, RootModel[dict[str, Any]])
    return answer(await (await registry_of(request).scorepad(code)).ask(question.root))
