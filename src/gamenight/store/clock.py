"""The time of day. Spans are measured in UTC, and the dates that people read are local."""

from datetime import datetime, timedelta
from time import time


def timestamp() -> float:
    """Seconds since 1970 in UTC, which daylight saving time and time zones do not move."""
    return time()


def local_now() -> datetime:
    return datetime.fromtimestamp(timestamp())


def age(then: float) -> timedelta:
    """A time in the future was taken before the clock was set back. It counts as old, not as new forever."""
    return timedelta(seconds=abs(timestamp() - then))
