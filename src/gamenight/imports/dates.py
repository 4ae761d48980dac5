"""Dates as people and spreadsheets write them. A ValueError's text finishes a sentence about the date."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from dateutil.parser import parse, parserinfo

from gamenight.history.results import FIRST_YEAR

ORDERS = ("month", "day", "year")  # which comes first in 03/04/05
_LONGEST = 60
# A cell that has lost its date format shows the days since this one.
_SERIAL_ZERO, _SERIALS = datetime(1899, 12, 30), range(20_000, 70_000)


class Dated(NamedTuple):
    text: str
    read: dict[str, datetime]  # in each order that it can be read in. Most dates mean the same in all.


class _Words(parserinfo):
    JUMP = [*parserinfo.JUMP, "tues", "weds", "thur", "thurs"]  # noqa: RUF012


_WORDS = _Words()


def check_past(day: date, today: date, exported: bool) -> None:
    """Gamenight's own exports may have future dates, since its clock may have been wrong, or be wrong now."""
    # Tomorrow is allowed, for a file from another time zone.
    if day > today + timedelta(days=1) and not exported:
        raise ValueError("is in the future")
    if day.year < FIRST_YEAR:
        raise ValueError(f"is before {FIRST_YEAR}")


def read_date(text: str, today: date) -> Dated:
    """In the host's time zone."""
    try:
        read = _readings(text[: _LONGEST + 1], today)
        zoned = {order: when.astimezone().replace(tzinfo=None) for order, when in read.items() if when.tzinfo}
    except (ValueError, ArithmeticError, OSError):
        raise ValueError("is not a whole date. Write it like 2024-03-25 or March 25, 2024") from None
    return Dated(text, read | zoned)


def _parse(text: str, order: str, default: datetime = datetime(2000, 1, 1)) -> datetime:
    # dateutil reads GMT-5 with the opposite sign to browsers and spreadsheets.
    text = re.sub(r"(GMT|UTC)(?=[-+])", " ", text)
    day, year = order == "day", order == "year"
    return parse(
        text, _WORDS, default=default, dayfirst=day, yearfirst=year, tzinfos=lambda _, offset: offset
    )


def _readings(text: str, today: date) -> dict[str, datetime]:
    if (serial := text.replace(",", ".")).replace(".", "", 1).isdecimal() and int(float(serial)) in _SERIALS:
        return dict.fromkeys(ORDERS, _SERIAL_ZERO + timedelta(seconds=round(float(serial) * 86_400)))
    with suppress(ValueError):
        return dict.fromkeys(ORDERS, datetime.fromisoformat(text))
    usual = _parse(text, "month")
    # dateutil takes whatever is missing from the default, so a second default reveals a missing part.
    if len(text) > _LONGEST or text.isdecimal() or _parse(text, "month", datetime(2004, 3, 15)) != usual:
        raise ValueError
    numbers = re.findall(r"\d+", re.sub(r"\d+(:\d+)+", " ", text))
    names_month = any(map(_WORDS.month, re.findall(r"[A-Za-z]+", text)))
    if any(len(number) == 4 for number in numbers[: 2 if names_month else 1]):
        return dict.fromkeys(ORDERS, usual)
    # dateutil turns to another order when a date does not fit the one that it was given.
    pairs, day_first, found = set(pairwise(map(int, numbers))), _parse(text, "day"), {}
    if names_month or (usual.month, usual.day) in pairs:
        found["month"] = usual
    if names_month or (day_first.day, day_first.month) in pairs:
        found["day"] = day_first
    year_first = _parse(text, "year")
    written = year_first.strftime("%y %d" if names_month else "%y %m %d").split()
    if numbers[: len(written)] == written and year_first.date() <= today:
        found["year"] = year_first
    return found or dict.fromkeys(ORDERS, usual)
