"""Arranging the seats before a game, in a draft of the table's setup, and remembering them after."""

from collections.abc import Sequence

from sqlalchemy import Connection

from gamenight.engine.bots import Level
from gamenight.engine.game import Game, Rules
from gamenight.engine.names import check_names, spelling_of
from gamenight.people.people import People
from gamenight.play.setup import Seat, Setup, names_of
from gamenight.storage.settings import Setting

BOT_NAMES = ("Robo", "Sprocket", "Dot", "Gizmo", "Pixel", "Widget", "Bolt", "Chip", "Cog")
_LAST_SEATS = Setting("last seats", list[Level | None])  # for each game and browser


def empty_seats(rules: Rules) -> list[Seat]:
    """The game's usual table, or the nearest to it that can play by these rules."""
    sizes = [size for size in rules.options.table_sizes if rules.seats(size)]
    players = min(sizes, key=lambda size: abs(size - rules.game.usual_players))
    return [Seat() for _ in range(players)]


def seat_as_last_time(setup: Setup, rules: Rules, levels: Sequence[Level | None]) -> None:
    """Lay an empty table out with the last game's seats and bots, if these rules allow that many."""
    if not rules.seats(len(levels)):
        return
    setup.seats = [Seat() for _ in levels]
    for index, level in enumerate(levels):
        if level:
            seat_bot(setup, index, level)
            setup.seats[index].remembered = True


def sit_down(setup: Setup, rules: Rules, people: People, name: str, key: str) -> None:
    """Take one's own saved seat, or an empty one, or a remembered bot's, or a new one, or any bot's."""
    seated, own = [seat for seat in setup.seats if seat.key], people.current_name(name)
    # A double tap asks twice for the same seat.
    if own in names_of([seat for seat in seated if seat.key == key], people):
        return
    check_names([*names_of(seated, people), own])

    def saved_for_someone_else(index: int) -> tuple[bool, bool]:
        person = setup.seats[index].saved_for
        return person is None or people[person].name != own, person is not None

    free = sorted(
        (index for index, seat in enumerate(setup.seats) if not seat.name), key=saved_for_someone_else
    )
    free += [index for index, seat in enumerate(setup.seats) if seat.remembered]
    bots = [index for index, seat in enumerate(setup.seats) if seat.bot]
    if not free and (rules.seats(len(setup.seats) + 1) or not bots):
        add_seat(setup, rules)
        free = [len(setup.seats) - 1]
    index = (free or bots)[0]
    setup.seats[index] = Seat(name=name, key=key, saved_for=setup.seats[index].saved_for)
    for seat in setup.seats:
        if seat.bot and spelling_of(seat.name) == spelling_of(own):
            seat.name = _unused_bot_name(setup)


def add_seat(setup: Setup, rules: Rules) -> None:
    rules.options.check_table(len(setup.seats) + 1)
    setup.seats.append(Seat())


def remove_seat(setup: Setup, rules: Rules, seat: int) -> None:
    """Empty a seat, or take away one that is empty."""
    if setup.seats[seat].name:
        unseat(setup, seat, None)
    else:
        rules.options.check_table(len(setup.seats) - 1)
        del setup.seats[seat]


def choose_teams(setup: Setup, rules: Rules, teams: int) -> None:
    rules.with_teams(teams).options.check_table(len(setup.seats))
    setup.teams = teams


def _unused_bot_name(setup: Setup) -> str:
    taken = {spelling_of(name) for name in setup.names}
    return next(name for name in BOT_NAMES if spelling_of(name) not in taken)


def seat_bot(setup: Setup, seat: int, level: Level) -> None:
    old = setup.seats[seat]
    name = old.name if old.bot else _unused_bot_name(setup)
    setup.seats[seat] = Seat(name=name, bot=level, saved_for=old.saved_for)


def unseat(setup: Setup, seat: int, bot: Level | None) -> None:
    setup.seats[seat] = Seat(saved_for=setup.seats[seat].saved_for)
    if bot:
        seat_bot(setup, seat, bot)


def swap(setup: Setup, one: int, other: int) -> None:
    setup.seats[one], setup.seats[other] = setup.seats[other], setup.seats[one]


def fill_with_bots(setup: Setup, level: Level) -> None:
    for index, seat in enumerate(setup.seats):
        if not seat.name:
            seat_bot(setup, index, level)


def remember_seats(connection: Connection, game: Game, setup: Setup) -> None:
    """Each browser's list begins at its own seat, so that its partners and neighbors stay where they were."""
    levels = [seat.bot for seat in setup.seats]
    for key in {seat.key for seat in setup.seats if seat.key}:
        own = setup.held_by(key)[0]
        _LAST_SEATS.write(connection, levels[own:] + levels[:own], f"{game.key} {key}")


def last_seats(connection: Connection, game: Game, key: str) -> list[Level | None]:
    """Each seat's bot, or None where a person sat."""
    return _LAST_SEATS.read(connection, f"{game.key} {key}") or []
