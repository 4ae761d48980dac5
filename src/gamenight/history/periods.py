"""Spans of days that standings, records and history can be shown for."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from gamenight.engine.errors import Refused
from gamenight.engine.words import day, quoted

NAMED_PERIODS = {"week": "This week", "month": "This month", "year": "This year", "all": "All time"}
_YEAR_OR_MONTH = re.compile(r"([0-9]{4})(?:-([0-9]{1,2}))?")


@dataclass(frozen=True)
class Period:
    first: date = date.min
    last: date = date.max  # included

    @classmethod
    def week_of(cls, one: date) -> "Period":
        """From Monday, so that a weekend stays whole."""
        monday = one - timedelta(days=one.weekday())
        return cls(monday, monday + timedelta(days=6))

    @classmethod
    def month_of(cls, one: date) -> "Period":
        return cls(one.replace(day=1), one.replace(day=monthrange(one.year, one.month)[1]))

    @classmethod
    def year_of(cls, one: date) -> "Period":
        return cls(date(one.year, 1, 1), date(one.year, 12, 31))

    def __contains__(self, one: date) -> bool:
        return self.first <= one <= self.last

    @property
    def is_all_time(self) -> bool:
        return self == Period()

    @property
    def is_month(self) -> bool:
        return self == Period.month_of(self.first)

    @property
    def is_year(self) -> bool:
        return self == Period.year_of(self.first)

    @property
    def title(self) -> str:
        if self.is_all_time:
            return NAMED_PERIODS["all"]
        if self.is_year or self.is_month:
            return f"{self.first:%B} " * self.is_month + str(self.first.year)
        if self.first == date.min:
            return f"Up to {day(self.last)}"
        if self.last == date.max:
            return f"Since {day(self.first)}"
        return day(self.first) if self.first == self.last else f"{day(self.first)} to {day(self.last)}"

    @property
    def query(self) -> dict[str, str]:
        """The fields of an address that `read_period` reads back as this."""
        if self.is_all_time:
            return {"period": "all"}
        if self.is_year or self.is_month:
            return {"period": self.first.isoformat()[: 4 if self.is_year else 7]}
        ends = {"from": (self.first, date.min), "to": (self.last, date.max)}
        return {field: end.isoformat() for field, (end, open_end) in ends.items() if end != open_end}

    def months(self) -> list["Period"]:
        """Of its first year."""
        return [Period.month_of(date(self.first.year, month, 1)) for month in range(1, 13)]


ALL_TIME = Period()


def named_periods(today: date) -> dict[str, Period]:
    periods = Period.week_of(today), Period.month_of(today), Period.year_of(today), Period()
    return dict(zip(NAMED_PERIODS, periods, strict=True))


def read_period(name: str, first: str, last: str, today: date) -> Period:
    """Either date may be left open, and they may come in the wrong order. Dates outrank a name."""
    if first or last:
        return Period(*sorted((_date(first) if first else date.min, _date(last) if last else date.max)))
    if period := named_periods(today).get(name.strip().lower()):
        return period
    if match := _YEAR_OR_MONTH.fullmatch(name):
        with suppress(ValueError):
            start = date(int(match[1]), int(match[2] or 1), 1)
            return Period.month_of(start) if match[2] else Period.year_of(start)
    raise Refused(f"{quoted(name)} is not a period. Choose week, month, year, all, or one like 2025-03.")


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise Refused(f"{quoted(text)} is not a date. Write it like 2025-03-31.") from None
