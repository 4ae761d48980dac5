"""The time of day. Spans are measured in UTC, and the dates that people read are local."""

from datetime import date, datetime, timedelta
from time import time

EVENING_ENDS = 4  # o'clock


def timestamp() -> float:
    """Seconds since 1970 in UTC, which daylight saving time and time zones do not move."""
    return time()


def local_now() -> datetime:
    return datetime.fromtimestamp(timestamp())


def as_played(ended: datetime) -> datetime:
    """When a game that ended then counts as played: before 4 a.m., last in the evening before.

    All of those fall in that day's last second, in the order that they ended.
    """
    midnight = ended.replace(hour=0, minute=0, second=0, microsecond=0)
    if ended.hour >= EVENING_ENDS:
        return min(ended, midnight + timedelta(days=1, seconds=-1))
    return midnight + timedelta(seconds=-1, microseconds=1 + (ended - midnight) // timedelta(milliseconds=20))


def played_now() -> datetime:
    return as_played(local_now())


def today() -> date:
    """The day that a game ending now would count for."""
    return played_now().date()


def age(then: float) -> timedelta:
    """A time in the future was taken before the clock was set back. It counts as old, not as new forever."""
    return timedelta(seconds=abs(timestamp() - then))
