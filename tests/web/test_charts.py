from hypothesis import given
from hypothesis import strategies as st

from gamenight.engine.words import percent
from gamenight.web.charts import Series, line_chart


@given(st.lists(st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=30), min_size=1, max_size=9))
def test_a_chart_stays_inside_its_plot(heights):
    chart = line_chart("Totals", [Series("Ann", list(enumerate(own))) for own in heights], "Round")
    places = [float(n) for line in chart.lines for point in line.path.split() for n in point.split(",")]
    assert places and all(0 <= place <= 100 for place in places)


def test_a_chart_is_told_in_words():
    series = [Series("Ann", [(0, 0.5), (1, 0.25), (2, 1)])]
    chart = line_chart("Chances", series, "Move", y_range=(0, 1), y_label=percent)
    assert chart.lines[0].path == "0,50 50,75 100,0"
    assert chart.summary == "Ann goes from 50% to 100%, with a low of 25% and a high of 100%."
    assert chart.rows == [("0", ["50%"]), ("1", ["25%"]), ("2", ["100%"])]
