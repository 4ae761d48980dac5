"""The rules that a table can be started with: each game's presets, and the family's own."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from sqlalchemy import Connection, insert, select, update

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.names import LONGEST_NAME, tidy_name
from gamenight.engine.words import listing, quoted
from gamenight.storage.schema import results, rule_sets
from gamenight.storage.settings import Setting

MOST_RULE_SETS = 50  # saved, for each game
OUR_RULES = "Our house rules"  # the name offered for a new set
_USUAL = Setting("usual rules for", dict[Literal["key"], str])  # for each game


@dataclass(frozen=True)
class RuleSet:
    key: str  # a preset's name, or the number of a saved set
    name: str
    rules: Rules
    notes: Mapping[str, str] = field(default_factory=dict)  # the family's own text, by heading
    agreed: frozenset[str] = frozenset()  # the readings that the family has agreed to
    is_usual: bool = False

    @property
    def is_saved(self) -> bool:
        return self.key.isdecimal()


def presets_of(game: Game) -> list[RuleSet]:
    presets = [game.rules({"preset": preset}) for preset in game.presets]
    return [RuleSet(rules.preset, rules.name, rules) for rules in presets]


def _saved_sets(connection: Connection, game: Game, deleted: bool) -> list[RuleSet]:
    """Newest first."""
    query = select(rule_sets).where(rule_sets.c.game == game.key, rule_sets.c.deleted == deleted)
    return [
        RuleSet(str(row.id), row.name, game.rules(row.rules), row.notes, frozenset(row.agreed))
        for row in connection.execute(query.order_by(rule_sets.c.id.desc()))
    ]


def deleted_rule_sets(connection: Connection, game: Game) -> list[RuleSet]:
    return _saved_sets(connection, game, deleted=True)


def _as_last_played(connection: Connection, game: Game) -> RuleSet:
    """A title that came with an import has no settings of its own, so it leaves with its results."""
    query = select(results.c.lowest_wins).where(results.c.game == game.key, ~results.c.withdrawn)
    lowest = connection.scalar(query.order_by(results.c.played.desc(), results.c.id.desc()).limit(1))
    rules = game.rules({"wins": "lowest"} if lowest else {})
    return RuleSet(rules.preset, rules.options.summary(), rules)


def rule_sets_for(connection: Connection, game: Game) -> list[RuleSet]:
    """The usual set first, then the family's others from the newest, then the presets."""
    saved = _saved_sets(connection, game, deleted=False)
    presets = [_as_last_played(connection, game)] if game.takes_titles and not saved else presets_of(game)
    chosen = _USUAL.read(connection, game.key) or {}
    # With none chosen, or the chosen one deleted, it is the game's first preset.
    usual = next((one for one in (*saved, *presets) if one.key == chosen.get("key")), presets[0])
    return [replace(usual, is_usual=True), *(one for one in (*saved, *presets) if one is not usual)]


def make_usual(connection: Connection, rule_set: RuleSet) -> None:
    _USUAL.write(connection, {"key": rule_set.key}, rule_set.rules.game.key)


def make_usual_instead_of_preset(connection: Connection, rule_set: RuleSet) -> None:
    """For a set that says how the family itself plays a preset. Any other usual set stays."""
    if rule_sets_for(connection, rule_set.rules.game)[0].key == rule_set.rules.preset:
        make_usual(connection, rule_set)


def find_rule_set(connection: Connection, game: Game, key: str) -> RuleSet:
    for rule_set in rule_sets_for(connection, game):
        if rule_set.key == key:
            return rule_set
    raise NotFound(f"Those {game.title} rules are no longer here. They may have been deleted.")


def _own_version(sets: Sequence[RuleSet], rules: Rules) -> RuleSet | None:
    """If these rules are an unchanged preset, the saved set that says how the family itself plays it."""
    if rules.changes():
        return None
    same_preset = (one for one in sets if one.is_saved and one.rules.preset == rules.preset)
    return next((one for one in same_preset if one.is_usual or one.name == own_copy_name(rules)), None)


def key_to_follow(connection: Connection, rules: Rules, name: str) -> str | None:
    """The set that a new table's next game will use. With None, `rule_set_now` looks for one then."""
    sets = rule_sets_for(connection, rules.game)
    # A preset that was chosen over the family's own version of it stays chosen.
    chosen = (one for one in sets if one.name == name and (one.is_saved or _own_version(sets, rules)))
    return next((one.key for one in chosen), None)


def rule_set_now(connection: Connection, rules: Rules, key: str | None, name: str) -> RuleSet | None:
    """A table's rules today: the set with its key or its name, or the family's version of its preset."""
    sets = rule_sets_for(connection, rules.game)
    by_key = next((one for one in sets if one.key == key), None)
    by_name = next((one for one in sets if one.is_saved and one.name == name), None)
    return by_key or by_name or _own_version(sets, rules)


def rule_set_named(connection: Connection, game: Game, name: str) -> RuleSet:
    known = sorted(rule_sets_for(connection, game), key=lambda rule_set: not rule_set.is_saved)
    for rule_set in known:
        if rule_set.name.casefold() == tidy_rules_name(name).casefold():
            return rule_set
    names = listing((f"“{rule_set.name}”" for rule_set in known), "or")
    raise NotFound(f"No {game.title} rules are called {quoted(name)}. Choose {names}.")


def tidy_rules_name(name: str) -> str:
    try:
        return tidy_name(name)
    except ValueError as error:
        raise Refused(f"These rules need a name, and {error}.", "name") from None


