"""Dates as people and spreadsheets write them. A ValueError's text finishes a sentence about the date."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import groupby, pairwise

from dateutil.parser import parse, parserinfo

from gamenight.history.results import FIRST_YEAR

ORDERS = ("month", "day", "year")  # which comes first in 03/04/05
Readings = dict[str, datetime]  # what a date means in each order that it can be read in

_LONGEST = 60
# A cell that has lost its date format shows the days since this one.
_SERIAL_ZERO, _SERIALS = datetime(1899, 12, 30), range(20_000, 70_000)
_UNREADABLE = "is not a whole date. Write it like 2024-03-25 or March 25, 2024"


class _Words(parserinfo):
    JUMP = [*parserinfo.JUMP, "tues", "weds", "thur", "thurs"]  # noqa: RUF012


_WORDS = _Words()


def check_past(day: date, today: date, exported: bool) -> date:
    """Gamenight's own exports may have future dates, since its clock may have been wrong, or be wrong now."""
    # Tomorrow is allowed, for a file from another time zone.
    if day > today + timedelta(days=1) and not exported:
        raise ValueError("is in the future")
    if day.year < FIRST_YEAR:
        raise ValueError(f"is before {FIRST_YEAR}")
    return day


def read_date(text: str, today: date) -> Readings:
    """In the host's time zone. Most dates mean the same in every order."""
    try:
        readings = _readings(text[: _LONGEST + 1], today)
        return {
            order: when.astimezone().replace(tzinfo=None) if when.tzinfo else when
            for order, when in readings.items()
        }
    except (ValueError, ArithmeticError, OSError):
        raise ValueError(_UNREADABLE) from None


def _parse(
    text: str, default: datetime = datetime(2000, 1, 1), day: bool = False, year: bool = False
) -> datetime:
    # dateutil reads GMT-5 with the opposite sign to browsers and spreadsheets.
    for zone in ("GMT", "UTC"):
        text = text.replace(f"{zone}-", " -").replace(f"{zone}+", " +")
    return parse(
        text, _WORDS, default=default, dayfirst=day, yearfirst=year, tzinfos=lambda name, offset: offset
    )


def _readings(text: str, today: date) -> Readings:
    if text.replace(".", "", 1).isdecimal() and int(float(text)) in _SERIALS:
        return dict.fromkeys(ORDERS, _SERIAL_ZERO + timedelta(seconds=round(float(text) * 86_400)))
    with suppress(ValueError):
        return dict.fromkeys(ORDERS, datetime.fromisoformat(text))
    month_first = _parse(text)
    # dateutil takes whatever is missing from the default, so a second default reveals a missing part.
    if len(text) > _LONGEST or text.isdecimal() or _parse(text, datetime(2004, 3, 15)) != month_first:
        raise ValueError
    untimed = " ".join(word for word in text.split() if ":" not in word) or text
    numbers = ["".join(run) for is_digit, run in groupby(untimed, str.isdecimal) if is_digit]
    words = ["".join(run) for is_letter, run in groupby(text, str.isalpha) if is_letter]
    if len(numbers[0]) == 4 or any(map(_WORDS.month, words)):
        return dict.fromkeys(ORDERS, month_first)
    # dateutil turns to another order when a date does not fit the one that it was given.
    written, day_first, found = set(pairwise(map(int, numbers))), _parse(text, day=True), {}
    if (month_first.month, month_first.day) in written:
        found["month"] = month_first
    if (day_first.day, day_first.month) in written:
        found["day"] = day_first
    if all(len(number) == 2 for number in numbers[:3]):
        year_first = _parse(text, year=True)
        if year_first.strftime("%y %m %d").split() == numbers[:3] and year_first.date() <= today:
            found["year"] = year_first
    return found or dict.fromkeys(ORDERS, month_first)
