"""The house-rule editor: changing, previewing, saving and deleting a rule set."""

from asyncio import to_thread
from collections.abc import Mapping
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from gamenight.bots import rule_warnings
from gamenight.games import game_named
from gamenight.games.errors import Refused
from gamenight.games.game import Rules
from gamenight.rulebook import rulebook_for, table_sizes, write_document
from gamenight.rulebook.option_words import as_typed, differences, options_of, read_typed
from gamenight.store.rule_sets import OUR_RULES, delete_rule_set, save_rule_set, unused_name
from gamenight.tables.rematch import rules_now, use_next_time
from gamenight.web.common.bodies import PreviewRefusal, RulesPreview
from gamenight.web.common.forms import FormFields
from gamenight.web.common.render import TEMPLATES, answer, page, redirect
from gamenight.web.common.rule_sets import chosen_rule_set, rule_set_links, show_saved
from gamenight.web.common.site import database_of, registry_of

router = APIRouter()
Text = Annotated[str, Form()]


def _preview(rules: Rules) -> dict[str, Any]:
    preset, summary = rules.game.rules({"preset": rules.preset}), write_document(rules, rules.name, "summary")
    sizes = table_sizes(rules)
    return {
        "summary": summary,
        "usual": write_document(preset, preset.name, "summary", summary.players).statements,
        "preset": preset,
        "differences": differences(rules),
        "largest_table": sizes[-1] if sizes != table_sizes(preset) else None,
    }


def _editor(
    rules: Rules,
    name: str,
    replacing: str = "",
    typed: Mapping[str, str] | None = None,
    refusal: Refused | None = None,
    table: str = "",
) -> Response:
    return page(
        "rules/editor.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK,
        game=rules.game,
        groups=rulebook_for(rules.game).option_groups,
        options=options_of(rules.game),
        typed=as_typed(rules) if typed is None else typed,
        name=name,
        replacing=replacing,
        refusal=refusal,
        table=table,
        warnings=rule_warnings(rules),
        **_preview(rules),
    )


@router.get("/rules/{game}/edit")
def edit(request: Request, game: str, rules: str = "") -> Response:
    start = chosen_rule_set(request, game_named(game), rules)
    if start.is_saved:
        return _editor(start.rules, start.name, replacing=start.key)
    with database_of(request).reading() as connection:
        return _editor(start.rules, unused_name(connection, start.rules.game, OUR_RULES))


@router.get("/t/{code}/rules/edit")
async def edit_from_table(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    now = await rules_now(table)
    if now.is_saved:
        return await to_thread(_editor, now.rules, now.name, replacing=now.key, table=table.code)
    name = await table.services.read(lambda connection: unused_name(connection, now.rules.game, OUR_RULES))
    return await to_thread(_editor, now.rules, name, table=table.code)


@router.post("/rules/{game}/preview")
def preview(game: str, preset: Text, typed: FormFields) -> Response:
    chosen = game_named(game)
    try:
        rules = read_typed(chosen, preset, typed)
    except Refused as refusal:
        return answer(
            PreviewRefusal(reason=refusal.reason, option=refusal.rule), HTTPStatus.UNPROCESSABLE_ENTITY
        )
    html = TEMPLATES.get_template("rules/preview.html").render(_preview(rules))
    return answer(RulesPreview(html=html, changed=list(rules.changes()), warnings=rule_warnings(rules)))


@router.post("/rules/{game}/edit")
async def save(
    request: Request,
    game: str,
    preset: Text,
    typed: FormFields,
    name: Text = "",
    replacing: Text = "",
    table: Text = "",
    as_new: Annotated[bool, Form()] = False,
) -> Response:
    registry, rules = registry_of(request), game_named(game).rules({"preset": preset})
    at_table = await registry.table(table) if table else None
    try:
        rules = await to_thread(read_typed, rules.game, preset, typed)
        saved = await registry.services.write(
            lambda connection: save_rule_set(connection, name, rules, None if as_new else replacing or None)
        )
    except Refused as refusal:
        return await to_thread(_editor, rules, name, replacing, typed, refusal, table)
    if at_table and at_table.rules.game is rules.game:
        await use_next_time(at_table, saved)
    return show_saved(saved)


@router.get("/rules/{game}/delete")
def ask_before_deleting(request: Request, game: str, rules: str) -> Response:
    rule_set = chosen_rule_set(request, game_named(game), rules)
    if not rule_set.is_saved:
        raise Refused("A preset cannot be deleted.")
    return page("rules/delete.html", rule_set=rule_set, links=rule_set_links(rule_set))


@router.post("/rules/{game}/delete")
def delete(request: Request, game: str, rules: str) -> Response:
    with database_of(request).writing() as connection:
        delete_rule_set(connection, game_named(game), rules)
    return redirect("/rules")
