"""The rules in words, generated from a rule set's options. Each game has a folder named after it."""

from dataclasses import dataclass
from importlib import import_module
from typing import cast

from gamenight.games.errors import NotFound, Refused
from gamenight.games.game import Game, Rules
from gamenight.games.words import listing, quoted
from gamenight.rulebook.blocks import Bullet, BulletList, Grid, Section
from gamenight.rulebook.contract import DocumentWriter, GameRulebook
from gamenight.rulebook.exceptions import exceptions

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
    depends_on_players: bool  # whether it is written for this number of players in particular
    sections: tuple[Section, ...]

    @property
    def title(self) -> str:
        return f"{self.rules.game.title}: {DOCUMENTS[self.kind].lower()}"

    @property
    def bullets(self) -> list[Bullet]:
        lists = (block for part in self.sections for block in part.blocks if isinstance(block, BulletList))
        return [bullet for block in lists for bullet in block.bullets]

    @property
    def statements(self) -> set[object]:
        """Every sentence and table row, for comparing two documents."""
        grids = (block for part in self.sections for block in part.blocks if isinstance(block, Grid))
        return {*(bullet.text for bullet in self.bullets), *(row for grid in grids for row in grid.rows)}

    @property
    def has_readings(self) -> bool:
        return any(bullet.is_reading for bullet in self.bullets)


def rulebook_for(game: Game) -> GameRulebook:
    return cast(GameRulebook, import_module(f"{__name__}.{game.folder}").RULEBOOK)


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


def nearest_table_size(rules: Rules, players: int) -> int:
    return min(table_sizes(rules), key=lambda size: abs(size - players))


def write_document(rules: Rules, rules_name: str, kind: str = "full", players: int | None = None) -> Document:
    if kind not in DOCUMENTS:
        raise NotFound(f"There is no document called {quoted(kind)}. Choose {listing(DOCUMENTS, 'or')}.")
    if players is None:
        players = nearest_table_size(rules, rules.game.usual_players)
    rules.options.check_table(players)
    rulebook = rulebook_for(rules.game)
    writer: DocumentWriter = getattr(rulebook, kind)
    depends_on_players = rulebook.depends_on_players or kind == "sheet"
    return Document(
        kind,
        rules,
        rules_name,
        players,
        depends_on_players,
        (*writer(rules.options, players), *exceptions(rules)),
    )
