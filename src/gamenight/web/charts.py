"""Line charts, laid out here and drawn by templates/chart.html.

Every position is a percentage of the plot, so that one drawing fits a phone and a desk
while its text and markers keep their size.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from gamenight.engine.words import number_text

T = TypeVar("T")
Point = tuple[float, float]
Label = Callable[[float], str]

STYLES = 8  # chart.css has a color and a dash for each, and chart.html a marker
_MOST_POINTS = 600  # more would not show at any screen width
_MARKERS = 5
_TABLE_ROWS = 12


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]  # (x, y), with x rising


@dataclass(frozen=True)
class Tick:
    at: float
    label: str


@dataclass(frozen=True)
class ChartLine:
    name: str
    style: int
    path: str
    markers: list[Point]
    last: str


@dataclass(frozen=True)
class Chart:
    title: str
    x_name: str
    summary: str
    lines: list[ChartLine]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    rows: list[tuple[str, list[str]]]  # a sample of the figures, for those who cannot see the lines


def line_chart(
    title: str,
    series: Sequence[Series],
    x_name: str,
    *,
    y_range: tuple[float, float] | None = None,
    from_zero: bool = False,
    y_label: Label = number_text,
    x_label: Label = number_text,
) -> Chart | None:
    """None if there is nothing to draw. For chances, pass `y_range=(0, 1), y_label=percent`."""
    series = [one for one in series if one.points]
    if not series:
        return None
    left, right = min(one.points[0][0] for one in series), max(one.points[-1][0] for one in series)
    heights = [y for one in series for _, y in one.points] + [0] * from_zero
    levels = _quarters(*y_range) if y_range else _round_levels(min(heights), max(heights))

    def across(x: float) -> float:
        return round(100 * (x - left) / (right - left), 2) if right > left else 50

    def down(y: float) -> float:
        return round(100 * (levels[-1] - y) / (levels[-1] - levels[0]), 1)

    lines = []
    for index, one in enumerate(series):
        points = [(across(x), down(y)) for x, y in _spread(one.points, _MOST_POINTS)]
        path = " ".join(f"{x:g},{y:g}" for x, y in points)
        markers = _marked(points, index / len(series))
        lines.append(ChartLine(one.name, index % STYLES, path, markers, y_label(one.points[-1][1])))
    xs = sorted({x for one in series for x, _ in one.points})
    ticks = [x for x in _round_levels(left, right) if left <= x <= right]
    return Chart(
        title=title,
        x_name=x_name,
        summary=" ".join(_describe(one, y_label) for one in series),
        lines=lines,
        x_ticks=[Tick(across(x), x_label(x)) for x in ticks],
        y_ticks=[Tick(down(y), y_label(y)) for y in levels],
        rows=[(x_label(x), [_value_at(one, x, y_label) for one in series]) for x in _spread(xs, _TABLE_ROWS)],
    )


def _quarters(low: float, high: float) -> list[float]:
    return [low + (high - low) * quarter / 4 for quarter in range(5)]


def _round_levels(low: float, high: float) -> list[float]:
    """A few round, whole numbers that take in both ends."""
    least = max((high - low) / 6, 1)
    power = 10 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    first = math.floor(low / step)
    return [step * level for level in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _spread(items: Sequence[T], most: int) -> Sequence[T]:
    """Evenly spaced items, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


def _marked(points: list[Point], stagger: float) -> list[Point]:
    """Staggered from line to line, so that lines which run together still show their own markers."""
    if len(points) <= 2 * _MARKERS:
        return points
    places = (int((marker + stagger + 0.1) * (len(points) - 1) / _MARKERS) for marker in range(_MARKERS))
    return [*(points[place] for place in places if place < len(points) - 1), points[-1]]


def _value_at(series: Series, x: float, label: Label) -> str:
    reached = bisect_right(series.points, x, key=lambda point: point[0])
    return label(series.points[reached - 1][1]) if reached else ""


def _describe(series: Series, label: Label) -> str:
    heights = [y for _, y in series.points]
    return (
        f"{series.name} goes from {label(heights[0])} to {label(heights[-1])}, "
        f"with a low of {label(min(heights))} and a high of {label(max(heights))}."
    )
