"""The house-rule editor: changing, previewing and saving a rule set."""

from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.registry import game_named, rule_warnings, rulebook_for
from gamenight.engine.words import quoted
from gamenight.house_rules.documents import table_sizes, write_document
from gamenight.house_rules.edits import Edit, RulesClash, form_fields, save_copy, save_edit
from gamenight.house_rules.option_words import differences, options_of, read_typed
from gamenight.house_rules.routes.shared import Opened, Text, chosen_rule_set, show_saved
from gamenight.house_rules.rule_sets import (
    RuleSet,
    own_copy_name,
    tidy_rules_name,
    unused_name,
)
from gamenight.play.rematch import rules_now, use_next_time
from gamenight.web.render import TEMPLATES, answer, page
from gamenight.web.site import FormFields, database_of, registry_of
from gamenight.workers import in_thread

router = APIRouter()


class RulesPreview(BaseModel):
    html: str
    changed: list[str]
    warnings: list[str]


class PreviewRefusal(BaseModel):
    reason: str
    option: str | None


def _preview(rules: Rules) -> dict[str, Any]:
    preset = rules.game.rules({"preset": rules.preset})
    summary = write_document(rules, rules.name, "summary")
    sizes = table_sizes(rules)
    return {
        "summary": summary,
        "usual": write_document(preset, preset.name, "summary", summary.players).statements,
        "preset": preset,
        "differences": differences(rules),
        "sizes": sizes if sizes != table_sizes(preset) else None,
    }


def _editor(rules: Rules, name: str, status: int = HTTPStatus.OK, **shown: object) -> Response:
    fields = form_fields(name, rules)
    values = {
        "game": rules.game,
        "rulebook": rulebook_for(rules.game),
        "options": options_of(rules.game),
        "typed": fields,
        "opened": fields,
        "name": name,
        "replacing": "",
        "refusal": None,
        "clash": [],
        "start": None,
        "table": "",
        "warnings": rule_warnings(rules),
    }
    return page("house_rules/editor.html", status, **values | _preview(rules) | shown)


def _from_starting_point(request: Request, game: Game, key: str) -> Response:
    start = rulebook_for(game).starting_points.get(key)
    if start is None:
        raise NotFound(f"{game.title} has no starting point called {quoted(key)}.")
    with database_of(request).reading() as connection:
        name = unused_name(connection, game, start.name)
    return _editor(game.rules(start.spec), name, start=start)


@router.get("/rules/{game}/edit")
def edit(request: Request, game: str, rules: str = "", start: str = "") -> Response:
    if start:
        return _from_starting_point(request, game_named(game), start)
    chosen = chosen_rule_set(request, game_named(game), rules)
    if chosen.is_saved:
        return _editor(chosen.rules, chosen.name, replacing=chosen.key)
    with database_of(request).reading() as connection:
        name = unused_name(connection, chosen.rules.game, own_copy_name(chosen.rules))
    return _editor(chosen.rules, name)


@router.get("/t/{code}/rules/edit")
async def edit_from_table(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    now = await rules_now(table)
    if now.is_saved:
        return await in_thread(_editor, now.rules, now.name, replacing=now.key, table=table.code)
    name = await table.database.read(unused_name, game=now.rules.game, wanted=own_copy_name(now.rules))
    return await in_thread(_editor, now.rules, name, table=table.code)


@router.post("/rules/{game}/preview")
def preview(game: str, preset: Text, typed: FormFields) -> Response:
    chosen = game_named(game)
    try:
        rules = read_typed(chosen, preset, typed)
    except Refused as refusal:
        return answer(
            PreviewRefusal(reason=refusal.reason, option=refusal.rule), HTTPStatus.UNPROCESSABLE_ENTITY
        )
    html = TEMPLATES.get_template("house_rules/preview.html").render(_preview(rules))
    return answer(RulesPreview(html=html, changed=list(rules.changes()), warnings=rule_warnings(rules)))


def _in_words(name: str, rules: Rules) -> dict[str, tuple[str, str]]:
    """Each field's title and value."""
    values = rules.resolved()
    options = {key: (one.title, one.in_words(values[key])) for key, one in options_of(rules.game).items()}
    return {"name": ("The name", name)} | options


def _show_clash(edit: Edit, saved: RuleSet, table: str) -> Response:
    """The form comes back as if opened on what is saved now, so that the next Save goes through."""
    theirs, mine = _in_words(saved.name, saved.rules), _in_words(edit.name, edit.rules)
    return _editor(
        edit.rules,
        edit.name,
        HTTPStatus.CONFLICT,
        opened=form_fields(saved.name, saved.rules),
        replacing=saved.key,
        clash=[(*theirs[key], mine[key][1]) for key in mine if theirs[key] != mine[key]],
        table=table,
    )


@router.post("/rules/{game}/edit")
async def save(
    request: Request,
    game: str,
    preset: Text,
    typed: FormFields,
    opened: Opened,
    name: Text = "",
    replacing: Text = "",
    table: Text = "",
    as_new: Annotated[bool, Form()] = False,
    keep_both: Annotated[bool, Form()] = False,
) -> Response:
    registry = registry_of(request)
    rules = game_named(game).rules({"preset": preset})
    at_table = await registry.table(table) if table else None
    store = partial(save_copy, may_number=keep_both) if as_new or keep_both else save_edit
    try:
        rules = await in_thread(read_typed, rules.game, preset, typed)
        edit = Edit(tidy_rules_name(name), rules, opened, replacing)
        rule_set = await registry.database.write(lambda connection: store(connection, edit))
    except RulesClash as clash:
        return await in_thread(_show_clash, edit, clash.saved, table)
    except Refused as refusal:
        if isinstance(refusal, NotFound):
            refusal, replacing = Refused(f"{refusal.reason} Save again to keep yours as a new set."), ""
        shown = {"typed": typed, "opened": opened, "replacing": replacing, "refusal": refusal, "table": table}
        return await in_thread(_editor, rules, name, HTTPStatus.UNPROCESSABLE_ENTITY, **shown)
    if at_table and at_table.rules.game is rules.game:
        await use_next_time(at_table, rule_set)
    return show_saved(rule_set)
