"""An event, run through its forms."""

import html
import re
import unicodedata
from fractions import Fraction
from uuid import uuid4

from gamenight.events.event import FamilyEvent
from tests.support.api_clients import Pad

FOURTEEN = ["Ann", "Ben", "Cal", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max", "Ned"]


def hidden(response, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', response.text)[1])


def _points(text):
    """As a reader takes 62.5, 66⅔ or 14 2/7."""
    text = unicodedata.normalize("NFKC", re.sub("([⅓⅔¼¾⅙⅚])", r" \1", text))
    return sum(map(Fraction, text.replace("⁄", "/").replace(",", "").split()))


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

    def draw(self, game="farkle", sizes="", again=False):
        answer = self.post("draw", game=game, sizes=sizes, seen=self.event.plan.latest_draw, again=again)
        assert answer.status_code == 200, answer.text
        return self.event.plan.rounds[-1]

    def names_at(self, table):
        """Who was drawn at that table of the latest round."""
        event = self.event
        return event.names(event.rounds[-1].table(table).people)

    def points(self):
        return {own.person.name: own.points for own in self.event.standings()}

    def open(self, table, kind="pad"):
        """The code of that table in the latest round."""
        answer = self.post("open", draw=self.event.plan.latest_draw, table=table, kind=kind)
        return answer.url.path.removeprefix("/t/")

    def pad(self, table):
        return self.pad_at(self.open(table))

    def pad_at(self, code):
        pad = Pad.__new__(Pad)
        pad.client, pad.code = self.client, code
        return pad

    def play(self, table, *turns):
        """A game of Farkle that ends after these turns."""
        pad = self.pad(table)
        pad.turns(*turns, doubts="accept")
        assert pad.write("end", {}).is_success
        return pad

    def shown_points(self):
        """From the page: by name, the total and the points by round."""
        row = r'<th scope="row">.*?<bdi.*?>(.*?)</bdi>.*?<b>(.*?)</b>.*?by-round(.*?)</tr>'
        return {
            name: (
                _points(total),
                {int(at): _points(got) for at, got in re.findall(r"(\d+): <b>(.*?)<", rounds)},
            )
            for name, total, rounds in re.findall(row, self.get().text, re.S)
        }

    def sitting_out(self):
        event = self.event
        return event.names(event.rounds[-1].sitting_out)

    def change(self, action, at=-1, **fields):
        """A form of a round's page, with people given by name."""
        event = self.event
        one, keys = event.rounds[at], {event.who(key).name: key for key in event.plan.guests}
        fields |= {field: keys[fields[field]] for field in ("person", "other") if field in fields}
        return self.post(f"rounds/{one.drawn.draw}/{action}", **{"version": one.version} | fields)

    def paper(self, table, *scores, at=-1, **fields):
        """Enter just that table's result, with the names that its form offers."""
        event = self.event
        drawn = event.rounds[at].drawn
        form = self.client.get(
            f"/score/{drawn.game}/result", params={"event": event.row.id, "draw": drawn.draw, "table": table}
        )
        names = re.findall('<input name="name" value="([^"]+)"', form.text)
        typed = {"form": uuid4().hex, "date": hidden(form, "date"), "name": names, "score": scores}
        address = html.unescape(re.search('action="(/score/[^"]*)"', form.text)[1])
        return self.client.post(address, data=typed | fields, follow_redirects=True)
