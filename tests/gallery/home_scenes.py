"""The home page."""

from sqlalchemy import update

from gamenight import clock
from gamenight.play.setup import Seat, Setup, key_of
from gamenight.play.stored import update_table
from gamenight.storage.schema import family_events, results, tables
from tests.gallery.scene import LONG_NAMES, NAMES, Scene
from tests.gallery.studio import VIEWER
from tests.gallery.table_scenes import store_table, stored_game
from tests.support.api_clients import Pad

MINUTE, HOUR, DAY = 60, 3_600, 86_400


def empty(studio):
    """Scenes share a server, so the others' tables are taken off the list."""
    with studio.services.database.writing() as connection:
        connection.execute(update(tables).values(status="abandoned"))
        connection.execute(update(family_events).values(deleted=True))
        connection.execute(update(results).values(deleted=True))
    return "/"


def late_in(studio, game, players, names, age, after_turn=0):
    """The viewer sits this many seats after the one on turn."""
    rules, log = stored_game(game, players)
    log = log[: len(log) * 9 // 10]
    own = (log[-1][1].turn + after_turn) % players
    seats = [Seat(name=names[at], key=key_of(VIEWER if at == own else names[at])) for at in range(players)]
    code = store_table(studio, rules, "playing", Setup(seats=seats), [entry for entry, _ in log])
    with studio.services.database.writing() as connection:
        update_table(connection, code, updated_utc=clock.timestamp() - age)


def habit(studio, names=("Mom", "Dad", "Emma")):
    empty(studio)
    for winner in (1, 1, 1, 2, 2, 0):
        pad = Pad(studio.client, "farkle", names, target=1_000)
        pad.turns(*(1_000 if seat == winner else 0 for seat in range(len(names))))
        if not pad.state["finished"]:
            pad.write("end", {})
    return "/"


def between_games(studio):
    habit(studio, LONG_NAMES)
    return "/tv/month"


def usual(studio):
    habit(studio)
    late_in(studio, "hand-and-foot", 4, NAMES, 5 * MINUTE)
    Pad(studio.client, "farkle", 3).turns(550, 0, 1_200, 300)
    seats = [Seat(name="Katie", key=key_of("Katie")), Seat(name="Robo", bot="expert"), Seat()]
    store_table(studio, stored_game("bid", 8)[0], "lobby", Setup(seats=seats))
    return "/"


def crowded(studio):
    usual(studio)
    late_in(studio, "farkle", 8, LONG_NAMES, 3 * HOUR)
    late_in(studio, "hand-and-foot", 6, LONG_NAMES, 12 * DAY)
    late_in(studio, "bid", 8, NAMES, 2 * DAY, after_turn=1)
    Pad(studio.client, "bid", 5).post("aside", aside=True)
    return "/"


def new_lobby(studio):
    seats = [Seat(name="Grandma Anne", key=key_of(VIEWER)), Seat(name="Robo", bot="expert"), Seat(), Seat()]
    return store_table(studio, stored_game("hand-and-foot", 4)[0], "lobby", Setup(seats=seats))


HOME_SCENES = [
    Scene("home, empty", empty, in_play=False),
    Scene("home, the usual", habit, in_play=False),
    Scene("home, the usual with long names", lambda studio: habit(studio, LONG_NAMES), in_play=False),
    Scene("home, three games", usual, in_play=False),
    Scene("home, crowded", crowded, in_play=False),
    Scene("door, wrong code", lambda studio: "/join?code=BCDA", in_play=False),
    Scene("home, TV between games", between_games, in_play=False),
    Scene("home, a game's page", lambda studio: "/play/hand-and-foot", in_play=False, on_tv=False),
    Scene("door, invite", lambda studio: "/invite", in_play=False, on_tv=False),
    Scene("door, TV directions", lambda studio: "/tv/directions?back=/t/2357", in_play=False, on_tv=False),
    Scene("door, display", lambda studio: "/display", in_play=False, on_tv=False),
    Scene("door, refusal", lambda studio: "/t/NOPE", in_play=False, on_tv=False),
    Scene("lobby, just opened", new_lobby),
]
