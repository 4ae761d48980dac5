"""The house-rule editor: changing, previewing, saving and deleting a rule set."""

from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.registry import game_named, rule_warnings, rulebook_for
from gamenight.engine.words import quoted
from gamenight.house_rules.documents import table_sizes, write_document
from gamenight.house_rules.edits import Edit, Outcome, field_in_words, form_fields, save_copy, save_edit
from gamenight.house_rules.merging import Merge, read_opened
from gamenight.house_rules.option_words import differences, options_of, read_typed
from gamenight.house_rules.routes.shared import chosen_rule_set, rule_set_links, show_saved
from gamenight.house_rules.rule_sets import (
    delete_rule_set,
    find_rule_set,
    own_copy_name,
    restore_rule_set,
    unused_name,
)
from gamenight.play.rematch import rules_now, use_next_time
from gamenight.web.render import TEMPLATES, answer, page, redirect
from gamenight.web.site import FormFields, database_of, registry_of
from gamenight.workers import in_thread

router = APIRouter()
Text = Annotated[str, Form()]


class RulesPreview(BaseModel):
    html: str
    changed: list[str]
    warnings: list[str]


class PreviewRefusal(BaseModel):
    reason: str
    option: str | None


def _preview(rules: Rules) -> dict[str, Any]:
    preset, summary = rules.game.rules({"preset": rules.preset}), write_document(rules, rules.name, "summary")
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
        "meanwhile": [],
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


def _ask_about(outcome: Outcome, merged: Merge, rules: Rules, table: str) -> Response:
    """The editor again, with both people's changes in it. Saving it now settles the matter."""
    meanwhile = [
        (
            *field_in_words(rules, name, merged.saved[name]),
            field_in_words(rules, name, merged.fields[name])[1],
        )
        for name in (*merged.clashes, *merged.theirs)
    ]
    with suppress(Refused):
        rules = read_typed(rules.game, rules.preset, merged.fields)
    return _editor(
        rules,
        merged.fields["name"],
        HTTPStatus.CONFLICT,
        typed=merged.fields,
        opened=merged.saved,
        replacing=outcome.rule_set.key,
        refusal=Refused(outcome.reason) if outcome.reason else None,
        meanwhile=meanwhile,
        table=table,
    )


@router.post("/rules/{game}/edit")
async def save(
    request: Request,
    game: str,
    preset: Text,
    typed: FormFields,
    name: Text = "",
    replacing: Text = "",
    table: Text = "",
    opened: Text = "",
    as_new: Annotated[bool, Form()] = False,
) -> Response:
    registry, rules = registry_of(request), game_named(game).rules({"preset": preset})
    at_table, before = await registry.table(table) if table else None, read_opened(opened)
    try:
        rules = await in_thread(read_typed, rules.game, preset, typed)
        edit = Edit(name, rules, before, replacing)
        outcome = await registry.database.write(save_copy if as_new else save_edit, edit=edit)
    except Refused as refusal:
        if isinstance(refusal, NotFound):
            refusal, replacing = Refused(f"{refusal.reason} Save again to keep yours as a new set."), ""
        shown = {"typed": typed, "opened": before, "replacing": replacing, "refusal": refusal, "table": table}
        return await in_thread(_editor, rules, name, HTTPStatus.UNPROCESSABLE_ENTITY, **shown)
    if outcome.merge and not outcome.is_saved:
        return await in_thread(_ask_about, outcome, outcome.merge, rules, table)
    if at_table and at_table.rules.game is rules.game:
        await use_next_time(at_table, outcome.rule_set)
    return show_saved(outcome.rule_set, merged=" ".join(outcome.merge.theirs if outcome.merge else ()))


@router.get("/rules/{game}/delete")
def ask_before_deleting(request: Request, game: str, rules: str) -> Response:
    rule_set = chosen_rule_set(request, game_named(game), rules)
    if not rule_set.is_saved:
        raise Refused("A preset cannot be deleted.")
    return page("house_rules/delete.html", rule_set=rule_set, links=rule_set_links(rule_set))


@router.post("/rules/{game}/delete")
def delete(request: Request, game: str, rules: str) -> Response:
    with database_of(request).writing() as connection:
        delete_rule_set(connection, game_named(game), rules)
    return redirect(f"/rules?deleted={rules}")


@router.post("/rules/{game}/restore")
def restore(request: Request, game: str, rules: str) -> Response:
    chosen = game_named(game)
    with database_of(request).writing() as connection:
        restore_rule_set(connection, chosen, rules)
        return show_saved(find_rule_set(connection, chosen, rules))
