"""What a phone most likely wants from the home page, and how the family's month stands."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.history.history import History, history_in
from gamenight.history.past_games import PastGame
from gamenight.history.periods import Period
from gamenight.people.people import Person, people_in
from gamenight.play import stored
from gamenight.play.registry import Registry
from gamenight.play.rematch import STILL_PLAYING, next_players
from gamenight.play.setup import Setup
from gamenight.play.table_cards import Player, TableCard, players_at
from gamenight.storage.database import Database
from gamenight.workers import in_thread

GAMES_LOOKED_AT = 60  # of each kind
# Each game counts this much as the one after it, so a habit outlasts three odd games, and not four.
FADING = 0.82
LUNCH = range(11, 14)  # o'clock
LEADERS = 3


@dataclass(frozen=True)
class Usual:
    last: PastGame  # the latest of its kind, which the next one copies
    players: list[Player]
    is_habit: bool

    @property
    def at_lunch(self) -> bool:
        return self.last.played.hour in LUNCH and clock.local_now().hour in LUNCH


def _habit(
    connection: Connection, history: History, keys: Collection[str], person: int | None
) -> list[tuple[PastGame, Setup]]:
    """The games, newest first, of the one game and company that this phone has played most of late.

    A scorepad belongs to no phone. So it goes by the phone's name, or is the family's if that finds none.
    """
    games = [game for game in history.find() if game.code]
    # Taken apart, so that someone's run of games against the computer cannot push out the family's pads.
    pads, online = ([game for game in games if game.source == source] for source in ("pad", "online"))
    latest = sorted(pads[-GAMES_LOOKED_AT:] + online[-GAMES_LOOKED_AT:], key=lambda one: (one.played, one.id))
    setups = {}
    for row in stored.tables_with_codes(connection, [game.code or "" for game in latest]):
        with suppress(ValueError):
            setups[row.code] = Setup.model_validate_json(row.setup)
    played = [(game, setups[game.code]) for game in reversed(latest) if game.code in setups]
    played = [(game, setup) for game, setup in played if not setup.family_event]
    on_pads = any(game.source == "pad" and person in game.best_seats for game, _ in played)

    def is_own(game: PastGame, setup: Setup) -> bool:
        if game.source == "pad":
            return person in game.best_seats or not on_pads
        return any(map(setup.held_by, keys))

    alike = defaultdict[object, list[tuple[PastGame, Setup]]](list)
    weights = defaultdict[object, float](float)
    for since, (game, setup) in enumerate(one for one in played if is_own(*one)):
        kind = game.game, game.source, frozenset(game.best_seats)
        alike[kind].append((game, setup))
        weights[kind] += FADING**since
    return alike[max(weights, key=weights.__getitem__, default=None)]


async def usual_game(registry: Registry, keys: Collection[str], person: int | None) -> Usual | None:
    history = await in_thread(history_in, registry.database)
    games = await registry.database.read(_habit, history, keys, person)
    if not games:
        return None
    last, setup = games[0]
    seats = setup.seats
    if last.source == "pad":
        try:
            seats = next_players(await registry.scorepad(last.code or ""))
        except Refused:
            return None
    return Usual(last, players_at(seats, people_in(registry.database)), is_habit=len(games) > 1)


def game_to_lead_with(cards: list[TableCard], person: int | None) -> TableCard | None:
    """One that is being played now: the phone's own, or else one that anybody may join or write on."""

    def is_own(card: TableCard) -> bool:
        named = person is not None and any(
            one.person == person for side in card.sides for one in side.players
        )
        return card.table.mine or named

    def is_open(card: TableCard) -> bool:
        return not card.table.in_event and (card.table.row.kind == "pad" or card.table.row.status == "lobby")

    now = [card for card in cards if not card.table.is_aside and card.table.idle_for < STILL_PLAYING]
    return next(filter(is_own, now), None) or next(filter(is_open, now), None)


@dataclass(frozen=True)
class Month:
    period: Period
    leaders: list[tuple[Person, int]]  # with their wins
    is_over: bool


def month_so_far(database: Database) -> Month:
    """Until this month has a winner, the last one's result stays up."""
    history, people, now = history_in(database), people_in(database), Period.month_of(clock.today())
    for period in (now, Period.month_of(now.first - timedelta(days=1))):
        if wins := history.month_wins(period):
            # A tie for the last place shown is kept whole, within reason.
            least = wins[:LEADERS][-1][1]
            leaders = [(people[person], won) for person, won in wins[: LEADERS + 2] if won >= least]
            return Month(period, leaders, is_over=period != now)
    return Month(now, [], is_over=False)
