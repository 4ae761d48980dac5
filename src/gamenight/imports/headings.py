"""Finding the row of headings, and the words that head each kind of column."""

import re

from gamenight.imports.cells import normalized
from gamenight.imports.grid import Grid

ROWS_ABOVE_HEADINGS = 30

# Each role that a column can have, and other headings that mean it.
_HEADINGS = {
    "date": ("played", "date played", "played on", "game date", "play date", "when"),
    "game": ("game name", "game type", "game played", "game title"),
    "player": ("name", "player name", "person", "who", "players", "names"),
    "score": ("points", "total", "final score", "total score", "total points", "pts", "scores", "final"),
    "game number": ("game no", "game num", "game nr", "game id", "match", "match number", "play id", "table"),
    "round": ("round number", "round no", "hand", "hand number", "deal"),
    "team": ("team name", "team number", "side", "partners", "partnership"),
    "won": ("winner", "winners", "win", "won by", "is winner", "winning team", "who won", "winner name"),
    "rules": (),
    "bot": (),
    "with bots": (),
    "ended early": (),
}
OWN_HEADINGS = {normalized(role): role for role in _HEADINGS}
OTHER_HEADINGS = {normalized(other): role for role, others in _HEADINGS.items() for other in others}
_MAIN_ROLES = {"date", "game", "player", "score"}
_NUMBER_OR_DATE = re.compile(r"[-+(]?\d[\d\s.,/:T)-]*")


def likeness_to_headings(cells: list[str]) -> tuple[int, ...]:
    """Greater for a likelier row, and empty for one that cannot be the headings."""
    filled = [cell for cell in cells if cell]
    words = {normalized(cell) for cell in filled}
    known = len({OWN_HEADINGS.get(word) or OTHER_HEADINGS.get(word) for word in words} & _MAIN_ROLES)
    if len(filled) < 2 or (known < 2 and any(map(_NUMBER_OR_DATE.fullmatch, filled))):
        return ()
    # A title such as "Game, Farkle" has a known word too, but a table is wider.
    return any(cells[2:]), known, len(filled)


def find_headings(grid: Grid) -> int | None:
    """The index of their row. A title may stand above them."""
    likeness = [likeness_to_headings(row.cells) for row in grid.rows[:ROWS_ABOVE_HEADINGS]]
    return likeness.index(max(likeness)) if any(likeness) else None
