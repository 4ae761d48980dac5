"""What players say to each other, and the link to their video call. Both are kept in the table's setup."""

import secrets
import unicodedata
from datetime import timedelta

from pydantic import HttpUrl, ValidationError

from gamenight import clock
from gamenight.engine.errors import Busy, Refused
from gamenight.engine.game import Game
from gamenight.engine.names import DIRECTION_OVERRIDES
from gamenight.play.messages import Reaction
from gamenight.play.setup import Line, Setup
from gamenight.play.table import Table

EVERY_GAME = ("Nice one!", "Ouch!", "Ha ha!", "Wow!", "Thanks!", "Your turn!", "Be right back", "Good game!")
LONGEST_LINE = 120
LONGEST_LINK = 500
KEPT = 60
LEAST_GAP = timedelta(seconds=1)  # this and the next are for each person
MOST_A_MINUTE = 12


def phrases(game: Game) -> tuple[str, ...]:
    return (*game.phrases, *EVERY_GAME)


def _tidy(typed: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", typed).translate(DIRECTION_OVERRIDES).split())
    kinds = {unicodedata.category(char) for char in text}
    if kinds <= {"Cf", "Zs"}:
        raise Refused("Type something to say first.")
    if len(text) > LONGEST_LINE:
        raise Refused(f"A line can be {LONGEST_LINE} characters long at most.")
    if kinds & {"Cc", "Cs"}:
        raise Refused("A line cannot hold control characters.")
    return text


def say(setup: Setup, seat: int, typed: str, after: int) -> None:
    text, person = _tidy(typed), setup.seats[seat].person
    assert person is not None
    ages = [clock.age(line.at) for line in setup.said if line.person == person]
    if any(age < LEAST_GAP for age in ages):
        raise Busy("One at a time, please.")
    if sum(age < timedelta(minutes=1) for age in ages) >= MOST_A_MINUTE:
        raise Busy(f"You can say {MOST_A_MINUTE} things a minute. Wait a moment, and send it again.")
    line = Line(id=secrets.token_hex(4), person=person, text=text, after=after, at=clock.timestamp())
    setup.said = [*setup.said[1 - KEPT :], line]


def latest_lines(table: Table, most: int = KEPT) -> list[Reaction]:
    people, seat_of = table.people, {seat.person: index for index, seat in enumerate(table.seats)}
    return [
        Reaction(
            id=line.id,
            seat=seat_of.get(line.person),
            name=people[line.person].name,
            badge=people[line.person].badge,
            text=line.text,
            after=line.after,
        )
        for line in table.setup.said[-most:]
    ]


def video_link(typed: str) -> str | None:
    """As a browser would read it, or None if nothing was typed. A link with no scheme is taken as https."""
    if not (typed := typed.strip()):
        return None
    refusal = Refused("Paste only the call’s link, which starts with https://")
    try:
        link = HttpUrl(typed if ":" in typed.partition("/")[0] else f"https://{typed}")
    except ValidationError:
        raise refusal from None
    # A name before an @ can pass for the site's.
    disguised = link.username or link.password
    if link.scheme != "https" or disguised or "." not in (link.host or "") or len(typed.split()) > 1:
        raise refusal
    if len(str(link)) > LONGEST_LINK:
        raise Refused(f"A link can be {LONGEST_LINK} characters long at most.")
    return str(link)
