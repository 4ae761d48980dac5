"""The Edit page of rule sets: choosing the usual one, deleting, putting back, export and import."""

import re
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import APIRouter, Request, Response, UploadFile
from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.registry import game_named
from gamenight.house_rules.documents import GAMES_WITH_RULES
from gamenight.house_rules.family_text import read_cover, write_cover
from gamenight.house_rules.routes.shared import (
    chosen_rule_set,
    document_of,
    rule_set_links,
    show_saved,
)
from gamenight.house_rules.rule_file import LARGEST_RULE_FILE, RuleFile, read_rule_file, write_rule_file
from gamenight.house_rules.rule_sets import (
    delete_rule_set,
    deleted_rule_sets,
    find_rule_set,
    import_rule_set,
    make_usual,
    restore_rule_set,
    rule_sets_for,
)
from gamenight.web.render import as_download, page, redirect
from gamenight.web.site import database_of

router = APIRouter()


def _sets_page(request: Request, status: int = HTTPStatus.OK, reason: str = "", game: str = "") -> Response:
    games = [game_named(game)] if game else GAMES_WITH_RULES
    with database_of(request).reading() as connection:
        rule_sets = {game: rule_sets_for(connection, game) for game in games}
        deleted = [one for game in games for one in deleted_rule_sets(connection, game)]
    return page(
        "house_rules/sets.html",
        status,
        rule_sets=rule_sets,
        deleted=deleted,
        asked=request.query_params,
        document_of=document_of,
        links_of=rule_set_links,
        largest_file=LARGEST_RULE_FILE,
        reason=reason,
    )


@router.get("/rule-sets")
def show(request: Request, game: str = "") -> Response:
    return _sets_page(request, game=game)


@router.post("/rules/{game}/usual")
def choose_usual(request: Request, game: str, rules: str) -> Response:
    chosen = game_named(game)
    with database_of(request).writing() as connection:
        make_usual(connection, find_rule_set(connection, chosen, rules))
    return redirect(f"/rule-sets?game={chosen.key}&rules={rules}")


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
    return redirect(f"/rule-sets?deleted={rules}")


@router.post("/rules/{game}/restore")
def restore(request: Request, game: str, rules: str) -> Response:
    chosen = game_named(game)
    with database_of(request).writing() as connection:
        restore_rule_set(connection, chosen, rules)
        return show_saved(find_rule_set(connection, chosen, rules))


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
        return _sets_page(request, HTTPStatus.UNPROCESSABLE_ENTITY, refusal.reason)
    return show_saved(rule_set, cover=cover)
