"""The forms that open a table or a scorepad."""

from asyncio import to_thread
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from gamenight.games import game_named
from gamenight.games.errors import Refused
from gamenight.games.game import Game
from gamenight.games.names import tidy_name
from gamenight.store import tables as stored
from gamenight.store.people import everyone
from gamenight.store.rule_sets import RuleSet, rule_sets_for
from gamenight.tables import lobby
from gamenight.tables.setup import Setup
from gamenight.web.first_questions import answered, keep_answers, unasked
from gamenight.web.home import go_to, listing_of
from gamenight.web.render import page
from gamenight.web.site import database_of, hall_of, key_from
from gamenight.web.typed_fields import Typed

router = APIRouter()


def _name(text: str) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise Refused(f"{str(error).capitalize()}.") from None


async def _rule_set(request: Request, game: Game, key: str, answers: Typed) -> RuleSet:
    return await hall_of(request).services.read(lambda connection: answered(connection, game, key, answers))


def _form(
    request: Request, template: str, game: Game, status: int = HTTPStatus.OK, **typed: object
) -> Response:
    with database_of(request).reading() as connection:
        last_pad = stored.latest_table(connection, "pad", game.key)
        values = {
            "game": game,
            "rule_sets": rule_sets_for(connection, game),
            "questions": unasked(connection, game),
            "answers": {},
            "people": everyone(connection),
            "last": last_pad and listing_of(connection, last_pad),
            "sizes": next(iter(game.presets.values())).table_sizes,
        }
    return page(template, status, **values | {"reason": "", "names": [], "chosen": ""} | typed)


@router.get("/play/{game}")
def play_form(request: Request, game: str, rules: str = "") -> Response:
    return _form(request, "new_table.html", game_named(game), chosen=rules)


@router.post("/play/{game}")
async def play(
    request: Request,
    game: str,
    rules: Annotated[str, Form()],
    answers: Typed,
    name: Annotated[str, Form()] = "",
    learn: Annotated[bool, Form()] = False,
) -> Response:
    hall, chosen_game = hall_of(request), game_named(game)
    try:
        rule_set = await _rule_set(request, chosen_game, rules, answers)
        setup = Setup(seats=lobby.empty_seats(rule_set.rules), pace=hall.services.pace, learning=learn)
        lobby.sit_down(setup, rule_set.rules, _name(name), key_from(request))
        if learn:
            lobby.fill_with_bots(setup, "easy")
        table = await (hall.start_game if learn else hall.open_lobby)(rule_set.rules, rule_set.name, setup)
    except Refused as refusal:
        typed = {"reason": refusal.reason, "names": [name], "chosen": rules, "answers": answers}
        return await to_thread(
            _form, request, "new_table.html", chosen_game, HTTPStatus.UNPROCESSABLE_ENTITY, **typed
        )
    await keep_answers(hall.services, rule_set, answers)
    hall.services.thinkers.prepare(table.rules, len(setup.seats))
    return go_to(table.code)


@router.get("/score/{game}")
def score_form(request: Request, game: str, rules: str = "") -> Response:
    return _form(request, "new_pad.html", game_named(game), chosen=rules)


@router.post("/score/{game}")
async def score(
    request: Request,
    game: str,
    rules: Annotated[str, Form()],
    name: Annotated[list[str], Form()],
    answers: Typed,
) -> Response:
    chosen_game, names = game_named(game), [text for text in name if text.strip()]
    try:
        rule_set = await _rule_set(request, chosen_game, rules, answers)
        pad = await hall_of(request).open_pad(rule_set.rules, rule_set.name, [*map(_name, names)])
    except Refused as refusal:
        typed = {"reason": refusal.reason, "names": names, "chosen": rules, "answers": answers}
        return await to_thread(
            _form, request, "new_pad.html", chosen_game, HTTPStatus.UNPROCESSABLE_ENTITY, **typed
        )
    await keep_answers(hall_of(request).services, rule_set, answers)
    return go_to(pad.code)


@router.post("/score-again/{code}")
async def score_again(request: Request, code: str) -> Response:
    hall = hall_of(request)
    last = await hall.scorepad(code)
    return go_to((await hall.open_pad(last.rules, last.rules_name, last.setup.names)).code)
