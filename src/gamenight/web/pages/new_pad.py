"""The "Keep score" form, which opens a scorepad."""

from asyncio import to_thread
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from gamenight.games import game_named
from gamenight.games.errors import Refused
from gamenight.games.game import Game
from gamenight.store import tables as stored
from gamenight.store.people import all_names
from gamenight.store.rule_sets import rule_sets_for
from gamenight.web.common.first_questions import answered, keep_answers, unasked
from gamenight.web.common.forms import FormFields, name_from
from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import database_of, registry_of
from gamenight.web.common.table_list import listed_tables

router = APIRouter()


def _form(request: Request, game: Game, status: int = HTTPStatus.OK, **typed: object) -> Response:
    with database_of(request).reading() as connection:
        last_pad = stored.latest_table(connection, "pad", game.key)
        values = {
            "game": game,
            "rule_sets": rule_sets_for(connection, game),
            "questions": unasked(connection, game),
            "answers": {},
            "people": all_names(connection),
            "last": last_pad and listed_tables(connection, [last_pad])[0],
            "sizes": next(iter(game.presets.values())).table_sizes,
        }
    return page("new_pad.html", status, **values | {"reason": "", "names": [], "chosen": ""} | typed)


@router.get("/score/{game}")
def score_form(request: Request, game: str, rules: str = "") -> Response:
    return _form(request, game_named(game), chosen=rules)


@router.post("/score/{game}")
async def score(
    request: Request,
    game: str,
    rules: Annotated[str, Form()],
    name: Annotated[list[str], Form()],
    answers: FormFields,
) -> Response:
    chosen_game, names = game_named(game), [text for text in name if text.strip()]
    try:
        rule_set = await registry_of(request).services.read(
            lambda connection: answered(connection, chosen_game, rules, answers)
        )
        pad = await registry_of(request).open_pad(rule_set.rules, rule_set.name, [*map(name_from, names)])
    except Refused as refusal:
        typed = {"reason": refusal.reason, "names": names, "chosen": rules, "answers": answers}
        return await to_thread(_form, request, chosen_game, HTTPStatus.UNPROCESSABLE_ENTITY, **typed)
    await keep_answers(registry_of(request).services, rule_set, answers)
    return redirect(f"/t/{pad.code}")


@router.post("/score-again/{code}")
async def score_again(request: Request, code: str) -> Response:
    registry = registry_of(request)
    last = await registry.scorepad(code)
    pad = await registry.open_pad(last.rules, last.rules_name, last.setup.names)
    return redirect(f"/t/{pad.code}")
