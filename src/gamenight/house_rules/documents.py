"""The rules in words, generated from a rule set's options."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.registry import GAMES, rulebook_for
from gamenight.engine.rulebook import Block, Bullet, BulletList, DocumentWriter, Grid, Section
from gamenight.engine.words import listing, quoted
from gamenight.house_rules.family_text import INTRODUCTION

GAMES_WITH_RULES = tuple(GAMES.values())
DOCUMENTS = {
    "full": "Full rules",
    "summary": "Summary",
    "reference": "Quick reference",
    "sheet": "Score sheet",
}
BOOK_DOCUMENTS = ("full", "summary", "reference")  # these can also have notes
_CROWDED = 1_850  # characters, with 20 more for each line or row, or 40 where rows have pictures
# Families have notes under these former sections of the full rules. Each is shown while it has one.
_ONLY_NOTES = (Section("How we play it", (), "variants"), Section("Fine print", (), "fine-print"))


@dataclass(frozen=True)
class Document:
    kind: str
    rules: Rules
    rules_name: str
    players: int
    depends_on_players: bool  # whether it is written for this number of players in particular
    sections: tuple[Section, ...]
    introduction: str = ""  # the family's own

    @property
    def title(self) -> str:
        return f"{self.rules.game.title}: {DOCUMENTS[self.kind].lower()}"

    @property
    def bullets(self) -> list[Bullet]:
        return [bullet for section in self.sections for bullet in section.bullets]

    @property
    def statements(self) -> set[object]:
        """Every sentence and table row, for comparing two documents."""
        grids = (block for part in self.sections for block in part.blocks if isinstance(block, Grid))
        return {*(bullet.text for bullet in self.bullets), *(row for grid in grids for row in grid.rows)}

    @property
    def fullness(self) -> str:
        """How much a one-page document has on it, which sets the size of its printed type."""
        length = sum(len(bullet.text) for bullet in self.bullets)
        length += sum(len(section.note) for section in self.sections)
        if length + (40 if self.kind == "reference" else 20) * len(self.statements) > _CROWDED:
            return "crowded"
        return "brief" if len(self.statements) <= 14 and length < _CROWDED / 2 else ""

    @property
    def marks(self) -> int:
        """How many readings the family has yet to settle."""
        return sum(bullet.is_marked for bullet in self.bullets)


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


def _usual_table_size(rules: Rules) -> int:
    """The table nearest the game's usual one, with teams of the usual size if the rules allow that."""
    usual = rules.game.usual_players
    team_size = len(rules.game.rules().options.sides(usual)[0])

    def distance(players: int) -> tuple[bool, int]:
        return any(len(team) != team_size for team in rules.options.sides(players)), abs(players - usual)

    return min(table_sizes(rules), key=distance)


def _with_marks(section: Section, rules: Rules, agreed: Collection[str]) -> Iterator[Block]:
    """A reading keeps its mark until the family agrees to it or changes its option."""
    readings, changed = rulebook_for(rules.game).readings, rules.changes()

    def marked(bullet: Bullet) -> Bullet:
        if not bullet.reading or bullet.reading in agreed or readings[bullet.reading].option in changed:
            return bullet
        return replace(bullet, is_marked=True, option=readings[bullet.reading].option)

    for block in section.blocks:
        yield BulletList(tuple(map(marked, block.bullets))) if isinstance(block, BulletList) else block


def write_document(
    rules: Rules,
    rules_name: str,
    kind: str = "full",
    players: int | None = None,
    notes: Mapping[str, str] = {},
    agreed: Collection[str] = (),
) -> Document:
    if kind not in DOCUMENTS:
        raise NotFound(f"There is no document called {quoted(kind)}. Choose {listing(DOCUMENTS, 'or')}.")
    if players is None:
        players = _usual_table_size(rules)
    rules.options.check_table(players)
    rulebook = rulebook_for(rules.game)
    writer: DocumentWriter = getattr(rulebook, kind)
    sections = list(writer(rules.options, players))
    if kind == "full":
        sections += [section for section in _ONLY_NOTES if f"full.{section.rule}" in notes]

    def finished(section: Section) -> Section:
        heading = f"{kind}.{section.rule}" if kind in BOOK_DOCUMENTS else ""
        blocks = tuple(_with_marks(section, rules, agreed))
        return replace(section, blocks=blocks, heading=heading, note=notes.get(heading, ""))

    return Document(
        kind,
        rules,
        rules_name,
        players,
        rulebook.depends_on_players or kind == "sheet",
        tuple(map(finished, sections)),
        notes.get(INTRODUCTION, "") if kind == "full" else "",
    )


@cache
def headings_of(game: Game) -> Mapping[str, str]:
    """The title of each place for a note, by its key. They are the same under any options."""
    documents = (write_document(game.rules(), "", kind) for kind in BOOK_DOCUMENTS)
    titles = {section.heading: section.title for document in documents for section in document.sections}
    former = {f"full.{section.rule}": section.title for section in _ONLY_NOTES}
    return {INTRODUCTION: "Introduction"} | titles | former
