"""A rule set as a small file, to carry to another installation."""

import json
from collections import Counter
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from gamenight.games import game_named
from gamenight.games.errors import Refused, first_fault
from gamenight.games.game import Rules
from gamenight.games.names import Name
from gamenight.games.words import quoted

FORMAT = 1
LARGEST_RULE_FILE = 20_000  # bytes


class RuleFile(BaseModel):
    # An option written outside `rules` must be refused, or it would be dropped without a word.
    model_config = ConfigDict(strict=True, extra="forbid")

    format: int = FORMAT
    game: str
    name: Name
    rules: dict[str, Any]


def write_rule_file(name: str, rules: Rules) -> str:
    file = RuleFile(game=rules.game.key, name=name, rules=rules.spec())
    return file.model_dump_json(indent=2) + "\n"


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise Refused(f"This file gives {quoted(name)} more than once. Keep only one.")
    return dict(pairs)


def read_rule_file(data: bytes) -> tuple[str, Rules]:
    """A file's name for its rules, and the rules."""
    if len(data) > LARGEST_RULE_FILE:
        raise Refused(f"That is too large for a rules file. The limit is {LARGEST_RULE_FILE // 1_000} KB.")
    if not data.strip():
        raise Refused("That file is empty.")
    try:
        fields = json.loads(data, object_pairs_hook=_each_once)
    except UnicodeDecodeError:
        raise Refused("That is not a rules file, or it was not saved as UTF-8 text.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        found = error.doc[error.pos :].partition("\n")[0].strip()
        at = f", at {quoted(found)}" if found else ""
        raise Refused(f"That file is not plain JSON. It goes wrong in {where}{at} ({error.msg}).") from None
    except (ValueError, RecursionError):
        raise Refused("That is not a rules file: a number is too long or brackets go too deep.") from None
    if not isinstance(fields, dict):
        raise Refused("That is not a rules file, which holds one JSON object with a game, a name and rules.")
    if "moves" in fields:
        raise Refused("That is the record of a game, not a rules file.")
    if isinstance(version := fields.get("format"), int) and version != FORMAT:
        raise Refused(f"That file is in format {quoted(str(version))}. This version reads format {FORMAT}.")
    try:
        file = RuleFile.model_validate(fields)
    except ValidationError as error:
        raise Refused(f"That file cannot be used as rules. {first_fault(error)}") from None
    game = game_named(file.game)
    try:
        return file.name, game.rules(file.rules)
    except Refused as refusal:
        raise Refused(f"The rules in that file cannot be used. {refusal.reason}") from None
