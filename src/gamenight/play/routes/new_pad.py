"""The "Keep score" form, which opens a scorepad or leads back to one."""

from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlalchemy import Connection

from gamenight.engine.errors import Damaged, Refused
from gamenight.engine.game import Game
from gamenight.engine.registry import scored_game_named
from gamenight.house_rules.first_questions import answered, keep_answers, unasked
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.people.people import names_to_offer
from gamenight.play import stored
from gamenight.play.pads.scorepad import Scorepad
from gamenight.play.registry import Registry
from gamenight.play.rematch import STILL_PLAYING, next_players, rules_now, same_as_last_time
from gamenight.play.setup import Seat
from gamenight.web.render import page, redirect
from gamenight.web.site import FormFields, name_from, registry_of

router = APIRouter()
UNFINISHED_OFFERED = 3


@dataclass(frozen=True)
class LastTime:
    code: str
    names: list[str]
    rules_name: str
    going_on: bool


async def _recent_pads(registry: Registry, game: Game) -> list[Scorepad]:
    """The latest of all, then the latest that are unfinished."""

    def codes(connection: Connection) -> list[str]:
        rows = stored.latest_pads(connection, game.key, 1)
        rows += stored.latest_pads(connection, game.key, UNFINISHED_OFFERED, stored.UNFINISHED)
        return list(dict.fromkeys(row.code for row in rows))

    pads = []
    for code in await registry.database.read(codes):
        with suppress(Damaged):
            pads.append(await registry.scorepad(code))
    return pads


async def _last_time(pad: Scorepad) -> LastTime:
    going_on = pad.status == "playing" and pad.state.started and pad.idle_for < STILL_PLAYING
    names = [seat.name for seat in next_players(pad)]
    return LastTime(pad.code, names, pad.rules_name if going_on else (await rules_now(pad)).name, going_on)


async def _form(request: Request, game: Game, status: int = HTTPStatus.OK, **typed: object) -> Response:
    registry = registry_of(request)
    pads = await _recent_pads(registry, game)
    values = await registry.database.read(
        lambda connection: {
            "rule_sets": rule_sets_for(connection, game),
            "questions": unasked(connection, game),
            "people": names_to_offer(connection),
        }
    )
    return page(
        "play/new_pad.html",
        status,
        game=game,
        last=await _last_time(pads[0]) if pads else None,
        unfinished=[pad for pad in pads if not pad.over and (pad.state.started or not pad.setup.rematch)],
        sizes=next(iter(game.presets.values())).pad_sizes,
        **values | {"reason": "", "names": [], "chosen": "", "answers": {}, "teams": None} | typed,
    )


@router.get("/score/{game}")
async def score_form(request: Request, game: str, rules: str = "") -> Response:
    return await _form(request, scored_game_named(game), chosen=rules)


@router.post("/score/{game}")
async def score(
    request: Request,
    game: str,
    rules: Annotated[str, Form()],
    name: Annotated[list[str], Form()],
    answers: FormFields,
    teams: Annotated[int | None, Form()] = None,
) -> Response:
    registry, chosen_game = registry_of(request), scored_game_named(game)
    names = [text for text in name if text.strip()]
    try:
        rule_set = await registry.database.read(
            lambda connection: answered(connection, chosen_game, rules, answers)
        )
        pad = await registry.open_pad(
            rule_set.rules, rule_set.name, [Seat(name=name_from(one)) for one in names], teams
        )
    except Refused as refusal:
        typed = {
            "reason": refusal.reason,
            "names": names,
            "chosen": rules,
            "answers": answers,
            "teams": teams,
        }
        return await _form(request, chosen_game, HTTPStatus.UNPROCESSABLE_ENTITY, **typed)
    await keep_answers(registry.database, rule_set, answers)
    return redirect(f"/t/{pad.code}")


@router.post("/score-again/{code}")
async def score_again(request: Request, code: str, join: bool = False) -> Response:
    return redirect(f"/t/{await same_as_last_time(registry_of(request), code, join)}")
