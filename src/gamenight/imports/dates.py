"""Dates as people and spreadsheets write them. A ValueError's text finishes a sentence about the date."""

import re
import warnings
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Literal

from gamenight.history.results import FIRST_YEAR

DateOrder = Literal["day", "month"]  # which comes first in 03/04/2024

_LONGEST = 60
_TIME = re.compile(
    r"(?:T|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?"
    r"(?:Z|UTC|GMT)?(?:[+-]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_SEPARATOR = r" ?[-/. ] ?"
_YEAR_FIRST = re.compile(rf"(\d{{4}}){_SEPARATOR}(\d\d?){_SEPARATOR}(\d\d?)\.?|(\d{{4}})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(
    rf"(?:[a-z]{{3,9}}\.?,? )?(\d\d?){_SEPARATOR}(\d\d?){_SEPARATOR}(\d{{4}}|\d\d)\.?", re.IGNORECASE
)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# A cell that has lost its date format shows the days since this one.
_SERIAL, _SERIAL_ZERO = re.compile(r"([2-6]\d{4})(\.\d+)?"), datetime(1899, 12, 30)
_UNREADABLE = "is not a whole date. Write it like 2024-03-25 or March 25, 2024"


def check_past(day: date, today: date, exported: bool) -> date:
    """Gamenight's own exports may have future dates, since its clock may have been wrong, or be wrong now."""
    # Tomorrow is allowed, for a file from another time zone.
    if day > today + timedelta(days=1) and not exported:
        raise ValueError("is in the future")
    if day.year < FIRST_YEAR:
        raise ValueError(f"is before {FIRST_YEAR}")
    return day


class DateReader:
    """Reads a file's dates, each distinct day only once."""

    def __init__(self, today: date) -> None:
        self._today = today
        self._days: dict[str, dict[DateOrder, date]] = {}

    def read(self, text: str) -> dict[DateOrder, datetime]:
        """What the text means by each order in which it is a date. Most mean the same by both."""
        if len(text) > _LONGEST:
            raise ValueError(_UNREADABLE)
        day, clock = _split_time(" ".join(text.split()))
        if day not in self._days:
            self._days[day] = self._read_day(day)
        return {order: datetime.combine(one, clock) for order, one in self._days[day].items()}

    def _read_day(self, text: str) -> dict[DateOrder, date]:
        match = _YEAR_LAST.fullmatch(text)
        if match and (text[0].isdigit() or text.lower().startswith(_WEEKDAYS)):
            first, second, year = map(int, match.groups())
            if len(match[3]) == 2:
                year = self._latest_year_ending(year)
            return _valid_dates({"day": (year, second, first), "month": (year, first, second)})
        if match := _YEAR_FIRST.fullmatch(text):
            year, month, day = map(int, filter(None, match.groups()))
        else:
            year, month, day = self._in_words(text)
        return _valid_dates({"day": (year, month, day), "month": (year, month, day)})

    def _latest_year_ending(self, digits: int) -> int:
        """Up to next year, so that a mistyped year is refused as future and not read as a century ago."""
        latest = self._today.year + 1
        return latest - (latest - digits) % 100

    def _in_words(self, text: str) -> tuple[int, int, int]:
        from dateutil.parser import parse

        if not any(map(str.isalpha, text)):
            raise ValueError(_UNREADABLE)
        try:
            with warnings.catch_warnings(action="ignore"):
                # dateutil takes whatever is missing from the default, so two defaults reveal a missing part.
                one, other = (
                    parse(text, default=datetime(*default), ignoretz=True)
                    for default in ((2000, 1, 1), (2004, 3, 15))
                )
        except (ValueError, ArithmeticError):
            raise ValueError(_UNREADABLE) from None
        if one != other:
            raise ValueError(_UNREADABLE)
        year = one.year if f"{one.year:04}" in text else self._latest_year_ending(one.year % 100)
        return year, one.month, one.day


def _split_time(text: str) -> tuple[str, time]:
    if serial := _SERIAL.fullmatch(text):
        moment = _SERIAL_ZERO + timedelta(seconds=round(float(serial[0]) * 86_400))
        return moment.date().isoformat(), moment.time()
    match = _TIME.search(text)
    if match is None:
        return text, time()
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if match[4] and hour <= 12:
        hour = hour % 12 + 12 * (match[4].lower() == "p")
    try:
        return text[: match.start()].strip(), time(hour, minute, second)
    except ValueError:
        raise ValueError("has a time that is not on the clock") from None


def _valid_dates(candidates: dict[DateOrder, tuple[int, int, int]]) -> dict[DateOrder, date]:
    found = {}
    for order, parts in candidates.items():
        with suppress(ValueError):
            found[order] = date(*parts)
    if not found:
        raise ValueError("is not on the calendar")
    return found
