"""A stored event, and the changes that people make to it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from random import Random

from sqlalchemy import Connection, func, insert, select, update

from gamenight import clock
from gamenight.engine.errors import NotFound, Refused, Stale
from gamenight.engine.game import Game
from gamenight.engine.registry import GAMES
from gamenight.events.draw import draw_round, layouts
from gamenight.events.plan import MOST_ROUNDS, DrawnTable, Plan
from gamenight.events.seating import EventRound, TableGame, seat_round
from gamenight.events.standings import Standing, standings
from gamenight.history.past_games import PastGame, games_at_tables
from gamenight.house_rules.rule_sets import RuleSet, rule_sets_for
from gamenight.people.people import People, Person, find_or_add_person
from gamenight.play.setup import Seat, Setup
from gamenight.play.stored import TableRow, tables_with_codes
from gamenight.storage.database import Database
from gamenight.storage.schema import LARGEST_ID, family_events, tables


@dataclass(frozen=True)
class EventRow:
    id: int
    form: str | None
    name: str
    began: datetime
    ended: datetime | None
    deleted: bool
    plan: str


def add_event(connection: Connection, form: str | None, name: str, plan: str) -> int:
    """The same form finds the event that it made, unless Back brought it again and it now holds another."""
    form = form and f"{form} {sha256(ascii((name, plan)).encode()).hexdigest()[:24]}"
    earlier = form and connection.scalar(select(family_events.c.id).where(family_events.c.form == form))
    if earlier:
        return int(earlier)
    row = {"form": form, "name": name, "began": clock.played_now(), "deleted": False, "plan": plan}
    return int(connection.execute(insert(family_events).returning(family_events.c.id), row).scalar_one())


def read_event(connection: Connection, key: int) -> EventRow:
    query = select(family_events).where(family_events.c.id == key)
    row = connection.execute(query).first() if 0 < key <= LARGEST_ID else None
    if row is None:
        raise NotFound("There is no such event.")
    return EventRow(*row)


def update_event(connection: Connection, key: int, **columns: object) -> None:
    connection.execute(update(family_events).where(family_events.c.id == key).values(columns))


def latest_events(connection: Connection, limit: int, going_on: bool = False) -> list[EventRow]:
    query = select(family_events).order_by(family_events.c.id.desc()).limit(limit)
    if going_on:
        query = query.where(family_events.c.ended.is_(None), ~family_events.c.deleted)
    return [EventRow(*row) for row in connection.execute(query)]


def event_of_game(connection: Connection, past: PastGame) -> EventRow | None:
    if past.code:
        key = select(func.json_extract(tables.c.setup, "$.family_event")).where(tables.c.code == past.code)
        has_game = family_events.c.id == key.scalar_subquery()
    else:
        parts = func.json_tree(family_events.c.plan).table_valued("path", "atom")
        has_game = select(parts).where(parts.c.path.endswith(".typed"), parts.c.atom == past.id).exists()
    row = connection.execute(select(family_events).where(has_game, ~family_events.c.deleted)).first()
    return EventRow(*row) if row else None


@dataclass(frozen=True)
class FamilyEvent:
    row: EventRow
    plan: Plan
    tables: dict[str, TableRow]  # by code, without those that were abandoned
    results: dict[str | int, PastGame]  # by code, or by id if it has none. Deleted ones are here too.
    usual: dict[str, RuleSet]  # by game
    people: People

    @classmethod
    def read(cls, connection: Connection, key: int) -> "FamilyEvent":
        row = read_event(connection, key)
        plan = Plan.model_validate_json(row.plan)
        tables = {
            one.code: one for one in tables_with_codes(connection, plan.codes) if one.status != "abandoned"
        }
        typed = [result for table in plan.tables for result in table.typed]
        results = {game.code or game.id: game for game in games_at_tables(connection, plan.codes, typed)}
        usual = {
            game: rule_sets_for(connection, GAMES[game])[0] for game in {one.game for one in plan.rounds}
        }
        event = cls(row, plan, tables, results, usual, People(connection))
        event._admit_players()
        return event

    @cached_property
    def _setups(self) -> dict[str, Setup]:
        setups = {}
        for row in filter(None, map(self.tables.get, self.plan.codes)):
            # A table whose setup cannot be read must not break the event.
            with suppress(ValueError):
                setups[row.code] = Setup.model_validate_json(row.setup)
        return setups

    def _games(self, table: DrawnTable) -> Iterator[TableGame]:
        """The one in play, and then its results, newest first."""
        row = self.tables.get(table.code or "")
        if row and row.status != "finished":
            setup = self._setups.get(row.code)
            seats = (setup.players or setup.seats) if setup else self.seats(table.people)
            people = (seat.person if seat.name else seat.saved_for for seat in seats)
            yield TableGame([*filter(None, people)], row=row)
        keys: list[str | int] = [*table.codes, *table.typed]
        for result in sorted(filter(None, map(self.results.get, keys)), key=lambda result: -result.id):
            yield TableGame([player.person for player in result.players if player.person], result=result)

    def _admit_players(self) -> None:
        """Whoever turns up in one of its games has arrived."""
        for table in self.plan.tables:
            known = set(map(self.who, [*table.people, *table.seen]))
            for key in (key for game in self._games(table) for key in game.people):
                if self.who(key) not in known:
                    self.plan.guests |= dict.fromkeys(self._keys_of(key) or [key], True)
                if key not in table.seen:
                    table.seen.append(key)

    @cached_property
    def rounds(self) -> list[EventRound]:
        def game_at(table: DrawnTable) -> TableGame | None:
            return next((one for one in self._games(table) if not (one.result and one.result.deleted)), None)

        plan = self.plan
        return [
            seat_round(
                number,
                one,
                self.usual[one.game].rules,
                [*map(game_at, one.tables)],
                plan.guests,
                self.who,
                is_latest=number == len(plan.rounds),
            )
            for number, one in enumerate(plan.rounds, 1)
        ]

    def round(self, draw: str) -> EventRound:
        for one in self.rounds:
            if one.drawn.draw == draw:
                return one
        raise Stale("That round has been drawn again, or removed. Look for your new table.")

    def _name_fixes(self) -> Iterator[tuple[int, int]]:
        """Each person whose name was fixed on one of its scorepads, and who they really are."""
        for setup in self._setups.values():
            for seat, name in setup.fixed_names.items():
                was, fixed = setup.seats[seat].person, setup.later_name(name)
                if was and fixed and fixed.person:
                    yield self.people[was].id, self.people[fixed.person].id

    @cached_property
    def _really(self) -> dict[int, int]:
        """A fixed name holds for the whole event, unless it is another guest's: then that guest sat in."""
        really = {guest: guest for guest in (self.people[key].id for key in self.plan.guests)}
        for was, fixed in self._name_fixes():
            old = really.get(was, was)
            if fixed not in really or really[fixed] == old:
                really = {key: fixed if now == old else now for key, now in really.items()} | {fixed: fixed}
        return really

    def who(self, key: int) -> Person:
        merged = self.people[key].id
        return self.people[self._really.get(merged, merged)]

    def names(self, keys: Iterable[int]) -> list[str]:
        return [self.who(key).name for key in keys]

    def seats(self, people: Iterable[int]) -> list[Seat]:
        # A guest keeps their own id through a merge, so that separating gives them their games.
        keys = [key if self.who(key) == self.people[key] else self.who(key).id for key in people]
        return [Seat(name=self.people.unmerged[key].name, person=key) for key in keys]

    @property
    def here(self) -> list[int]:
        """Each once, though two guests have been merged."""
        return list({self.who(key): key for key, is_here in self.plan.guests.items() if is_here}.values())

    @property
    def guests(self) -> dict[str, bool]:
        """By name, whether they are here now."""
        return dict.fromkeys(self.names(self.plan.guests), False) | dict.fromkeys(self.names(self.here), True)

    def _keys_of(self, person: int) -> list[int]:
        return [key for key in self.plan.guests if self.who(key) == self.who(person)]

    def guests_called(self, name: str) -> list[int]:
        person = self.people.find(name)
        return self._keys_of(person.id) if person else []

    def arrive(self, connection: Connection, names: Iterable[str]) -> None:
        keys = [
            key
            for name in names
            for key in self.guests_called(name) or [find_or_add_person(connection, name)]
        ]
        self.plan.arrive(keys)

    def leave(self, keys: Iterable[int]) -> None:
        """Someone who is in no round is simply taken off the list, which mends a mistyped name."""
        in_rounds = {key for one in self.plan.rounds for key in one.sitting_out}
        in_rounds |= {key for one in self.rounds for table in one.tables for key in table.people}
        in_rounds |= {key for table in self.plan.tables for key in table.people}
        for key in [key for person in keys for key in self._keys_of(person)]:
            if self.who(key) in map(self.who, in_rounds):
                self.plan.guests[key] = False
            else:
                self.plan.guests.pop(key, None)

    @property
    def is_going_on(self) -> bool:
        return not (self.row.ended or self.row.deleted)

    @property
    def can_redraw(self) -> bool:
        return bool(self.rounds) and not self.rounds[-1].has_begun

    @property
    def still_playing(self) -> int:
        return sum(len(one.in_play) for one in self.rounds)

    def standings(self) -> list[Standing]:
        return standings(self.rounds, self.who)

    def champions(self) -> list[str]:
        return [own.person.name for own in self.standings() if own.place == 1]

    def check_going_on(self) -> None:
        if not self.is_going_on:
            raise Refused(f"{self.row.name} is over. To go on with it, tap Reopen on its page.")


