"""A rule set as a small file, to carry to another installation."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from gamenight.engine.errors import Refused, first_fault
from gamenight.engine.game import Game, Rules
from gamenight.engine.names import Name
from gamenight.engine.registry import game_named, rulebook_for
from gamenight.engine.words import quoted
from gamenight.house_rules.documents import headings_of
from gamenight.house_rules.family_text import tidy_cover, tidy_notes

FORMAT = 1
LARGEST_RULE_FILE = 200_000  # bytes


@dataclass(frozen=True)
class RuleFile:
    name: str
    rules: Rules
    notes: Mapping[str, str] = field(default_factory=dict)
    agreed: Collection[str] = frozenset()
    cover: Mapping[str, str] = field(default_factory=dict)  # of the book that the rules came from


class _Fields(BaseModel):
    # An option written outside `rules` must be refused, or it would be dropped without a word.
    model_config = ConfigDict(strict=True, extra="forbid")

    format: int = FORMAT
    game: str
    name: Name
    rules: dict[str, Any]
    notes: dict[str, str] = {}
    agreed: list[str] = []
    cover: dict[str, str] = {}


def _filled(cover: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in cover.items() if text}


def write_rule_file(file: RuleFile) -> str:
    fields = _Fields(
        game=file.rules.game.key,
        name=file.name,
        rules=file.rules.spec(),
        notes=dict(file.notes),
        agreed=sorted(file.agreed),
        cover=_filled(file.cover),
    )
    # Empty parts are left out, so that an older version can read a file that has only options.
    return fields.model_dump_json(indent=2, exclude={name for name, value in fields if not value}) + "\n"


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise Refused(f"This file gives {quoted(name)} more than once. Keep only one.")
    return dict(pairs)


def checked_rules(
    game: Game, name: str, rules: Mapping[str, Any], notes: Mapping[str, str], agreed: Collection[str]
) -> RuleFile:
    if unknown := [heading for heading in notes if heading not in headings_of(game)]:
        raise Refused(f"{game.title} has no heading {quoted(unknown[0])} to put a note under.")
    if unknown := [key for key in agreed if key not in rulebook_for(game).readings]:
        raise Refused(f"{game.title} has no reading {quoted(unknown[0])} to agree to.")
    return RuleFile(name, game.rules(rules), tidy_notes(notes), frozenset(agreed))


def _checked(fields: _Fields, game: Game) -> RuleFile:
    file = checked_rules(game, fields.name, fields.rules, fields.notes, fields.agreed)
    return replace(file, cover=_filled(tidy_cover(fields.cover)))


def read_rule_file(data: bytes) -> RuleFile:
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
        file = _Fields.model_validate(fields)
    except ValidationError as error:
        raise Refused(f"That file cannot be used as rules. {first_fault(error)}") from None
    game = game_named(file.game)
    try:
        return _checked(file, game)
    except Refused as refusal:
        raise Refused(f"The rules in that file cannot be used. {refusal.reason}") from None
