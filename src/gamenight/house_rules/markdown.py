"""A document as Markdown."""

import re
from collections.abc import Iterable, Sequence

from gamenight.engine.cards import Picture, pretty
from gamenight.engine.rulebook import BlankGrid, Block, Bullet, BulletList, Example, Grid, RoundValues
from gamenight.house_rules.documents import Document


def _escaped(name: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~]", r"\\\g<0>", name)


def _note(text: str) -> str:
    """The family's text, quoted line by line, with nothing in it left to be read as Markdown."""
    lines = (re.sub(r"^(\d*)([-+=#.)])", r"\1\\\2", _escaped(line)) for line in text.splitlines() if line)
    return "\n>\n".join(f"> {line}" for line in lines)


def _bullet(bullet: Bullet) -> str:
    mark = "◇ " if bullet.is_marked else ""
    option = f" (Option: `{bullet.option}`.)" if bullet.option else ""
    fine_print = f"\n  - {bullet.fine_print}" if bullet.fine_print else ""
    return f"- {mark}{bullet.text}{option}{fine_print}"


def _picture(picture: Picture) -> str:
    pieces = pretty(*picture.cards) or " ".join(map(str, picture.dice))
    return f"{picture.label}: `{pieces}`"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _block(block: Block) -> str:
    match block:
        case BulletList(bullets):
            return "\n".join(map(_bullet, bullets))
        case Example(pictures, text):
            return f"> **Example.** {'; '.join(map(_picture, pictures))}. {text}"
        case Grid(head, rows):
            return _table(head, ([_picture(c) if isinstance(c, Picture) else c for c in row] for row in rows))
        case RoundValues(label, values):
            return _table(("Round", label), ((str(number), value) for number, value in enumerate(values, 1)))
        case BlankGrid(printed_columns, printed, columns, sides):
            empty = [f"{side}: {column.lower()}" for side in sides for column in columns] or columns
            return _table((*printed_columns, *empty), ((*row, *[" "] * len(empty)) for row in printed))


def as_markdown(document: Document) -> str:
    table = f", for {document.players} players" if document.depends_on_players else ""
    parts = [f"# {document.title}", f"**{_escaped(document.rules_name)}**{table}"]
    if document.introduction:
        parts.append(_note(document.introduction))
    if document.marks:
        parts.append("◇ marks a point that the written rules leave open.")
    for section in document.sections:
        parts += [f"## {section.title}", *map(_block, section.blocks)]
        if section.note:
            parts.append(f"> **Our note**\n>\n{_note(section.note)}")
    return "\n\n".join(parts) + "\n"
