"""What the rulebook's pages, its editor and its files share."""

import re
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import quote, urlencode

from fastapi import Request, Response

from gamenight.engine.game import Game
from gamenight.engine.registry import GAMES, rulebook_for
from gamenight.house_rules.documents import DOCUMENTS, Document, write_document
from gamenight.house_rules.family_text import read_cover
from gamenight.house_rules.rule_file import LARGEST_RULE_FILE
from gamenight.house_rules.rule_sets import (
    RuleSet,
    deleted_rule_sets,
    find_rule_set,
    rule_sets_for,
    set_to_write_in,
)
from gamenight.web.render import page, redirect
from gamenight.web.site import database_of


@dataclass(frozen=True)
class Links:
    """Where the other pages about the same rules are."""

    base: str
    strategy: str
    query: str = ""

    def to(self, kind: str) -> str:
        return f"{self.base}{'' if kind == 'full' else f'/{kind}'}{self.query}"

    def note(self, heading: str) -> str:
        return f"{self.to('note')}&heading={heading}"


def rule_set_links(rule_set: RuleSet, players: int | None = None) -> Links:
    game, query = rule_set.rules.game.key, f"?rules={rule_set.key}"
    return Links(f"/rules/{game}", f"/strategy/{game}{query}", query + f"&players={players}" * bool(players))


def chosen_rule_set(request: Request, game: Game, key: str) -> RuleSet:
    """The rule set with this key or, with none given, the usual one."""
    with database_of(request).reading() as connection:
        return find_rule_set(connection, game, key) if key else rule_sets_for(connection, game)[0]


def set_for_writing(request: Request, game: Game, key: str) -> RuleSet:
    """Where notes and readings for the rule set with this key are kept."""
    with database_of(request).reading() as connection:
        return set_to_write_in(connection, game, key or rule_sets_for(connection, game)[0].key)


def document_of(rule_set: RuleSet, kind: str = "full", players: int | None = None) -> Document:
    return write_document(rule_set.rules, rule_set.name, kind, players, rule_set.notes, rule_set.agreed)


def as_download(text: str, media_type: str, file_name: str) -> Response:
    name = re.sub(r'[\\/:*?"<>|]', "", file_name)
    how = f'filename="{name}"' if name.isascii() else f"filename*=UTF-8''{quote(name)}"
    return Response(text, media_type=media_type, headers={"content-disposition": f"attachment; {how}"})


def index_page(request: Request, status: int = HTTPStatus.OK, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        rule_sets = {game: rule_sets_for(connection, game) for game in GAMES.values()}
        deleted = [one for game in GAMES.values() for one in deleted_rule_sets(connection, game)]
        cover = read_cover(connection)
    return page(
        "house_rules/index.html",
        status,
        rule_sets=rule_sets,
        deleted=deleted,
        just_deleted=request.query_params.get("deleted"),
        cover=cover,
        marks={game: document_of(sets[0]).marks for game, sets in rule_sets.items()},
        documents=DOCUMENTS,
        links_of=rule_set_links,
        rulebook_for=rulebook_for,
        largest_file=LARGEST_RULE_FILE,
        reason=reason,
    )


def show_saved(rule_set: RuleSet, **news: str) -> Response:
    query = urlencode({"saved": "true"} | {name: value for name, value in news.items() if value})
    return redirect(f"{rule_set_links(rule_set).to('summary')}&{query}")
