"""Who sits where in a round, worked out from its games and from who is here.

1. A table with a game, in play or finished, is whoever is in that game.
2. Any other table waits. It is whoever was put there, is here, and is at no other table of the round.
3. Whoever is here with no table when the round begins sits it out.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from zlib import crc32

from gamenight.engine.errors import Refused, Stale
from gamenight.engine.game import Rules
from gamenight.engine.sheet import Sides
from gamenight.events.plan import DrawnTable, Round
from gamenight.history.past_games import PastGame
from gamenight.people.people import Person
from gamenight.play.stored import TableRow


@dataclass(frozen=True)
class TableGame:
    """A game that was played for one of an event's tables."""

    people: list[int]
    row: TableRow | None = None  # while it is in play
    result: PastGame | None = None


@dataclass(frozen=True)
class EventTable:
    number: int
    drawn: DrawnTable
    usual: Rules
    people: list[int]  # clockwise
    game: TableGame | None

    @property
    def row(self) -> TableRow | None:
        return self.game.row if self.game else None

    @property
    def result(self) -> PastGame | None:
        return self.game.result if self.game else None

    @property
    def sides(self) -> Sides:
        """The partners stand while the table keeps its size, even if the usual rules have changed."""
        is_same_size = sum(map(len, self.drawn.sides)) == len(self.people)
        return self.drawn.sides if is_same_size else self.usual.options.sides(len(self.people))

    @property
    def partners(self) -> list[list[int]]:
        return [[self.people[seat] for seat in side] for side in self.sides]

    @property
    def teams(self) -> int | None:
        """Unless it is the number that the usual rules give."""
        return None if self.usual.options.sides(len(self.people)) == self.sides else len(self.sides)

    @property
    def trouble(self) -> str:
        """Why these people cannot play, if they cannot."""
        try:
            self.usual.options.check_pad(len(self.people))
        except Refused as refusal:
            return refusal.reason
        return ""


@dataclass(frozen=True)
class EventRound:
    number: int
    drawn: Round
    tables: list[EventTable]
    sitting_out: list[int]
    left_out: list[int]  # here now, with no part in this round
    away: list[int]

    @property
    def has_begun(self) -> bool:
        return any(table.game for table in self.tables)

    @property
    def in_use(self) -> list[EventTable]:
        """An emptied table is kept, so that the others keep their numbers."""
        return [table for table in self.tables if table.people or table.game]

    @property
    def waiting(self) -> list[EventTable]:
        return [table for table in self.in_use if not table.game]

    @property
    def in_play(self) -> list[EventTable]:
        return [table for table in self.tables if table.row]

    @property
    def results(self) -> list[PastGame]:
        return [table.result for table in self.tables if table.result]

    @property
    def movable(self) -> list[int]:
        seated = [key for table in self.waiting for key in table.people]
        return [*seated, *self.sitting_out, *self.left_out, *self.away]

    @property
    def version(self) -> int:
        """Changes whenever anyone moves."""
        return crc32(repr([*(table.people for table in self.tables), self.sitting_out]).encode())

    def place_of(self, key: int) -> str:
        places = {f"at Table {table.number}": table.people for table in self.tables}
        places |= {"sitting out": self.sitting_out, "not in this round": self.left_out, "away": self.away}
        return next((place for place, people in places.items() if key in people), "")

    def table(self, number: int) -> EventTable:
        if not 1 <= number <= len(self.tables):
            raise Stale(f"Round {self.number} has no such table.")
        return self.tables[number - 1]

    def as_played(self) -> Round:
        tables = [DrawnTable(people=table.people, sides=table.sides) for table in self.in_use]
        return Round(game=self.drawn.game, tables=tables, sitting_out=self.sitting_out)

    def settle(self, tables: Iterable[EventTable]) -> None:
        """Store who sits out, and who is at these tables, as things stand."""
        self.drawn.sitting_out = list(self.sitting_out)
        for table in tables:
            table.drawn.people, table.drawn.sides = list(table.people), table.sides


def seat_round(
    number: int,
    drawn: Round,
    usual: Rules,
    games: list[TableGame | None],
    guests: Mapping[int, bool],
    who: Callable[[int], Person],
    is_latest: bool,
) -> EventRound:
    """`games` has one for each table, and `guests` says whether each is here."""
    here = [key for key, is_here in guests.items() if is_here]
    present = set(map(who, here))
    placed = {who(key) for game in games if game for key in game.people}

    def place(keys: Iterable[int], only_present: bool = True) -> list[int]:
        """Those who have no place yet."""
        taken = []
        for key in keys:
            if who(key) not in placed and (who(key) in present or not only_present):
                placed.add(who(key))
                taken.append(key)
        return taken

    tables = [
        EventTable(at, table, usual, game.people if game else place(table.people), game)
        for at, (table, game) in enumerate(zip(drawn.tables, games, strict=True), 1)
    ]
    if any(games):
        sitting_out = place(drawn.sitting_out, only_present=False)
    else:
        sitting_out = place(here if is_latest else drawn.sitting_out)
    return EventRound(number, drawn, tables, sitting_out, place(here), place(guests, only_present=False))
