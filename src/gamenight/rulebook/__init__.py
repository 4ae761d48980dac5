"""The rules in words, written afresh from a rule set's options. Each game has a folder named after it."""

from dataclasses import dataclass
from importlib import import_module
from typing import cast

from gamenight.games.errors import NotFound, Refused
from gamenight.games.game import Game, Rules
from gamenight.games.words import listing, quoted
from gamenight.rulebook.blocks import Grid, Point, Points, Section
from gamenight.rulebook.book import Book, Writer

DOCUMENTS = {
    "full": "Full rules",
    "summary": "Summary",
    "reference": "Quick reference",
    "sheet": "Score sheet",
}


@dataclass(frozen=True)
class Document:
    kind: str
    rules: Rules
    rules_name: str
    players: int
    by_table: bool  # whether it is written for this number of players in particular
    sections: tuple[Section, ...]

    @property
    def title(self) -> str:
        return f"{self.rules.game.title}: {DOCUMENTS[self.kind].lower()}"

    @property
    def points(self) -> list[Point]:
        lists = (block for part in self.sections for block in part.blocks if isinstance(block, Points))
        return [point for block in lists for point in block.points]

    @property
    def statements(self) -> set[object]:
        """Every sentence and table row, by which to tell what another document says differently."""
        grids = (block for part in self.sections for block in part.blocks if isinstance(block, Grid))
        return {*(point.text for point in self.points), *(row for grid in grids for row in grid.rows)}

    @property
    def has_readings(self) -> bool:
        return any(point.is_reading for point in self.points)


def book_for(game: Game) -> Book:
    return cast(Book, import_module(f"{__name__}.{game.folder}").BOOK)


def table_sizes(rules: Rules) -> list[int]:
    """The numbers of players that these rules can deal to."""
    sizes = []
    for players in rules.options.table_sizes:
        try:
            rules.options.check_table(players)
        except Refused:
            continue
        sizes.append(players)
    return sizes


def nearest_table(rules: Rules, players: int) -> int:
    return min(table_sizes(rules), key=lambda size: abs(size - players))


def write(rules: Rules, rules_name: str, kind: str = "full", players: int | None = None) -> Document:
    if kind not in DOCUMENTS:
        raise NotFound(f"There is no document called {quoted(kind)}. Choose {listing(DOCUMENTS, 'or')}.")
    if players is None:
        players = nearest_table(rules, rules.game.usual_players)
    rules.options.check_table(players)
    book = book_for(rules.game)
    writer: Writer = getattr(book, kind)
    by_table = book.varies_by_table or kind == "sheet"
    return Document(kind, rules, rules_name, players, by_table, tuple(writer(rules.options, players)))
