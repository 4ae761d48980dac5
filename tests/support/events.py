"""An event, run through its forms."""

import html
import re

from gamenight.events.event import FamilyEvent
from tests.support.api_clients import Pad

FOURTEEN = ["Ann", "Ben", "Cal", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max", "Ned"]


def hidden(response, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', response.text)[1])


class Reunion:
    def __init__(self, client, database, guests=FOURTEEN, name="Reunion"):
        self.client, self.database = client, database
        fields = {
            "form": hidden(client.get("/events/new"), "form"),
            "name": name,
            "others": "\n".join(guests),
        }
        self.path = client.post("/events/new", data=fields, follow_redirects=True).url.path

    @property
    def event(self):
        with self.database.reading() as connection:
            return FamilyEvent.read(connection, int(self.path.rpartition("/")[2]))

    def get(self, tail=""):
        return self.client.get(self.path + tail)

    def post(self, tail, **fields):
        return self.client.post(f"{self.path}/{tail}", data=fields, follow_redirects=True)

    def draw(self, game="farkle", sizes="", **more):
        answer = self.post("draw", game=game, sizes=sizes, seen=self.event.plan.latest_draw, **more)
        assert answer.status_code == 200, answer.text
        return self.event.plan.rounds[-1]

    def names_at(self, table):
        """Who was drawn at that table of the latest round."""
        event = self.event
        return event.names(event.plan.rounds[-1].tables[table - 1].people)

    def points(self):
        return {own.person.name: own.points for own in self.event.standings()}

    def open(self, table, kind="pad"):
        """The code of that table in the latest round."""
        answer = self.post("open", draw=self.event.plan.latest_draw, table=table, kind=kind)
        return answer.url.path.removeprefix("/t/")

    def pad(self, table):
        pad = Pad.__new__(Pad)
        pad.client, pad.code = self.client, self.open(table)
        return pad

    def play(self, table, *turns):
        """A game of Farkle that ends after these turns."""
        pad = self.pad(table)
        pad.turns(*turns, doubts="accept")
        assert pad.write("end", {}).is_success
        return pad
