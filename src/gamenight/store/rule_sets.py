"""The rules that a table can be started with: each game's presets, and the family's own."""

from dataclasses import dataclass
from itertools import count

from sqlalchemy import Connection, delete, insert, select, update

from gamenight.games.errors import NotFound, Refused
from gamenight.games.game import Game, Rules
from gamenight.games.names import LONGEST_NAME, tidy_name
from gamenight.games.words import listing, quoted
from gamenight.store.schema import rule_sets

MOST_RULE_SETS = 50  # saved, for each game
OUR_RULES = "Our house rules"  # the name offered for a new set


@dataclass(frozen=True)
class RuleSet:
    key: str  # a preset's name, or the number of a saved set
    name: str
    rules: Rules

    @property
    def is_saved(self) -> bool:
        return self.key.isdecimal()


def presets_of(game: Game) -> list[RuleSet]:
    presets = [game.rules({"preset": preset}) for preset in game.presets]
    return [RuleSet(rules.preset, rules.name, rules) for rules in presets]


def rule_sets_for(connection: Connection, game: Game) -> list[RuleSet]:
    """The family's own first, newest first, so the head of the list is the best default."""
    saved = connection.execute(
        select(rule_sets).where(rule_sets.c.game == game.key).order_by(rule_sets.c.id.desc())
    )
    return [*(RuleSet(str(row.id), row.name, game.rules(row.rules)) for row in saved), *presets_of(game)]


def find_rule_set(connection: Connection, game: Game, key: str) -> RuleSet:
    for rule_set in rule_sets_for(connection, game):
        if rule_set.key == key:
            return rule_set
    raise NotFound(f"Those {game.title} rules are no longer here. They may have been deleted.")


def rule_set_now(connection: Connection, game: Game, key: str | None, name: str) -> RuleSet | None:
    """The saved set with this key, which outlasts a renaming, or else the one with this name."""
    for column, value in ((rule_sets.c.id, key), (rule_sets.c.name, name)):
        row = connection.execute(
            select(rule_sets).where(rule_sets.c.game == game.key, column == value)
        ).first()
        if row:
            return RuleSet(str(row.id), row.name, game.rules(row.rules))
    return None


def rule_set_named(connection: Connection, game: Game, name: str) -> RuleSet:
    known = rule_sets_for(connection, game)
    for rule_set in known:
        if rule_set.name.casefold() == _tidy(name).casefold():
            return rule_set
    names = listing((f"“{rule_set.name}”" for rule_set in known), "or")
    raise NotFound(f"No {game.title} rules are called {quoted(name)}. Choose {names}.")


def _tidy(name: str) -> str:
    try:
        return tidy_name(name)
    except ValueError as error:
        raise Refused(f"These rules need a name, and {error}.", "name") from None


def unused_name(connection: Connection, game: Game, wanted: str) -> str:
    """This name or, if it is taken, this name with a number."""
    taken = {rule_set.name.casefold() for rule_set in rule_sets_for(connection, game)}
    numbered = (f"{wanted[: LONGEST_NAME - 3].rstrip()} {number}" for number in count(2))
    if wanted.casefold() not in taken:
        return wanted
    return next(name for name in numbered if name.casefold() not in taken)


def save_rule_set(connection: Connection, name: str, rules: Rules, replacing: str | None = None) -> RuleSet:
    """Add a rule set, or change the saved one with this key. Tables hold their own copy of their rules."""
    game, name = rules.game, _tidy(name)
    others = [rule_set for rule_set in rule_sets_for(connection, game) if rule_set.key != replacing]
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refused(f"There are already {game.title} rules called “{name}”. Choose another name.", "name")
    values = {"game": game.key, "name": name, "rules": rules.resolved()}
    if replacing is not None:
        number = _saved_number(connection, game, replacing)
        connection.execute(update(rule_sets).where(rule_sets.c.id == number).values(values))
        return RuleSet(replacing, name, rules)
    if sum(other.is_saved for other in others) >= MOST_RULE_SETS:
        raise Refused(
            f"{game.title} has {MOST_RULE_SETS} saved rule sets, which is the limit. Delete one first."
        )
    return RuleSet(str(connection.execute(insert(rule_sets).values(values)).lastrowid), name, rules)


def import_rule_set(connection: Connection, name: str, rules: Rules) -> RuleSet:
    """Save rules that came with a name, unless they are here already. Nothing is ever overwritten."""
    for known in rule_sets_for(connection, rules.game):
        if (known.name, known.rules) == (name, rules):
            return known
    return save_rule_set(connection, unused_name(connection, rules.game, name), rules)


def delete_rule_set(connection: Connection, game: Game, key: str) -> None:
    connection.execute(delete(rule_sets).where(rule_sets.c.id == _saved_number(connection, game, key)))


def _saved_number(connection: Connection, game: Game, key: str) -> int:
    if not find_rule_set(connection, game, key).is_saved:
        raise Refused("A preset always stays as it is. Save your changes under a name of your own.")
    return int(key)
