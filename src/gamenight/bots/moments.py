"""Choosing a review's moments so that one seat's many slips never crowd out another's."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from typing import TypeVar

from gamenight.engine.bots import Moment

T = TypeVar("T")
MAX_MOMENTS_A_SEAT = 5


def first_of_each_seat(items: Iterable[T], seat_of: Callable[[T], int], most: int) -> list[T]:
    kept, counts = [], Counter[int]()
    for item in items:
        counts[seat_of(item)] += 1
        if counts[seat_of(item)] <= most:
            kept.append(item)
    return kept


def costliest(moments: Iterable[Moment | None]) -> tuple[Moment, ...]:
    """All of them, the costliest first."""
    return tuple(sorted(filter(None, moments), key=lambda moment: -moment.cost))


def to_show(moments: Iterable[Moment], left_out: Container[int]) -> tuple[Moment, ...]:
    """Each seat's first few, not counting the moves with these indexes."""
    wanted = (moment for moment in moments if moment.index not in left_out)
    return tuple(first_of_each_seat(wanted, lambda moment: moment.seat, MAX_MOMENTS_A_SEAT))


def indexes(moments: Iterable[Moment | None]) -> tuple[int, ...]:
    return tuple(sorted(moment.index for moment in moments if moment))
