"""What each game's folder here must provide, as `RULEBOOK`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamenight.rulebook.blocks import Section, Term

DocumentWriter = Callable[[Any, int], Sequence[Section]]  # takes the options and the number of players


@dataclass(frozen=True)
class OptionQuestion:
    """An option that families often differ on, asked about the first time that a preset is played."""

    option: str
    text: str
    choices: Mapping[Any, str]  # each value with its label, the preset's own first


@dataclass(frozen=True)
class Reading:
    """A point that the written rules leave open, and that matters enough for a family to settle it."""

    title: str
    option: str | None = None  # the option that changes it
    values: tuple[Any, ...] = ()  # the common values of that option


@dataclass(frozen=True)
class StartingPoint:
    """A well-known way to play, which only fills in the editor. Records never name it."""

    name: str
    description: str
    spec: Mapping[str, Any]


@dataclass(frozen=True)
class GameRulebook:
    full: DocumentWriter
    summary: DocumentWriter
    reference: DocumentWriter
    sheet: DocumentWriter
    variants: Callable[[Any, int], Sequence[Term | None]]  # the few points on which families differ
    readings: Mapping[str, Reading]  # the keys are stored and exported, so they must never change
    leading_options: tuple[str, ...]  # what the editor shows first
    option_groups: Mapping[str, tuple[str, ...]]  # the other options, by the heading that they fold under
    starting_points: Mapping[str, StartingPoint]
    questions: Mapping[str, tuple[OptionQuestion, ...]] = field(default_factory=dict)  # by preset
    depends_on_players: bool = True  # whether the number of players changes what the rules say
    has_strategy_card: bool = False
