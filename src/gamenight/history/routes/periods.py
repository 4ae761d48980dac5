"""The period that a history page is asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Query

from gamenight import clock
from gamenight.history.periods import NAMED_PERIODS, Period, named_periods, read_period


@dataclass(frozen=True)
class ChosenPeriod:
    period: Period
    today: date
    usual: str = "all"  # what the page opens on

    @property
    def name(self) -> str | None:
        """Such as `month`, if it is one that the page has a button for."""
        return next((name for name, one in named_periods(self.today).items() if one == self.period), None)

    @property
    def fields(self) -> dict[str, str]:
        """By name if it has one, so that a bookmark of this month is always this month."""
        if self.name == self.usual:
            return {}
        return {"period": self.name} if self.name else self.period.query

    def link(self, **more: object) -> str:
        query = urlencode({**more, **self.fields})
        return f"?{query}" if query else ""

    def buttons(self, **more: object) -> list[tuple[str, str, bool]]:
        """Each one's label and link, and whether it is the chosen one."""
        return [
            (label, f"?{urlencode({**more, 'period': name})}", name == self.name)
            for name, label in NAMED_PERIODS.items()
        ]


def _opening_on(usual: str) -> Callable[..., ChosenPeriod]:
    def chosen(
        period: str = "", first: Annotated[str, Query(alias="from")] = "", to: str = ""
    ) -> ChosenPeriod:
        today = clock.today()
        return ChosenPeriod(read_period(period.strip() or usual, first, to, today), today, usual)

    return chosen


PeriodQuery = Annotated[ChosenPeriod, Depends(_opening_on("all"))]
MonthQuery = Annotated[ChosenPeriod, Depends(_opening_on("month"))]
