"""The parts of a document. templates/rules/blocks.html renders them as HTML, and markdown.py as Markdown."""

from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from gamenight.games.cards import Cards

READING_MARK = "◇"
READING_NOTE = (
    "marks a reading: the written rules leave the point open, and this is how it is played here. "
    "Your family may read it another way."
)


@dataclass(frozen=True)
class Bullet:
    text: str
    is_reading: bool = False  # an interpretation, where the written rules are silent or unclear
    option: str | None = None  # the option that changes a reading


@dataclass(frozen=True)
class BulletList:
    kind: ClassVar[str] = "bullets"
    bullets: tuple[Bullet, ...]


@dataclass(frozen=True)
class Picture:
    label: str
    dice: tuple[int, ...] = ()
    cards: Cards = ()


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
    rule: str | None = None  # matches `Refused.rule`, so that a refusal can link to this section


def reading(text: str, option: str | None = None) -> Bullet:
    return Bullet(text, True, option)


def section(title: str, *parts: str | Bullet | Block | None, rule: str | None = None) -> Section:
    """Adjacent sentences become one list. None stands for a part that these options leave out."""
    given = [Bullet(part) if isinstance(part, str) else part for part in parts if part]
    blocks: list[Block] = []
    for are_bullets, group in groupby(given, lambda part: isinstance(part, Bullet)):
        if are_bullets:
            blocks.append(BulletList(tuple(part for part in group if isinstance(part, Bullet))))
        else:
            blocks.extend(part for part in group if not isinstance(part, Bullet))
    return Section(title, tuple(blocks), rule)


def number_text(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed_text(number: int) -> str:
    return f"+{number:,}" if number > 0 else number_text(number)
