"""An event's rounds as its pages show them, with each table's scores."""

from dataclasses import dataclass

from gamenight.events.event import FamilyEvent
from gamenight.events.plan import DrawnTable, Round
from gamenight.history.past_games import PastGame
from gamenight.people.people import People
from gamenight.play.registry import Registry
from gamenight.play.setup import Seat
from gamenight.play.stored import TableRow
from gamenight.play.table_cards import Side, TableCard, cards_of, listed_table, players_at


@dataclass(frozen=True)
class ShownTable:
    number: int
    sides: list[Side]
    row: TableRow | None = None  # once it is open
    card: TableCard | None = None  # while it is in play
    result: PastGame | None = None


@dataclass(frozen=True)
class ShownRound:
    number: int
    drawn: Round
    tables: list[ShownTable]

    @property
    def is_over(self) -> bool:
        return all(table.result for table in self.tables)

    @property
    def in_play(self) -> list[ShownTable]:
        return [table for table in self.tables if table.row and not table.result]


def _final_sides(people: People, result: PastGame) -> list[Side]:
    sides = []
    for side in result.finishing_order():
        seats = [Seat(name=one.name, person=one.person, bot=None if one.person else "medium") for one in side]
        sides.append(Side(players_at(seats, people), side[0].score, side[0].won))
    return sides


async def shown_rounds(registry: Registry, event: FamilyEvent, keys: list[str]) -> list[ShownRound]:
    """Newest first."""
    playing = [row for row in event.tables.values() if row.status in ("playing", "aside")]
    listed = [listed_table(row, keys, row.code in registry.damaged) for row in playing]
    cards = {card.table.row.code: card for card in await cards_of(registry, listed, keys)}

    def shown(number: int, table: DrawnTable) -> ShownTable:
        code = table.code or ""
        row, card, result = event.tables.get(code), cards.get(code), event.results.get(code)
        if result:
            return ShownTable(number, _final_sides(event.people, result), row, result=result)
        players = players_at(event.seats(table), event.people)
        drawn = [Side([players[seat] for seat in side], None) for side in table.sides]
        return ShownTable(number, card.sides if card else drawn, row, card)

    return [
        ShownRound(number, one, [shown(*pair) for pair in enumerate(one.tables, 1)])
        for number, one in enumerate(event.plan.rounds, 1)
    ][::-1]
