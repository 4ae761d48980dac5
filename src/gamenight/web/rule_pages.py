"""The rulebook's pages: its index, and the documents of a rule set or of a table."""

from dataclasses import dataclass
from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from gamenight.games import GAMES, game_named
from gamenight.games.game import Game
from gamenight.rulebook import DOCUMENTS, Document, book_for, nearest_table, table_sizes, write
from gamenight.rulebook.blocks import READING_MARK, READING_NOTE
from gamenight.rulebook.option_words import differences
from gamenight.rulebook.rule_file import LARGEST_RULE_FILE
from gamenight.store.rule_sets import RuleSet, find_rule_set, rule_sets_for
from gamenight.tables.table import Table
from gamenight.web.render import page
from gamenight.web.site import database_of, hall_of

router = APIRouter()


@dataclass(frozen=True)
class Links:
    """Where the other pages about the same rules are."""

    base: str
    strategy: str
    query: str = ""

    def to(self, kind: str) -> str:
        return f"{self.base}{'' if kind == 'full' else f'/{kind}'}{self.query}"


def rule_set_links(rule_set: RuleSet, players: int | None = None) -> Links:
    game, query = rule_set.rules.game.key, f"?rules={rule_set.key}"
    return Links(f"/rules/{game}", f"/strategy/{game}{query}", query + f"&players={players}" * bool(players))


def chosen_rule_set(request: Request, game: Game, key: str) -> RuleSet:
    """The rule set with this key or, with none given, the one that a new table would have."""
    with database_of(request).reading() as connection:
        return find_rule_set(connection, game, key) if key else rule_sets_for(connection, game)[0]


def index_page(request: Request, status: int = HTTPStatus.OK, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        shelves = {game: rule_sets_for(connection, game) for game in GAMES.values()}
    return page(
        "rules/index.html",
        status,
        shelves=shelves,
        documents=DOCUMENTS,
        links_of=rule_set_links,
        book_for=book_for,
        largest_file=LARGEST_RULE_FILE,
        reason=reason,
    )


def _show(template: str, document: Document, links: Links, **values: object) -> Response:
    return page(
        template,
        document=document,
        links=links,
        documents=DOCUMENTS,
        book=book_for(document.rules.game),
        differences=differences(document.rules),
        legend=(READING_MARK, READING_NOTE),
        **values,
    )


@router.get("/rules")
def index(request: Request) -> Response:
    return index_page(request)


@router.get("/rules/{game}")
@router.get("/rules/{game}/{kind}")
def rule_set_document(
    request: Request,
    game: str,
    kind: str = "full",
    rules: str = "",
    players: int | None = None,
    saved: bool = False,
) -> Response:
    rule_set = chosen_rule_set(request, game_named(game), rules)
    return _show(
        "rules/rule_set.html",
        write(rule_set.rules, rule_set.name, kind, players),
        rule_set_links(rule_set, players),
        rule_set=rule_set,
        sizes=table_sizes(rule_set.rules),
        saved=saved,
    )


def _show_for_table(template: str, table: Table, kind: str) -> Response:
    # A scorepad's names include those who have left, so there can be more than a table seats.
    document = write(table.rules, table.rules_name, kind, nearest_table(table.rules, len(table.names)))
    return _show(
        template, document, Links(f"/t/{table.code}/rules", f"/t/{table.code}/strategy"), table=table
    )


@router.get("/t/{code}/rules/fragment")
async def table_fragment(request: Request, code: str) -> Response:
    return _show_for_table("rules/fragment.html", await hall_of(request).table(code), "full")


@router.get("/t/{code}/rules")
@router.get("/t/{code}/rules/{kind}")
async def table_document(request: Request, code: str, kind: str = "full") -> Response:
    return _show_for_table("rules/table.html", await hall_of(request).table(code), kind)
