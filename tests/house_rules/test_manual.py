import json
import re
from pathlib import Path

import pytest

from gamenight.engine.names import LONGEST_NAME
from gamenight.engine.registry import GAMES
from gamenight.house_rules.family_text import LONGEST_LINE, LONGEST_NOTE, LONGEST_NOTES
from gamenight.house_rules.option_words import options_of
from gamenight.house_rules.rule_file import LARGEST_RULE_FILE, read_rule_file
from gamenight.house_rules.rule_sets import MOST_RULE_SETS

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = DOCS / "manual/house-rules.md"
INTERFACE = DOCS / "contributing/interface.md"


def values_of(option):
    if option.kind == "switch":
        return "`true`, `false`"
    if option.kind == "choice":
        return "; ".join(f"`{value}`: {label.lower()}" for value, label in option.choices.items())
    span = f"{option.least} to {option.most}"
    return (
        f"1 to {option.longest} numbers, {span}"
        if option.kind == "numbers"
        else span + ", or `null`" * option.may_be_empty
    )


def options_table(game):
    presets = [game.rules({"preset": preset}).resolved() for preset in game.presets]
    rows = [
        ["Option", *(f"Default in `{preset}`" for preset in game.presets), "Values", "Meaning"],
        ["---"] * (len(presets) + 3),
        *(
            [
                f"`{name}`",
                *(f"`{json.dumps(preset[name])}`" for preset in presets),
                values_of(option),
                f"**{option.title}.** {option.meaning}",
            ]
            for name, option in options_of(game).items()
        ),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_manual_lists_every_option_as_the_code_has_it(game):
    wanted = f"### {game.title}\n\n{options_table(game)}\n"
    assert wanted in MANUAL.read_text(encoding="utf-8"), f"The manual should have:\n{wanted}"


def test_the_documented_file_and_limits_are_true():
    page = INTERFACE.read_text(encoding="utf-8")
    example = re.search("## A rule-set file.*?```json(.*?)```", page, re.DOTALL)[1]
    assert read_rule_file(example.encode()).rules.changes()
    lengths = (f"{most:,} characters" for most in (LONGEST_NAME, LONGEST_LINE, LONGEST_NOTE, LONGEST_NOTES))
    for limit in (f"{LARGEST_RULE_FILE // 1000} KB", f"{MOST_RULE_SETS} saved", *lengths):
        assert limit in page
