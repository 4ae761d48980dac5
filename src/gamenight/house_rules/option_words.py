"""Options as people read and type them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from gamenight.engine.errors import Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.words import listing, number_text, quoted

# Commas and spaces may only group thousands. "1.500" and "1,5" are refused and never guessed at.
_WHOLE_NUMBER = re.compile(r"[-+]? ?(\d{1,9}|\d{1,3}([, ]\d{3}){1,2})", re.ASCII)
_DASHES = str.maketrans("−–", "--")


@dataclass(frozen=True)
class OptionField:
    name: str
    title: str
    meaning: str
    kind: Literal["switch", "choice", "number", "numbers"]
    choices: Mapping[str, str]
    least: int
    most: int
    longest: int  # how many numbers there may be
    may_be_empty: bool
    if_empty: str

    @property
    def allowed(self) -> str:
        span = f"from {number_text(self.least)} to {number_text(self.most)}"
        if self.kind == "numbers":
            return f"1 to {self.longest} numbers, each {span}, with commas between"
        return f"a whole number {span}"

    def in_words(self, value: Any) -> str:
        if self.kind == "switch":
            return "Yes" if value else "No"
        if self.kind == "choice":
            return self.choices[value]
        return self.typed(value).replace("-", "−") or self.if_empty

    def typed(self, value: Any) -> str:
        """A value as a form shows it."""
        if self.kind == "switch":
            return "on" if value else ""
        if self.kind == "numbers":
            return ", ".join(map(str, value))
        return f"{value:,}" if isinstance(value, int) else value or ""

    def read(self, typed: str) -> Any:
        """The value of what a form holds. A refusal's `rule` is this option's name."""
        text = " ".join(unicodedata.normalize("NFKC", typed).translate(_DASHES).split())
        if self.kind == "switch":
            return bool(text)
        if self.kind == "choice":
            if text not in self.choices:
                labels = listing((f"“{label}”" for label in self.choices.values()), "or")
                raise Refused(f"{self.title}: choose {labels}.", self.name)
            return text
        if not text and self.may_be_empty:
            return None
        words = re.findall("[^,;/ ]+", text) if self.kind == "numbers" else [text]
        if 1 <= len(words) <= self.longest and all(map(_WHOLE_NUMBER.fullmatch, words)):
            numbers = [int(re.sub("[, ]", "", word)) for word in words]
            if all(self.least <= number <= self.most for number in numbers):
                return numbers if self.kind == "numbers" else numbers[0]
        instead = f", not {quoted(text)}" if text else ""
        raise Refused(f"{self.title}: give {self.allowed}{instead}.", self.name)


def _option(name: str, schema: Mapping[str, Any]) -> OptionField:
    shape = schema.get("anyOf", [schema])[0]
    number = shape.get("items", shape)
    kinds: dict[str, Literal["switch", "choice", "number", "numbers"]] = {
        "boolean": "switch",
        "string": "choice",
        "integer": "number",
        "array": "numbers",
    }
    return OptionField(
        name=name,
        title=schema["title"],
        meaning=schema["description"],
        kind=kinds[shape["type"]],
        choices={value: schema["choices"][value] for value in shape.get("enum", ())},
        least=number.get("minimum", 0),
        most=number.get("maximum", 0),
        longest=shape.get("maxItems", 1),
        may_be_empty="anyOf" in schema,
        if_empty=schema.get("if_empty", "Set by the table’s size"),
    )


@cache
def options_of(game: Game) -> Mapping[str, OptionField]:
    schemas = game.rules().options.model_json_schema()["properties"]
    return {name: _option(name, schema) for name, schema in schemas.items()}


def as_typed(rules: Rules) -> dict[str, str]:
    values = rules.resolved()
    return {name: option.typed(values[name]) for name, option in options_of(rules.game).items()}


def read_typed(game: Game, preset: str, typed: Mapping[str, str]) -> Rules:
    values = {name: option.read(typed.get(name, "")) for name, option in options_of(game).items()}
    return game.rules({"preset": preset} | values)


@dataclass(frozen=True)
class Difference:
    option: OptionField
    value: str
    preset_value: str


def differences(rules: Rules) -> list[Difference]:
    options, preset = options_of(rules.game), rules.game.rules({"preset": rules.preset}).resolved()
    return [
        Difference(options[name], options[name].in_words(value), options[name].in_words(preset[name]))
        for name, value in rules.changes().items()
    ]
