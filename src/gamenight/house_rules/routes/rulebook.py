"""Reading and searching the rules of the family, of one rule set or of a table."""

from fastapi import APIRouter, Request, Response
from starlette.convertors import StringConvertor, register_url_convertor

from gamenight.engine.registry import game_named, rule_warnings, rulebook_for
from gamenight.house_rules.documents import (
    BOOK_DOCUMENTS,
    DOCUMENTS,
    Document,
    nearest_table_size,
    table_sizes,
    write_document,
)
from gamenight.house_rules.family_text import read_cover
from gamenight.house_rules.routes.shared import (
    Links,
    chosen_rule_set,
    document_of,
    rule_set_links,
    usual_rule_sets,
)
from gamenight.house_rules.search import search
from gamenight.play.broadcast import AnyTable
from gamenight.play.rematch import rules_now
from gamenight.web.render import page
from gamenight.web.site import database_of, registry_of
from gamenight.workers import in_thread

router = APIRouter()


class _DocumentKind(StringConvertor):
    """Matches only the rulebook's documents, so that other routes can have the addresses beside them."""

    regex = "|".join(DOCUMENTS)


register_url_convertor("document", _DocumentKind())


def _show(template: str, document: Document, links: Links, **values: object) -> Response:
    return page(
        template,
        document=document,
        links=links,
        documents=DOCUMENTS,
        rulebook=rulebook_for(document.rules.game),
        **values,
    )


def _answers(documents: list[Document], question: str, names_game: bool = False) -> Response:
    answers = search(documents, question)
    return page("house_rules/answers.html", answers=answers, question=question, names_game=names_game)


@router.get("/rules")
def index(request: Request) -> Response:
    with database_of(request).reading() as connection:
        cover = read_cover(connection)
    usual = usual_rule_sets(request)
    examples = [rulebook_for(rule_set.rules.game).example_search for rule_set in usual]
    return page("house_rules/index.html", usual=usual, cover=cover, examples=examples)


@router.get("/rule-search")
def search_usual_rules(request: Request, q: str = "") -> Response:
    return _answers(
        [document_of(one, kind) for one in usual_rule_sets(request) for kind in BOOK_DOCUMENTS], q, True
    )


@router.get("/rules/{game}/search")
def search_rule_set(
    request: Request, game: str, rules: str = "", players: int | None = None, q: str = ""
) -> Response:
    rule_set = chosen_rule_set(request, game_named(game), rules)
    return _answers([document_of(rule_set, kind, players) for kind in BOOK_DOCUMENTS], q)


@router.get("/rules/{game}")
@router.get("/rules/{game}/{kind:document}")
def rule_set_document(
    request: Request,
    game: str,
    kind: str = "full",
    rules: str = "",
    players: int | None = None,
    saved: bool = False,
    cover: str = "",
    notes: bool = False,
) -> Response:
    rule_set = chosen_rule_set(request, game_named(game), rules)
    return _show(
        "house_rules/rule_set.html",
        document_of(rule_set, kind, players),
        rule_set_links(rule_set, players, notes),
        note_link=rule_set_links(rule_set).note if notes else None,
        rule_set=rule_set,
        sizes=table_sizes(rule_set.rules),
        saved=saved,
        cover=cover,
        warnings=rule_warnings(rule_set.rules) if rule_set.is_saved else [],
    )


async def _table_document(table: AnyTable, kind: str) -> Document:
    # The options are the table's own copy. Notes change no play, so they are the latest.
    now = await rules_now(table)
    # A scorepad's names include those who have left, so there can be more than a table seats.
    players = nearest_table_size(table.rules, len(table.names))
    return write_document(table.rules, table.rules_name, kind, players, now.notes, now.agreed)


async def _show_for_table(template: str, table: AnyTable, kind: str) -> Response:
    links = Links(*(f"/t/{table.code}/{last}" for last in ("rules", "strategy", "rules/edit")))
    return _show(template, await _table_document(table, kind), links, table=table, note_link=None)


@router.get("/t/{code}/rules/search")
async def search_table(request: Request, code: str, q: str = "") -> Response:
    table = await registry_of(request).table(code)
    return await in_thread(_answers, [await _table_document(table, kind) for kind in BOOK_DOCUMENTS], q)


@router.get("/t/{code}/rules/fragment")
async def table_fragment(request: Request, code: str) -> Response:
    return await _show_for_table("house_rules/fragment.html", await registry_of(request).table(code), "full")


@router.get("/t/{code}/rules")
@router.get("/t/{code}/rules/{kind:document}")
async def table_document(request: Request, code: str, kind: str = "full") -> Response:
    return await _show_for_table("house_rules/table.html", await registry_of(request).table(code), kind)
