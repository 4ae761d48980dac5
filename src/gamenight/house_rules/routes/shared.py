"""What the rulebook's pages, its editor and its files share."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Form, Request, Response
from pydantic import TypeAdapter, ValidationError

from gamenight.engine.errors import Refused
from gamenight.engine.game import Game
from gamenight.house_rules.documents import GAMES_WITH_RULES, Document, write_document
from gamenight.house_rules.rule_sets import RuleSet, find_rule_set, rule_sets_for, set_for_notes
from gamenight.web.render import redirect
from gamenight.web.site import database_of

Text = Annotated[str, Form()]
_FIELDS = TypeAdapter(dict[str, str])


async def _read_opened(opened: Text = "") -> dict[str, str]:
    try:
        return _FIELDS.validate_json(opened)
    except ValidationError:
        raise Refused("This form is out of date, so nothing was saved. Open the page again.") from None


# What a form held when it was opened, from its hidden field.
Opened = Annotated[dict[str, str], Depends(_read_opened)]


@dataclass(frozen=True)
class Links:
    """Where the other pages about the same rules are."""

    base: str
    strategy: str
    edit: str
    query: str = ""

    def to(self, kind: str) -> str:
        path = self.base if kind == "full" else f"{self.base}/{kind}"
        return path + self.query

    def note(self, heading: str) -> str:
        return f"{self.to('note')}&heading={heading}"


def rule_set_links(rule_set: RuleSet, players: int | None = None, notes: bool = False) -> Links:
    """With `notes`, they lead to documents that offer to write a note under each heading."""
    game, key = rule_set.rules.game.key, f"rules={rule_set.key}"
    query = f"?{key}" + f"&players={players}" * bool(players) + "&notes=true" * notes
    return Links(f"/rules/{game}", f"/strategy/{game}?{key}", f"/rule-sets?game={game}&{key}", query)


def usual_rule_sets(request: Request) -> list[RuleSet]:
    with database_of(request).reading() as connection:
        return [rule_sets_for(connection, game)[0] for game in GAMES_WITH_RULES]


def chosen_rule_set(request: Request, game: Game, key: str) -> RuleSet:
    """The rule set with this key or, with none given, the usual one."""
    with database_of(request).reading() as connection:
        return find_rule_set(connection, game, key) if key else rule_sets_for(connection, game)[0]


def chosen_set_for_notes(request: Request, game: Game, key: str) -> RuleSet:
    """Where notes and readings for the rule set with this key are kept."""
    with database_of(request).reading() as connection:
        return set_for_notes(connection, game, key or rule_sets_for(connection, game)[0].key)


def document_of(rule_set: RuleSet, kind: str = "full", players: int | None = None) -> Document:
    return write_document(rule_set.rules, rule_set.name, kind, players, rule_set.notes, rule_set.agreed)


def show_saved(rule_set: RuleSet, cover: str = "") -> Response:
    address = f"{rule_set_links(rule_set).to('summary')}&saved=true"
    return redirect(f"{address}&cover={cover}" if cover else address)
