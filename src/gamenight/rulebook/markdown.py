"""A document as Markdown."""

import re
from collections.abc import Iterable, Sequence

from gamenight.games.cards import pretty
from gamenight.rulebook import Document
from gamenight.rulebook.blocks import (
    READING_MARK,
    READING_NOTE,
    Blank,
    Block,
    Example,
    Grid,
    Picture,
    Point,
    Points,
    Tiles,
)


def _escaped(name: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~]", r"\\\g<0>", name)


def _point(point: Point) -> str:
    mark = f"{READING_MARK} " if point.is_reading else ""
    option = f" (Option: `{point.option}`.)" if point.option else ""
    return f"- {mark}{point.text}{option}"


def _picture(update: Picture) -> str:
    pieces = pretty(*update.cards) or " ".join(map(str, update.dice))
    return f"{update.label}: `{pieces}`"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _block(block: Block) -> str:
    match block:
        case Points(points):
            return "\n".join(map(_point, points))
        case Example(pictures, text):
            return f"> **Example.** {'; '.join(map(_picture, pictures))}. {text}"
        case Grid(head, rows):
            return _table(head, ([_picture(c) if isinstance(c, Picture) else c for c in row] for row in rows))
        case Tiles(label, values):
            return _table(("Round", label), ((str(number), value) for number, value in enumerate(values, 1)))
        case Blank(lead, printed, columns, owners):
            empty = [f"{owner}: {column.lower()}" for owner in owners for column in columns] or columns
            return _table((*lead, *empty), ((*row, *[" "] * len(empty)) for row in printed))


def as_markdown(document: Document) -> str:
    table = f", for {document.players} players" if document.by_table else ""
    parts = [f"# {document.title}", f"**{_escaped(document.rules_name)}**{table}"]
    if document.has_readings:
        parts.append(f"{READING_MARK} {READING_NOTE}")
    for section in document.sections:
        parts += [f"## {section.title}", *map(_block, section.blocks)]
    return "\n\n".join(parts) + "\n"
