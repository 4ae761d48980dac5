"""Keeping names as text in a spreadsheet, which guards against CSV formula injection too."""

import re

# What a spreadsheet would take for a formula, or for a number or a date and then rewrite.
_NOT_TEXT = re.compile(r"'*([=+\-@＝＋－＠]|\d[\d\s.,/:%eE+-]*$)")


def escape_cell(text: str) -> str:
    """An apostrophe in front keeps a cell like =1+1 from being evaluated."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell
