"""What the rulebook's pages, its editor and its files share."""

from dataclasses import dataclass
from http import HTTPStatus

from fastapi import Request, Response

from gamenight.games import GAMES
from gamenight.games.game import Game
from gamenight.rulebook import DOCUMENTS, rulebook_for
from gamenight.rulebook.rule_file import LARGEST_RULE_FILE
from gamenight.store.rule_sets import RuleSet, find_rule_set, rule_sets_for
from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import database_of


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
        rule_sets = {game: rule_sets_for(connection, game) for game in GAMES.values()}
    return page(
        "rules/index.html",
        status,
        rule_sets=rule_sets,
        documents=DOCUMENTS,
        links_of=rule_set_links,
        rulebook_for=rulebook_for,
        largest_file=LARGEST_RULE_FILE,
        reason=reason,
    )


def show_saved(rule_set: RuleSet) -> Response:
    return redirect(f"{rule_set_links(rule_set).to('summary')}&saved=true")
