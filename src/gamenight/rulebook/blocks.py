"""What a document is made of, apart from how a page or a terminal shows it."""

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
class Point:
    text: str
    is_reading: bool = False
    option: str | None = None  # the option that changes a reading


@dataclass(frozen=True)
class Points:
    kind: ClassVar[str] = "points"
    points: tuple[Point, ...]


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
class Tiles:
    """One short value for each round."""

    kind: ClassVar[str] = "tiles"
    label: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Blank:
    """A table to fill in with a pencil. Each row has a printed cell under each of `lead`."""

    kind: ClassVar[str] = "blank"
    lead: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[str, ...]
    owners: tuple[str, ...] = ()  # if given, each has all the columns, under a space for their name


Block = Points | Example | Grid | Tiles | Blank


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
    rule: str | None = None  # the name that a refusal gives for it


def reading(text: str, option: str | None = None) -> Point:
    return Point(text, True, option)


def section(title: str, *parts: str | Point | Block | None, rule: str | None = None) -> Section:
    """Neighbouring statements become one list. None stands for a part that these options leave out."""
    given = [Point(part) if isinstance(part, str) else part for part in parts if part]
    blocks: list[Block] = []
    for are_points, group in groupby(given, lambda part: isinstance(part, Point)):
        if are_points:
            blocks.append(Points(tuple(part for part in group if isinstance(part, Point))))
        else:
            blocks.extend(part for part in group if not isinstance(part, Point))
    return Section(title, tuple(blocks), rule)


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"+{number:,}" if number > 0 else figure(number)
