"""Exporting and importing a rule set."""

import re
from http import HTTPStatus

from fastapi import APIRouter, Request, Response, UploadFile

from gamenight.games import game_named
from gamenight.games.errors import Refused
from gamenight.rulebook.rule_file import LARGEST_RULE_FILE, read_rule_file, write_rule_file
from gamenight.store.rule_sets import import_rule_set
from gamenight.web.common.rule_sets import chosen_rule_set, index_page, show_saved
from gamenight.web.common.site import database_of

router = APIRouter()


@router.get("/rules/{game}/export")
def export(request: Request, game: str, rules: str = "") -> Response:
    chosen = game_named(game)
    rule_set = chosen_rule_set(request, chosen, rules)
    stem = "-".join([chosen.key, *re.findall("[a-z0-9]+", rule_set.name.lower())])
    return Response(
        write_rule_file(rule_set.name, rule_set.rules),
        media_type="application/json",
        headers={"content-disposition": f'attachment; filename="{stem}.json"'},
    )


@router.post("/rules/import")
def import_file(request: Request, file: UploadFile | None = None) -> Response:
    try:
        if file is None:
            raise Refused("Choose a rules file first.")
        name, rules = read_rule_file(file.file.read(LARGEST_RULE_FILE + 1))
        with database_of(request).writing() as connection:
            rule_set = import_rule_set(connection, name, rules)
    except Refused as refusal:
        return index_page(request, HTTPStatus.UNPROCESSABLE_ENTITY, refusal.reason)
    return show_saved(rule_set)
