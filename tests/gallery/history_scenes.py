"""The family's record, after some weeks of lunches."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from gamenight import clock
from gamenight.engine.registry import titled
from gamenight.history.history import history_in
from tests.gallery.scene import NAMES, Scene
from tests.support.past_games import person, result, store


def lunches():
    random, today = Random(3), clock.played_now()
    for day in range(36):
        game = random.choice(["farkle", "farkle", "bid", "hand-and-foot", titled("Hearts").key])
        names = random.sample(NAMES[:5], 4)
        sides = ["&".join(names[:2]), "&".join(names[2:])] if game == "hand-and-foot" else names
        scores = {
            side: random.randrange(40, 220) * (50 if game in ("farkle", "hand-and-foot") else 1)
            for side in sides
        }
        made = result(scores, game=game, note="Six 5s on the very last roll!" * (day == 0))
        yield replace(made, played=today - timedelta(days=max(0, day - 16) * 3), rules_name="")


def at(path):
    def set_up(studio):
        database = studio.services.database
        noted = [past.id for past in history_in(database).find() if past.note] or store(database, *lunches())
        return path.format(game=noted[0], person=person(database, NAMES[0]))

    return set_up


PAGES = {
    "standings": "/history/standings",
    "games": "/history",
    "records": "/history/records",
    "champions": "/history/champions",
    "game": "/history/game/{game}",
    "share": "/history/game/{game}/share",
    "person": "/history/people/{person}",
    "titles": "/titles",
}
HISTORY_SCENES = [
    Scene(f"history, {name}", at(path), in_play=False, on_tv=False) for name, path in PAGES.items()
]
