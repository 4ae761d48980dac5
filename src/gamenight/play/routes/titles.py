"""Choosing one of the family's other games, and naming a new one or changing how it is won."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game
from gamenight.engine.registry import ANOTHER_GAME, scored_game_named
from gamenight.engine.words import quoted
from gamenight.history.history import history_in
from gamenight.house_rules.rule_sets import delete_rule_set, rule_sets_for
from gamenight.house_rules.titles import family_titles, game_titled, remember_title
from gamenight.web.render import page, redirect
from gamenight.web.site import FormFields, database_of

router = APIRouter(prefix="/titles")
FIELDS = {
    name: field for name, field in type(ANOTHER_GAME.rules().options).model_fields.items() if name != "teams"
}


def _form(
    request: Request, game: Game | None, event: int, typed: dict[str, str] | None = None, reason: str = ""
) -> Response:
    with database_of(request).reading() as connection:
        titles = [rule_sets_for(connection, one)[0].rules for one in family_titles(connection)]
        options = rule_sets_for(connection, game or ANOTHER_GAME)[0].rules.options
    return page(
        "play/titles.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK,
        game=game,
        event=event,
        titles=titles,
        played=history_in(database_of(request)).games,
        fields=FIELDS,
        typed=typed or {name: str(value) for name, value in options if value},
        reason=reason,
    )


def _title(key: str) -> Game:
    game = scored_game_named(key)
    if not game.takes_titles:
        raise NotFound(f"{game.title} has rules of its own.")
    return game


def _value(name: str, text: str) -> str | int | None:
    if "choices" in (FIELDS[name].json_schema_extra or {}):  # type: ignore[operator]
        return text
    digits = "".join(text.replace(",", "").split())
    if digits and not (digits.isdecimal() and len(digits) < 12 and int(digits) > 0):
        raise Refused(f"{FIELDS[name].title}: {quoted(text)} is not a whole number above 0.")
    return int(digits) if digits else None


@router.get("")
def choose(request: Request, game: str = "", event: int = 0) -> Response:
    return _form(request, _title(game) if game else None, event)


@router.post("")
def save(
    request: Request, typed: FormFields, title: Annotated[str, Form()] = "", game: str = "", event: int = 0
) -> Response:
    changing = _title(game) if game else None
    try:
        with database_of(request).writing() as connection:
            known = family_titles(connection)
            chosen = changing or game_titled(known, title)
            options = {name: _value(name, typed[name]) for name in FIELDS if name in typed}
            usual = rule_sets_for(connection, chosen)[0].rules
            if not changing and chosen in known and usual != chosen.rules(options):
                raise Refused(
                    f"You have {chosen.title} already: {usual.options.summary().lower()}. Choose it above."
                )
            remember_title(connection, chosen, options)
    except Refused as refusal:
        return _form(request, changing, event, typed, refusal.reason)
    return redirect(f"/events/{event}/draw?game={chosen.key}" if event else f"/score/{chosen.key}")


@router.post("/forget")
def forget(request: Request, game: str) -> Response:
    with database_of(request).writing() as connection:
        if (usual := rule_sets_for(connection, _title(game))[0]).is_saved:
            delete_rule_set(connection, usual.rules.game, usual.key)
    return redirect("/titles")