def _numbered(name: str, number: int) -> str:
    return f"{name[: LONGEST_NAME - 3].rstrip()} {number}"


def unused_name(connection: Connection, game: Game, wanted: str) -> str:
    """This name or, if it is taken, this name with a number."""
    taken = {rule_set.name.casefold() for rule_set in rule_sets_for(connection, game)}
    numbered = (_numbered(wanted, number) for number in count(2))
    if wanted.casefold() not in taken:
        return wanted
    return next(name for name in numbered if name.casefold() not in taken)


def _check_room(connection: Connection, game: Game) -> None:
    if len(_saved_sets(connection, game, deleted=False)) >= MOST_RULE_SETS:
        raise Refused(
            f"{game.title} has {MOST_RULE_SETS} saved rule sets, which is the limit. Delete one first."
        )


def save_rule_set(connection: Connection, name: str, rules: Rules, replacing: str | None = None) -> RuleSet:
    """Add a rule set, or change the saved one with this key. Tables hold their own copy of their rules."""
    game, name = rules.game, tidy_rules_name(name)
    # A title's unsaved settings give way to its saved ones, which may have the same name.
    known = (one for one in rule_sets_for(connection, game) if one.is_saved or not game.takes_titles)
    others = [rule_set for rule_set in known if rule_set.key != replacing]
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refused(f"There are already {game.title} rules called “{name}”. Choose another name.", "name")
    values = {"game": game.key, "name": name, "rules": rules.resolved()}
    if replacing is not None:
        number = _saved_number(connection, game, replacing)
        connection.execute(update(rule_sets).where(rule_sets.c.id == number).values(values))
        return find_rule_set(connection, game, replacing)
    _check_room(connection, game)
    return RuleSet(str(connection.execute(insert(rule_sets).values(values)).lastrowid), name, rules)


def save_notes(
    connection: Connection, rule_set: RuleSet, notes: Mapping[str, str], agreed: Collection[str]
) -> RuleSet:
    """Replace a saved set's notes and agreed readings."""
    number = _saved_number(connection, rule_set.rules.game, rule_set.key)
    connection.execute(
        update(rule_sets).where(rule_sets.c.id == number).values(notes=dict(notes), agreed=sorted(agreed))
    )
    return replace(rule_set, notes=notes, agreed=frozenset(agreed))


def own_copy_name(rules: Rules) -> str:
    is_first_preset = rules.preset == next(iter(rules.game.presets))
    return OUR_RULES if is_first_preset else f"Our {rules.preset} rules"


def saved_set_named(connection: Connection, game: Game, name: str) -> RuleSet | None:
    saved = (one for one in rule_sets_for(connection, game) if one.is_saved)
    return next((one for one in saved if one.name.casefold() == name.casefold()), None)


def set_for_notes(connection: Connection, game: Game, key: str) -> RuleSet:
    """This set or, for a preset, the family's own copy of it if there is one yet."""
    chosen = find_rule_set(connection, game, key)
    # While a preset is the usual set, a note in any other set would not show in the book.
    if chosen.is_saved or chosen.is_usual:
        return chosen
    same_preset = (one for one in rule_sets_for(connection, game) if one.rules.preset == key)
    return next((one for one in same_preset if one.name.startswith(own_copy_name(chosen.rules))), chosen)


def saved_or_copied(connection: Connection, rule_set: RuleSet) -> RuleSet:
    """This set or, since a preset stays as it is, a new copy that is the family's own."""
    if rule_set.is_saved:
        return rule_set
    name = unused_name(connection, rule_set.rules.game, own_copy_name(rule_set.rules))
    copy = save_rule_set(connection, name, rule_set.rules)
    make_usual_instead_of_preset(connection, copy)
    return copy


def import_rule_set(
    connection: Connection,
    name: str,
    rules: Rules,
    notes: Mapping[str, str] = {},
    agreed: Collection[str] = (),
) -> RuleSet:
    """Save rules that came with a name, unless all of it is here already. Nothing is ever overwritten."""
    names = {name, *(_numbered(name, number) for number in range(2, MOST_RULE_SETS + 1))}
    for known in rule_sets_for(connection, rules.game):
        has_text = notes.items() <= known.notes.items() and known.agreed.issuperset(agreed)
        if known.name in names and known.rules == rules and has_text:
            return known
    saved = save_rule_set(connection, unused_name(connection, rules.game, name), rules)
    return save_notes(connection, saved, notes, agreed)


def delete_rule_set(connection: Connection, game: Game, key: str) -> None:
    """It is kept, notes and all, so that it can be put back."""
    if key not in (one.key for one in deleted_rule_sets(connection, game)):
        number = _saved_number(connection, game, key)
        connection.execute(update(rule_sets).where(rule_sets.c.id == number).values(deleted=True))


def restore_rule_set(connection: Connection, game: Game, key: str) -> None:
    """It is the usual set again if it was then, and none has been chosen since."""
    for rule_set in deleted_rule_sets(connection, game):
        if rule_set.key == key:
            _check_room(connection, game)
            restored = {"deleted": False, "name": unused_name(connection, game, rule_set.name)}
            connection.execute(update(rule_sets).where(rule_sets.c.id == int(key)).values(restored))


def _saved_number(connection: Connection, game: Game, key: str) -> int:
    if not find_rule_set(connection, game, key).is_saved:
        raise Refused("A preset always stays as it is. Save your changes under a name of your own.")
    return int(key)
