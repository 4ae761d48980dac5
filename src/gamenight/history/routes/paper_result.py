"""Entering a game that was kept on paper as its result alone, and fixing that or an imported result."""

import secrets
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.engine.game import Game
from gamenight.engine.registry import scored_game_named
from gamenight.events.event import FamilyEvent
from gamenight.events.tables import take_result
from gamenight.history.paper_results import TypedResult, game_being_fixed, save_typed, typed_again
from gamenight.history.results import MOST_PLAYERS
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.people.people import names_to_offer
from gamenight.web.render import page, redirect
from gamenight.web.site import database_of

router = APIRouter()


@dataclass
class TableOfEvent:
    """In the address, when the result is for one."""

    event: int = 0
    draw: str = ""
    table: int = 0


AtEvent = Annotated[TableOfEvent, Depends()]


def _form(
    request: Request, game: Game, typed: TypedResult, at: TableOfEvent, refusal: Refused | None = None
) -> Response:
    with database_of(request).reading() as connection:
        people, rule_sets = names_to_offer(connection), rule_sets_for(connection, game)
        past = game_being_fixed(connection, game, typed)
    sizes = next(iter(game.presets.values())).pad_sizes
    if past:
        sizes = range(2, min(max(sizes[-1], len(past.players) + 2), MOST_PLAYERS) + 1)
    return page(
        "history/paper_result.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK,
        game=game,
        typed=typed,
        refusal=refusal,
        people=people,
        rule_sets=rule_sets,
        sizes=sizes,
        past=past,
        at=at,
    )


@router.get("/score/{game}/result")
def result_form(request: Request, game: str, at: AtEvent, change: int = 0) -> Response:
    chosen = scored_game_named(game)
    typed = TypedResult(form=secrets.token_hex(8), date=clock.today().isoformat())
    with database_of(request).reading() as connection:
        if at.event:
            event = FamilyEvent.read(connection, at.event)
            table = event.round(at.draw).table(at.table)
            typed.name, typed.teams = event.names(table.people), table.teams
        elif change:
            typed = typed_again(connection, chosen, change)
    return _form(request, chosen, typed, at)


@router.post("/score/{game}/result")
def save(request: Request, game: str, at: AtEvent, typed: Annotated[TypedResult, Form()]) -> Response:
    chosen = scored_game_named(game)
    try:
        with database_of(request).writing() as connection:
            if at.event:
                take_result(connection, at.event, at.draw, at.table, typed)
                return redirect(f"/events/{at.event}")
            return redirect(f"/history/game/{save_typed(connection, chosen, typed)}")
    except Refused as refusal:
        return _form(request, chosen, typed, at, refusal)
