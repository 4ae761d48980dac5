"""The period that a history page is asked for."""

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

    @property
    def name(self) -> str | None:
        """Such as `month`, if it is one that the page has a button for."""
        return next((name for name, one in named_periods(self.today).items() if one == self.period), None)

    @property
    def fields(self) -> dict[str, str]:
        """By name if it has one, so that a bookmark of this month is always this month."""
        return {"period": self.name} if self.name and not self.period.is_all_time else self.period.query

    def link(self, **more: object) -> str:
        query = urlencode({**more, **self.fields})
        return f"?{query}" if query else ""

    def buttons(self, **more: object) -> list[tuple[str, str, bool]]:
        """Each one's label and link, and whether it is the chosen one."""
        return [
            (label, f"?{urlencode({**more, 'period': name})}", name == self.name)
            for name, label in NAMED_PERIODS.items()
        ]


def _chosen(period: str = "", first: Annotated[str, Query(alias="from")] = "", to: str = "") -> ChosenPeriod:
    today = clock.today()
    return ChosenPeriod(read_period(period, first, to, today), today)


PeriodQuery = Annotated[ChosenPeriod, Depends(_chosen)]