@contextmanager
def changing(connection: Connection, key: int) -> Iterator[FamilyEvent]:
    """Stores its plan afterward."""
    event = FamilyEvent.read(connection, key)
    event.check_going_on()
    yield event
    update_event(connection, key, plan=event.plan.model_dump_json())


def draw(
    database: Database, key: int, game: Game, sizes: str, seen: str, again: bool | None, random: Random
) -> None:
    """Draw the next round or, with `again`, the latest afresh. If `seen` is stale, someone already has."""
    with database.reading() as connection:
        event, rules = FamilyEvent.read(connection, key), rule_sets_for(connection, game)[0].rules
    if event.plan.latest_draw != seen:
        return
    if again is None and event.can_redraw:
        raise Refused(f"Choose what happens to round {len(event.rounds)}.")
    here, before = event.here, [one.as_played() for one in event.rounds[: -1 if again else None]]
    layout = next((one for one in layouts(rules, len(here)) if sizes in (one.key, "")), None)
    if layout is None:
        raise Refused(f"Those tables do not fit the {len(here)} who are here now. Choose again.")
    if len(before) >= MOST_ROUNDS:
        raise Refused(f"An event holds {MOST_ROUNDS} rounds at most.")
    # The search is too slow to hold up every table's writes for.
    drawn = draw_round(rules, layout, here, before, random)
    with database.writing() as connection, changing(connection, key) as event:
        if event.plan.latest_draw != seen:
            return
        if event.here != here:
            raise Refused("Someone has just arrived or left. Choose the tables again.")
        if again and not event.can_redraw:
            raise Refused("A table of that round has begun, so its draw stands.")
        for one in event.rounds[-1:]:
            one.settle([])
        event.plan.rounds[len(before) :] = [drawn]
