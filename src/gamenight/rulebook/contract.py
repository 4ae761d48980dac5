"""What each game's folder here must provide, as `RULEBOOK`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamenight.rulebook.blocks import Section

DocumentWriter = Callable[[Any, int], Sequence[Section]]  # takes the options and the number of players


@dataclass(frozen=True)
class OptionQuestion:
    """An option that families often differ on, asked about the first time that a preset is played."""

    option: str
    text: str
    choices: Mapping[Any, str]  # each value with its label, the preset's own first


@dataclass(frozen=True)
class GameRulebook:
    full: DocumentWriter
    summary: DocumentWriter
    reference: DocumentWriter
    sheet: DocumentWriter
    option_groups: Mapping[str, tuple[str, ...]]  # the editor's headings
    questions: Mapping[str, tuple[OptionQuestion, ...]] = field(default_factory=dict)  # by preset
    depends_on_players: bool = True  # whether the number of players changes what the rules say
    has_strategy_card: bool = False
