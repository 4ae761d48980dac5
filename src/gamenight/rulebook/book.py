"""What each game's folder here provides, as `BOOK`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamenight.rulebook.blocks import Section

Writer = Callable[[Any, int], Sequence[Section]]  # takes the options and the number of players


@dataclass(frozen=True)
class Question:
    """A weighty reading, put to a family the first time that it plays a preset."""

    option: str
    text: str
    answers: Mapping[Any, str]  # each value with its label, the preset's own first


@dataclass(frozen=True)
class Book:
    full: Writer
    summary: Writer
    reference: Writer
    sheet: Writer
    option_groups: Mapping[str, tuple[str, ...]]  # the editor's headings
    questions: Mapping[str, tuple[Question, ...]] = field(default_factory=dict)  # by preset
    varies_by_table: bool = True  # whether the number of players changes what the rules say
    has_strategy_card: bool = False
