"""The few questions put to a family the first time that it plays or scores a preset."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.game import Game
from gamenight.engine.registry import rulebook_for
from gamenight.engine.rulebook import OptionQuestion
from gamenight.house_rules.rule_sets import (
    OUR_RULES,
    RuleSet,
    find_rule_set,
    import_rule_set,
    make_usual_instead_of_preset,
    rule_sets_for,
    unused_name,
)
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.settings import Setting

_ASKED = Setting("asked about", bool)  # for each game and preset


def _questions(game: Game) -> Mapping[str, Sequence[OptionQuestion]]:
    return rulebook_for(game).questions if game.plays_online else {}


def _fields(game: Game, preset: str) -> dict[str, OptionQuestion]:
    return {f"{preset}.{question.option}": question for question in _questions(game).get(preset, ())}


def unasked(connection: Connection, game: Game) -> dict[str, dict[str, OptionQuestion]]:
    """For each preset that the family has yet to play, its questions by the name of their form field."""
    return {
        preset: _fields(game, preset)
        for preset in _questions(game)
        if not _ASKED.read(connection, f"{game.key} {preset}")
    }


def answered(connection: Connection, game: Game, key: str, typed: Mapping[str, str]) -> RuleSet:
    """The chosen rule set, as changed by any answers about it. Nothing is saved yet."""
    chosen = find_rule_set(connection, game, key)
    changes = {
        question.option: value
        for field, question in _fields(game, key).items()
        for value in question.choices
        if typed.get(field) == str(value)
    }
    rules = game.rules(chosen.rules.spec() | changes)
    if rules == chosen.rules:
        return chosen
    names = (known.name for known in rule_sets_for(connection, game) if known.rules == rules)
    return RuleSet(key, next(names, None) or unused_name(connection, game, OUR_RULES), rules)


async def keep_answers(database: Database, rule_set: RuleSet, typed: Mapping[str, str]) -> None:
    """Once a game has started, save what the family said, and do not ask again."""
    game = rule_set.rules.game

    def keep(connection: Connection) -> None:
        make_usual_instead_of_preset(connection, import_rule_set(connection, rule_set.name, rule_set.rules))
        _ASKED.write(connection, True, f"{game.key} {rule_set.key}")

    if any(field in typed for field in _fields(game, rule_set.key)):
        # The game has its rules and must go ahead. If this fails, the questions just come again.
        with suppress(Refused, StorageFault):
            await database.write(keep)
