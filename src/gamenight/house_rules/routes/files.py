"""Exporting and importing a rule set."""

import re
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import APIRouter, Request, Response, UploadFile
from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.registry import game_named
from gamenight.house_rules.family_text import read_cover, write_cover
from gamenight.house_rules.routes.shared import as_download, chosen_rule_set, index_page, show_saved
from gamenight.house_rules.rule_file import LARGEST_RULE_FILE, RuleFile, read_rule_file, write_rule_file
from gamenight.house_rules.rule_sets import import_rule_set
from gamenight.web.site import database_of

router = APIRouter()


@router.get("/rules/{game}/export")
def export(request: Request, game: str, rules: str = "") -> Response:
    chosen = game_named(game)
    rule_set = chosen_rule_set(request, chosen, rules)
    with database_of(request).reading() as connection:
        file = RuleFile(
            rule_set.name, rule_set.rules, rule_set.notes, rule_set.agreed, read_cover(connection)
        )
    stem = "-".join([chosen.key, *re.findall("[a-z0-9]+", rule_set.name.lower())])
    return as_download(write_rule_file(file), "application/json", f"{stem}.json")


def _take_cover(connection: Connection, cover: Mapping[str, str]) -> str:
    """A file's cover is used only for a book that has none. Returns what there is to tell."""
    ours = {name: text for name, text in read_cover(connection).items() if text}
    if not cover or cover == ours:
        return ""
    if ours:
        return "kept"
    write_cover(connection, cover)
    return "taken"


@router.post("/rules/import")
def import_file(request: Request, file: UploadFile | None = None) -> Response:
    try:
        if file is None:
            raise Refused("Choose a rules file first.")
        read = read_rule_file(file.file.read(LARGEST_RULE_FILE + 1))
        with database_of(request).writing() as connection:
            rule_set = import_rule_set(connection, read.name, read.rules, read.notes, read.agreed)
            cover = _take_cover(connection, read.cover)
    except Refused as refusal:
        return index_page(request, HTTPStatus.UNPROCESSABLE_ENTITY, refusal.reason)
    return show_saved(rule_set, cover=cover)
