"""Options that a game's own documents do not describe, in the editor's words."""

from gamenight.games.game import Rules
from gamenight.rulebook.blocks import Section, section
from gamenight.rulebook.option_words import differences

_UNDESCRIBED = {
    *("full_house", "short_straight", "minimum_every_turn", "three_farkles"),
    *("start_low", "trump", "made_trick_points", "miss_penalty"),
    *("teams", "draw", "most_wilds", "wild_book", "wild_books", "sevens_book", "black_three"),
    "out_without_discard",
}


def exceptions(rules: Rules) -> list[Section]:
    lines = [
        f"{change.option.title}: {change.value}. {change.option.meaning}"
        for change in differences(rules)
        if change.option.name in _UNDESCRIBED
    ]
    return [section("Where these rules differ from the above", *lines)] if lines else []
