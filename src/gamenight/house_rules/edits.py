"""Saving a form without overwriting what someone else has saved since it was opened."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection

from gamenight.engine.game import Rules
from gamenight.house_rules.option_words import as_typed
from gamenight.house_rules.rule_sets import (
    RuleSet,
    find_rule_set,
    import_rule_set,
    make_usual_instead_of_preset,
    own_copy_name,
    rule_sets_for,
    save_notes,
    save_rule_set,
    saved_set_named,
)

Fields = Mapping[str, str]


def is_clash(opened: Fields, mine: Fields, saved: Fields) -> bool:
    """Saving what is already there, as a second tap does, is no clash."""
    return saved not in (opened, mine)


class RulesClash(Exception):
    def __init__(self, saved: RuleSet) -> None:
        self.saved = saved


@dataclass(frozen=True)
class Edit:
    name: str
    rules: Rules
    opened: Fields  # the form's fields when it was opened
    replacing: str  # the key of the saved set that it was opened on, if any


def form_fields(name: str, rules: Rules) -> dict[str, str]:
    return {"name": name} | as_typed(rules)


def save_edit(connection: Connection, edit: Edit) -> RuleSet:
    if not edit.replacing:
        return _save_new(connection, edit)
    saved = find_rule_set(connection, edit.rules.game, edit.replacing)
    mine, theirs = form_fields(edit.name, edit.rules), form_fields(saved.name, saved.rules)
    if saved.is_saved and is_clash(edit.opened, mine, theirs):
        raise RulesClash(saved)
    return save_rule_set(connection, edit.name, edit.rules, saved.key)


def _save_new(connection: Connection, edit: Edit) -> RuleSet:
    namesake = saved_set_named(connection, edit.rules.game, edit.name)
    if namesake and namesake.rules == edit.rules:
        return namesake
    # The name that a new form offers is unused. If it is taken now, the same set has been begun twice.
    if namesake and edit.name == edit.opened.get("name") and namesake.rules.preset == edit.rules.preset:
        raise RulesClash(namesake)
    new = save_rule_set(connection, edit.name, edit.rules)
    if new.name == own_copy_name(edit.rules):
        make_usual_instead_of_preset(connection, new)
    return new


def save_copy(connection: Connection, edit: Edit, may_number: bool) -> RuleSet:
    """The copy has the same notes and agreed readings. With `may_number`, a name in use gets a number."""
    sets = rule_sets_for(connection, edit.rules.game)
    original = next((one for one in sets if one.key == edit.replacing), RuleSet("", "", edit.rules))
    if may_number:
        return import_rule_set(connection, edit.name, edit.rules, original.notes, original.agreed)
    namesake = saved_set_named(connection, edit.rules.game, edit.name)
    if namesake and namesake.key != original.key and namesake.rules == edit.rules:
        return namesake
    copy = save_rule_set(connection, edit.name, edit.rules)
    return save_notes(connection, copy, original.notes, original.agreed)
