"""An event's page, and its shared screen."""

from tests.gallery.scene import LONG_NAMES, NAMES, Scene
from tests.support.events import FOURTEEN, Reunion

GUESTS = (*NAMES, *LONG_NAMES[:4], "Ida", "Lou")


def reunion(studio, guests=GUESTS):
    """After one round of Farkle."""
    event = Reunion(studio.client, studio.services.database, guests, "Montgomery family reunion")
    for number, table in enumerate(event.draw().tables, 1):
        event.play(number, *(1_000 + 450 * seat for seat in range(len(table.people))))
    return event


def in_play(studio):
    event = reunion(studio)
    event.draw(sizes="4-4-4")
    event.play(1, 10_250, 1_000)
    event.pad(2).turns(1_500, 0, 1_200, 2_050, 300)
    return event.path


def partners(studio):
    event = reunion(studio, (*GUESTS, *FOURTEEN[2:8], *(f"Cousin {name}" for name in FOURTEEN[:10])))
    event.draw("hand-and-foot")
    event.open(1, "online")
    event.open(2)
    return event.path


def over(studio):
    event = reunion(studio)
    event.post("status", status="ended")
    return event.path


EVENT_SCENES = [
    Scene("event of 14, in play", in_play, in_play=False),
    Scene("event of 30, partners", partners, in_play=False),
    Scene("event, champions", over, in_play=False),
]
