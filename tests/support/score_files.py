"""Files of past results for tests, and short ways to say what they held."""

from datetime import date
from html.parser import HTMLParser

from gamenight.imports.choices import ImportChoices
from gamenight.imports.reading import read_file
from gamenight.imports.report import Report
from tests.support.past_games import CASES


def case(name):
    return (CASES / "imports" / name).read_bytes()


def rows(*lines, game="Bid", more=""):
    """A row for each player, all on one date. An empty line is a blank row."""
    body = "".join(f"2024-03-25,{game},{line}\n" if line else ",,,\n" for line in lines)
    return f"date,game,player,score{more}\n{body}"


def read_with_report(content, **choices):
    data, report = content.encode() if isinstance(content, str) else content, Report()
    return read_file(data, ImportChoices(**choices), date(2025, 9, 1), report), report


def read(content, **choices):
    return [game.result for game in read_with_report(content, **choices)[0]]


def notes(content, **choices):
    return read_with_report(content, **choices)[1].notes()


def doubts(content, **choices):
    return [doubt for game in read_with_report(content, **choices)[0] for doubt in game.doubts]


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
