"""What a rulebook is made of. Each game's `rulebook` has a `RULEBOOK`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, ClassVar

from gamenight.engine.cards import Picture
from gamenight.engine.words import number_text


@dataclass(frozen=True)
class Bullet:
    text: str
    reading: str | None = None  # its key in `GameRulebook.readings`, if it is one
    is_marked: bool = False  # a reading that the family has not settled
    option: str | None = None  # the option that changes a marked reading
    fine_print: str = ""


@dataclass(frozen=True)
class FinePrint:
    """An exception or a rare case. It is shown with the sentence before it."""

    text: str


@dataclass(frozen=True)
class BulletList:
    kind: ClassVar[str] = "bullets"
    bullets: tuple[Bullet, ...]


@dataclass(frozen=True)
class Example:
    kind: ClassVar[str] = "example"
    pictures: tuple[Picture, ...]
    text: str


@dataclass(frozen=True)
class Grid:
    """A table. The first cell of a row names it."""

    kind: ClassVar[str] = "grid"
    head: tuple[str, ...]
    rows: tuple[tuple[str | Picture, ...], ...]


@dataclass(frozen=True)
class RoundValues:
    """One short value for each round, shown as tiles."""

    kind: ClassVar[str] = "round-values"
    label: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class BlankGrid:
    """A table to fill in with a pencil. Each row has a printed cell under each of `printed_columns`."""

    kind: ClassVar[str] = "blank"
    printed_columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[str, ...]
    sides: tuple[str, ...] = ()  # players or teams: each gets all the columns, under a space for a name


Block = BulletList | Example | Grid | RoundValues | BlankGrid


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
    # Refusals link to a section by this, and notes are stored under it, so it must never change.
    rule: str | None = None
    heading: str = ""  # the key of its note, or empty if it cannot have one
    note: str = ""  # the family's own

    @property
    def bullets(self) -> list[Bullet]:
        return [bullet for block in self.blocks if isinstance(block, BulletList) for bullet in block.bullets]


def reading(key: str, text: str) -> Bullet:
    return Bullet(text, key)


def section(title: str, *parts: str | Bullet | FinePrint | Block | None, rule: str | None = None) -> Section:
    """Adjacent sentences become one list. None stands for a part that these options leave out."""
    given: list[Bullet | Block] = []
    for part in filter(None, parts):
        if isinstance(part, FinePrint):
            last = given.pop()
            assert isinstance(last, Bullet)
            given.append(replace(last, fine_print=f"{last.fine_print} {part.text}".strip()))
        else:
            given.append(Bullet(part) if isinstance(part, str) else part)
    blocks: list[Block] = []
    for are_bullets, group in groupby(given, lambda part: isinstance(part, Bullet)):
        if are_bullets:
            blocks.append(BulletList(tuple(part for part in group if isinstance(part, Bullet))))
        else:
            blocks.extend(part for part in group if not isinstance(part, Bullet))
    return Section(title, tuple(blocks), rule)


def signed_text(number: int) -> str:
    return f"+{number:,}" if number > 0 else number_text(number)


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
    readings: Mapping[str, Reading]  # the keys are stored and exported, so they must never change
    leading_options: tuple[str, ...]  # what the editor shows first
    option_groups: Mapping[str, tuple[str, ...]]  # the other options, by the heading that they fold under
    starting_points: Mapping[str, StartingPoint]
    other_names: Mapping[str, tuple[str, ...]]  # what else people call each section of the full rules
    example_search: str
    questions: Mapping[str, tuple[OptionQuestion, ...]] = field(default_factory=dict)  # by preset
    depends_on_players: bool = True  # whether the number of players changes what the rules say
    has_strategy_card: bool = False
