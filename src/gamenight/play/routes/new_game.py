"""A game's page, which opens an online table, a game against the computer, or a lesson."""

from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from gamenight.engine.bots import Level
from gamenight.engine.errors import Damaged, Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.registry import game_named
from gamenight.house_rules.first_questions import answered, keep_answers, unasked
from gamenight.house_rules.rule_sets import RuleSet, rule_sets_for
from gamenight.people.people import names_to_offer, people_in
from gamenight.play.online import lobby
from gamenight.play.online.lobby import last_seats
from gamenight.play.online.practice import start_lesson
from gamenight.play.online.table import OnlineTable
from gamenight.play.registry import Registry
from gamenight.play.setup import Setup
from gamenight.play.stored import unfinished_tables_mentioning
from gamenight.web.render import page, redirect
from gamenight.web.site import FormFields, database_of, key_from, name_from, registry_of
from gamenight.workers import in_thread

router = APIRouter()


async def _rule_set(request: Request, game: Game, key: str, answers: FormFields) -> RuleSet:
    return await registry_of(request).database.read(
        lambda connection: answered(connection, game, key, answers)
    )


def _form(
    request: Request, template: str, game: Game, status: int = HTTPStatus.OK, **typed: object
) -> Response:
    with database_of(request).reading() as connection:
        values = {
            "game": game,
            "rule_sets": rule_sets_for(connection, game),
            "questions": unasked(connection, game),
            "answers": {},
            "people": names_to_offer(connection),
        }
    return page(template, status, **values | {"reason": "", "names": [], "chosen": ""} | typed)


async def _open_lobby(registry: Registry, rules: Rules, rules_name: str, name: str, key: str) -> OnlineTable:
    setup = Setup(seats=lobby.empty_seats(rules), pace=registry.services.pace)
    levels = await registry.database.read(last_seats, game=rules.game, key=key)
    lobby.seat_as_last_time(setup, rules, levels)
    lobby.sit_down(setup, rules, people_in(registry.database), name, key)
    return await registry.open_lobby(rules, rules_name, setup)


async def _start_against_computer(
    registry: Registry, rules: Rules, rules_name: str, name: str, key: str, level: Level
) -> OnlineTable:
    """Asking again gives the same table until they have moved at it."""
    setup = Setup(seats=lobby.empty_seats(rules), pace=registry.services.pace)
    lobby.sit_down(setup, rules, people_in(registry.database), name, key)
    lobby.fill_with_bots(setup, level)
    wanted = [(seat.name, seat.bot) for seat in setup.seats]
    async with registry.opening_practice:
        for row in await registry.database.read(unfinished_tables_mentioning, key):
            if (row.game, row.kind, row.status) == (rules.game.key, "online", "playing"):
                with suppress(Damaged):
                    table = await registry.online_table(row.code)
                    same = [(seat.name, seat.bot) for seat in table.seats] == wanted and table.rules == rules
                    if same and table.setup.counts and not table.log.has_persons_move():
                        return table
        return await registry.start_game(rules, rules_name, setup)


@router.get("/play/{game}")
def play_form(request: Request, game: str, rules: str = "") -> Response:
    return _form(request, "play/new_table.html", game_named(game), chosen=rules)


@router.post("/play/{game}")
async def play(
    request: Request,
    game: str,
    rules: Annotated[str, Form()],
    answers: FormFields,
    name: Annotated[str, Form()] = "",
    learn: Annotated[bool, Form()] = False,
    computer: Annotated[Level | None, Form()] = None,
) -> Response:
    registry, chosen_game, key = registry_of(request), game_named(game), key_from(request)
    try:
        rule_set = await _rule_set(request, chosen_game, rules, answers)
        asked = registry, rule_set.rules, rule_set.name, name_from(name), key
        if computer:
            table = await _start_against_computer(*asked, computer)
        else:
            table = await (start_lesson if learn else _open_lobby)(*asked)
    except Refused as refusal:
        typed = {"reason": refusal.reason, "names": [name], "chosen": rules, "answers": answers}
        return await in_thread(
            _form, request, "play/new_table.html", chosen_game, HTTPStatus.UNPROCESSABLE_ENTITY, **typed
        )
    await keep_answers(registry.database, rule_set, answers)
    registry.services.bot_pool.prepare(rule_set.rules, len(table.names))
    return redirect(f"/t/{table.code}")
