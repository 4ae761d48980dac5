"""Saving the editor's form, with any changes that someone else saved while it was open."""

from dataclasses import dataclass

from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.game import Rules
from gamenight.house_rules.merging import Fields, Merge, merge
from gamenight.house_rules.option_words import as_typed, options_of, read_typed
from gamenight.house_rules.rule_sets import (
    RuleSet,
    find_rule_set,
    make_usual_instead_of_preset,
    own_copy_name,
    rule_sets_for,
    save_notes,
    save_rule_set,
    saved_as,
)


@dataclass(frozen=True)
class Edit:
    name: str
    rules: Rules
    opened: Fields  # the form's fields when it was opened
    replacing: str  # the key of the saved set that it was opened on, if any


@dataclass(frozen=True)
class Outcome:
    rule_set: RuleSet
    merge: Merge | None = None
    is_saved: bool = True
    reason: str = ""  # why two changes that do not clash still cannot go together


def form_fields(name: str, rules: Rules) -> dict[str, str]:
    return {"name": name} | as_typed(rules)


def field_in_words(rules: Rules, field: str, typed: str) -> tuple[str, str]:
    """A field's title and its value."""
    if field == "name":
        return "The name", typed
    option = options_of(rules.game)[field]
    return option.title, option.in_words(option.read(typed))


def save_copy(connection: Connection, edit: Edit) -> Outcome:
    """The copy has the same notes and agreed readings."""
    original = next(
        (one for one in rule_sets_for(connection, edit.rules.game) if one.key == edit.replacing), None
    )
    copy = save_rule_set(connection, edit.name, edit.rules)
    return Outcome(save_notes(connection, copy, original.notes, original.agreed) if original else copy)


def _being_changed(connection: Connection, edit: Edit) -> RuleSet | None:
    if edit.replacing:
        return find_rule_set(connection, edit.rules.game, edit.replacing)
    # The name that a new form offers is unused. If it is taken now, two people have begun the same set.
    twin = saved_as(connection, edit.rules.game, edit.name) if edit.name == edit.opened.get("name") else None
    return twin if twin and twin.rules.preset == edit.rules.preset else None


def save_edit(connection: Connection, edit: Edit) -> Outcome:
    current = _being_changed(connection, edit)
    if current is None:
        new = save_rule_set(connection, edit.name, edit.rules)
        if new.name == own_copy_name(edit.rules):
            make_usual_instead_of_preset(connection, new)
        return Outcome(new)
    merged = merge(edit.opened, form_fields(edit.name, edit.rules), form_fields(current.name, current.rules))
    if merged.clashes:
        return Outcome(current, merged, is_saved=False)
    try:
        rules = read_typed(edit.rules.game, edit.rules.preset, merged.fields)
    except Refused as refusal:
        return Outcome(current, merged, is_saved=False, reason=refusal.reason)
    return Outcome(save_rule_set(connection, merged.fields["name"], rules, current.key), merged)
