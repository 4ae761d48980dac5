"""The rules that a table can be started with: each game's presets, and the family's own."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from gamenight.games.errors import NotFound
from gamenight.games.game import Game, Rules
from gamenight.store.schema import rule_sets


@dataclass(frozen=True)
class RuleSet:
    key: str  # a preset's name, or the number of a saved set
    name: str
    rules: Rules


def rule_sets_for(connection: Connection, game: Game) -> list[RuleSet]:
    """The family's own first, newest first, so the head of the list is the best default."""
    saved = connection.execute(
        select(rule_sets).where(rule_sets.c.game == game.key).order_by(rule_sets.c.id.desc())
    )
    presets = [game.rules({"preset": preset}) for preset in game.presets]
    return [
        *(RuleSet(str(row.id), row.name, game.rules(row.rules)) for row in saved),
        *(RuleSet(rules.preset, rules.name, rules) for rules in presets),
    ]


def find_rule_set(connection: Connection, game: Game, key: str) -> RuleSet:
    for rule_set in rule_sets_for(connection, game):
        if rule_set.key == key:
            return rule_set
    raise NotFound(f"Those {game.title} rules are no longer here. They may have been deleted.")
