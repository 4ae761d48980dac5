"""Files of past results for tests, and short ways to say what they held."""

import re
from datetime import date
from html.parser import HTMLParser

from gamenight.engine.errors import Refused
from gamenight.imports.reading import Reading
from gamenight.imports.results_file import ResultsFile
from tests.support.past_games import CASES, upload

TODAY = date(2025, 12, 1)


def case(name):
    return (CASES / "imports" / name).read_bytes()


def rows(*lines, game="Bid", more=""):
    """A row for each player, all on one date. An empty line is a blank row."""
    body = "".join(f"2024-03-25,{game},{line}\n" if line else ",,,\n" for line in lines)
    return f"date,game,player,score{more}\n{body}"


def _read(content, answers):
    data, reading = content.encode() if isinstance(content, str) else content, Reading(TODAY, answers)
    try:
        return ResultsFile(data, reading).games(), reading
    except Refused:
        # As on the page, questions come before the faults that their answers may mend.
        if not reading.open_questions():
            raise
        return [], reading


def asked(content, **answers):
    """The open questions, by field."""
    return {question.field: question for question in _read(content, answers)[1].open_questions()}


def read(content, **answers):
    games, reading = _read(content, answers)
    assert not reading.open_questions()
    return [game.result for game in games]


def notes(content, **answers):
    return _read(content, answers)[1].notes()


def doubts(content, **answers):
    return [doubt for game in _read(content, answers)[0] for doubt in game.doubts]


def scores(results):
    return [{one.name: one.score for one in result.placings} for result in results]


def outcomes(games):
    """Of results that were read or stored, each like "Ann+Cy 9 won, Ben+Di 4"."""

    def outcome(seats):
        sides = {}
        for seat in seats:
            sides.setdefault(seat.side, []).append(seat)
        return ", ".join(
            f"{'+'.join(one.name for one in side)} {side[0].score}{' won' * side[0].won}"
            for side in sides.values()
        )

    return [outcome(getattr(game, "placings", None) or game.players) for game in games]


class _Form(HTMLParser):
    """The last form of a page, with its fields as a browser would send them."""

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form":
            self.action, self.fields = has["action"], {}
        elif tag == "input" and (has.get("type") != "radio" or "checked" in has):
            self.fields.setdefault(has["name"], []).append(has.get("value", ""))
        elif tag == "select":
            self.select = self.fields.setdefault(has["name"], [])
            self.select.append(None)
        elif tag == "option" and (self.select[-1] is None or "selected" in has):
            self.select[-1] = has["value"]


def submit(client, page, /, **changes):
    form = _Form()
    form.feed(page.text)
    return client.post(form.action, data=form.fields | changes)


def accept(client, content, **changes):
    """Through the preview, as it suggests."""
    return submit(client, upload(client, content), confirm=True, **changes)


def fix(client, past, **changes):
    link = re.search(r'href="([^"]+)">Fix this result', client.get(f"/history/game/{past.id}").text)[1]
    return submit(client, client.get(link), **changes)


def undo(client, key):
    return submit(client, client.get(f"/history/imports/{key}"))
