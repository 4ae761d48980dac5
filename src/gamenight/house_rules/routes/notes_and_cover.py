"""Writing the family's own text: a note under a heading of its rules, and the book's cover."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game
from gamenight.engine.registry import game_named
from gamenight.engine.words import quoted
from gamenight.house_rules.documents import headings_of
from gamenight.house_rules.edits import Fields, is_clash
from gamenight.house_rules.family_text import (
    COVER,
    INTRODUCTION,
    NOTE,
    UNTITLED,
    read_cover,
    tidy_cover,
    tidy_notes,
    write_cover,
)
from gamenight.house_rules.routes.shared import (
    Opened,
    Text,
    chosen_rule_set,
    chosen_set_for_notes,
    document_of,
    rule_set_links,
)
from gamenight.house_rules.rule_sets import RuleSet, save_notes, saved_or_copied, set_for_notes
from gamenight.web.render import page, redirect
from gamenight.web.site import FormFields, database_of

router = APIRouter()


def _document_with(game: Game, heading: str) -> str:
    if heading not in headings_of(game):
        raise NotFound(f"{game.title} has no heading {quoted(heading)} to put a note under.")
    return "full" if heading == INTRODUCTION else heading.partition(".")[0]


def _way_back(rule_set: RuleSet, heading: str) -> str:
    game = rule_set.rules.game
    return f"{rule_set_links(rule_set, notes=True).to(_document_with(game, heading))}#{game.key}.{heading}"


def _note_form(rule_set: RuleSet, heading: str, status: int = HTTPStatus.OK, **shown: object) -> Response:
    game, note = rule_set.rules.game, rule_set.notes.get(heading, "")
    sections = document_of(replace(rule_set, notes={}), _document_with(game, heading)).sections
    values = {
        "rule_set": rule_set,
        "title": headings_of(game)[heading],
        "section": next((section for section in sections if section.heading == heading), None),
        "action": rule_set_links(rule_set).note(heading),
        "way_back": _way_back(rule_set, heading),
        "field": NOTE,
        "text": note,
        "opened": {"text": note},
        "reason": "",
        "clash": False,
    }
    return page("house_rules/note.html", status, **values | shown)


@router.get("/rules/{game}/note")
def edit_note(request: Request, game: str, heading: str, rules: str = "") -> Response:
    return _note_form(chosen_set_for_notes(request, game_named(game), rules), heading)


@router.post("/rules/{game}/note")
def save_note(
    request: Request, game: str, heading: str, rules: str, opened: Opened, text: Text = ""
) -> Response:
    chosen = game_named(game)
    _document_with(chosen, heading)
    form_again = partial(_note_form, heading=heading, text=text)
    try:
        mine = NOTE.tidy(text)
        with database_of(request).writing() as connection:
            rule_set = set_for_notes(connection, chosen, rules)
            saved = rule_set.notes.get(heading, "")
            clash = is_clash(opened, {"text": mine}, {"text": saved})
            if not clash and mine != saved:
                notes = tidy_notes({**rule_set.notes, heading: mine})
                rule_set = save_notes(
                    connection, saved_or_copied(connection, rule_set), notes, rule_set.agreed
                )
    except NotFound as gone:
        usual = chosen_rule_set(request, chosen, "")
        reason = f"{gone.reason} Your note is still here, and Save now puts it in your usual rules."
        return form_again(usual, status=HTTPStatus.NOT_FOUND, reason=reason, opened={"text": ""})
    except Refused as refusal:
        rule_set = chosen_set_for_notes(request, chosen, rules)
        return form_again(
            rule_set, status=HTTPStatus.UNPROCESSABLE_ENTITY, reason=refusal.reason, opened=opened
        )
    if clash:
        return form_again(rule_set, status=HTTPStatus.CONFLICT, clash=True)
    return redirect(_way_back(rule_set, heading))


def _cover_form(
    typed: Fields, opened: Fields, status: int = HTTPStatus.OK, reason: str = "", clash: Sequence[str] = ()
) -> Response:
    shown = {"typed": typed, "opened": opened, "reason": reason, "clash": clash}
    return page("house_rules/cover.html", status, fields=COVER, untitled=UNTITLED, **shown)


@router.get("/book/cover")
def edit_cover(request: Request) -> Response:
    with database_of(request).reading() as connection:
        cover = read_cover(connection)
    return _cover_form(cover, cover)


@router.post("/book/cover")
def save_cover(request: Request, form: FormFields, opened: Opened) -> Response:
    typed = {name: form.get(name, "") for name in COVER}
    try:
        mine = tidy_cover(typed)
    except Refused as refusal:
        return _cover_form(typed, opened, HTTPStatus.UNPROCESSABLE_ENTITY, refusal.reason)
    with database_of(request).writing() as connection:
        saved = read_cover(connection)
        if not is_clash(opened, mine, saved):
            write_cover(connection, mine)
            return redirect("/book")
    changed = [name for name in COVER if saved[name] != opened.get(name)]
    return _cover_form(typed, saved, HTTPStatus.CONFLICT, clash=changed)
