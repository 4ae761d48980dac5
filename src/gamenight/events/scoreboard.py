"""The names and scores that an event's pages show for each table."""

from dataclasses import dataclass

from gamenight.events.event import FamilyEvent
from gamenight.events.seating import EventTable
from gamenight.play.registry import Registry
from gamenight.play.setup import Seat
from gamenight.play.table_cards import Side, TableCard, cards_of, listed_table, players_at


@dataclass(frozen=True)
class Scoreboard:
    event: FamilyEvent
    cards: dict[str, TableCard]  # of the games in play, by code

    @classmethod
    async def read(cls, registry: Registry, event: FamilyEvent, keys: list[str]) -> "Scoreboard":
        rows = [table.row for one in event.rounds for table in one.tables if table.row]
        listed = [
            listed_table(row, keys, row.code in registry.damaged) for row in rows if row.status != "lobby"
        ]
        return cls(event, {card.table.row.code: card for card in await cards_of(registry, listed, keys)})

    def card(self, table: EventTable) -> TableCard | None:
        return self.cards.get(table.row.code) if table.row else None

    def sides(self, table: EventTable) -> list[Side]:
        if card := self.card(table):
            return card.sides
        people = self.event.people
        if not table.result:
            players = players_at(self.event.seats(table.people), people)
            return [Side([players[seat] for seat in side], None) for side in table.sides]
        sides = []
        for side in table.result.finishing_order():
            seats = [
                Seat(name=one.name, person=one.person, bot=None if one.person else "medium") for one in side
            ]
            sides.append(Side(players_at(seats, people), side[0].score, side[0].won))
        return sides
