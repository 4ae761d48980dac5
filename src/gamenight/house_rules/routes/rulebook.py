"""The documents of a rule set or of a table."""

from fastapi import APIRouter, Request, Response
from starlette.convertors import StringConvertor, register_url_convertor

from gamenight.engine.registry import game_named, rule_warnings, rulebook_for
from gamenight.engine.rulebook import READING_MARK, READING_NOTE
from gamenight.house_rules.documents import (
    DOCUMENTS,
    Document,
    nearest_table_size,
    table_sizes,
    write_document,
)
from gamenight.house_rules.option_words import differences
from gamenight.house_rules.routes.shared import (
    Links,
    chosen_rule_set,
    document_of,
    rule_set_links,
)
from gamenight.play.broadcast import AnyTable
from gamenight.play.rematch import rules_now
from gamenight.web.render import page
from gamenight.web.site import registry_of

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
        differences=differences(document.rules),
        legend=(READING_MARK, READING_NOTE),
        **values,
    )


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
) -> Response:
    rule_set = chosen_rule_set(request, game_named(game), rules)
    return _show(
        "house_rules/rule_set.html",
        document_of(rule_set, kind, players),
        rule_set_links(rule_set, players),
        rule_set=rule_set,
        sizes=table_sizes(rule_set.rules),
        saved=saved,
        cover=cover,
        warnings=rule_warnings(rule_set.rules) if rule_set.is_saved else [],
    )


async def _show_for_table(template: str, table: AnyTable, kind: str) -> Response:
    # The options are the table's own copy. Notes change no play, so they are the latest.
    now = await rules_now(table)
    # A scorepad's names include those who have left, so there can be more than a table seats.
    document = write_document(
        table.rules,
        table.rules_name,
        kind,
        nearest_table_size(table.rules, len(table.names)),
        now.notes,
        now.agreed,
    )
    return _show(
        template, document, Links(f"/t/{table.code}/rules", f"/t/{table.code}/strategy"), table=table
    )


@router.get("/t/{code}/rules/fragment")
async def table_fragment(request: Request, code: str) -> Response:
    return await _show_for_table("house_rules/fragment.html", await registry_of(request).table(code), "full")


@router.get("/t/{code}/rules")
@router.get("/t/{code}/rules/{kind:document}")
async def table_document(request: Request, code: str, kind: str = "full") -> Response:
    return await _show_for_table("house_rules/table.html", await registry_of(request).table(code), kind)
