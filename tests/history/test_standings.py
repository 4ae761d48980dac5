"""Standings, records and history by period, champions, and the news of a result."""

import re
from datetime import datetime

import pytest

from gamenight import clock
from tests.support.api_clients import Pad
from tests.support.past_games import person, result, store, stored, words

TODAY = 354  # Friday, December 20, 2024


@pytest.fixture
def december(monkeypatch):
    monkeypatch.setattr(clock, "time", datetime(2024, 12, 20, 19).timestamp)


def wins(name, *days, score=500, **details):
    return [result({name: score, "Zed": 1}, day, **details) for day in days]


@pytest.fixture
def games(database, december):
    last_year, november = wins("Old", -30, -29, -28, -27, -26, score=900), wins("Nov", 310, 311, 312, 313)
    return store(database, *last_year, *november, *wins("Dec", 335, 336, 337), *wins("Now", 350, TODAY))


@pytest.mark.parametrize(
    ("query", "leaders", "count"),
    [
        ("period=week", ["Now"], 2),
        ("period=month", ["Dec", "Now"], 5),
        ("period=year", ["Nov", "Dec", "Now"], 9),
        ("period=all", ["Old", "Nov", "Dec", "Now"], 14),
        ("from=2024-11-09&to=2024-12-02", ["Dec", "Nov"], 3),
    ],
)
def test_each_page_shows_only_its_period_with_most_wins_first(client, games, query, leaders, count):
    pages = [words(client.get(f"/history{path}?{query}")) for path in ("/standings", "/records", "")]
    table = pages[0].partition("Average")[2]
    assert [name for name in table.split() if name in ("Old", "Nov", "Dec", "Now")] == leaders
    assert ("900" in pages[1]) == ("Old" in leaders)
    assert f"{count} games" in pages[0] and f"{count} games" in pages[2]


def test_standings_open_on_this_month_with_a_podium_across_all_games(client, database, games):
    store(database, *wins("Now", 340, 341, game="bid"))
    page = words(client.get("/history/standings"))
    assert "December 2024 Now4 wins Dec3 wins This week" in page and "Rating" not in page


def test_ratings_stay_all_time(client, database, games):
    def zeds_rating(query):
        page = words(client.get(f"/history/people/{person(database, 'Zed')}{query}"))
        return re.search(r"Rating ?([\d,]+)", page)[1]

    assert zeds_rating("?period=week") == zeds_rating("?period=2023") == zeds_rating("") != "1,000"


def test_the_period_is_kept_between_pages_and_filters(client, database, games):
    store(database, *wins("Dec", *[340] * 20))
    page = client.get("/history?period=month&game=farkle").text
    assert "/history/standings?period=month" in page and "?game=farkle&amp;period=month&amp;page=2" in page
    assert "?game=farkle&amp;period=week" in page
    assert "No games count for March 2020" in words(client.get("/history/records?period=2020-03"))


def test_months_and_years_that_are_over_keep_their_champions(client, database, games):
    store(database, *wins("Tie", 314, 315, 316, 317), *wins("Bidder", 5, game="bid"))
    page = words(client.get("/history/champions"))
    assert "November 2024 Nov Tie Farkle 4 wins January 2024 Bidder Bid 1 win Years 2023 Old" in page
    assert "December 2024" not in page
    assert "December 2023 Old Farkle 5 wins" in words(client.get("/history/champions?year=2023"))
    assert "Nov Champion" in words(client.get("/history/standings?period=2024-11"))
    assert "Dec Champion" not in words(client.get("/history/standings?period=month"))


def finished(client, names, *turns):
    pad = Pad(client, "farkle", names)
    pad.turns(*turns)
    pad.write("end", {})
    return pad


def news(client, pad):
    told = client.get(f"/api/tables/{pad.code}/news").json()
    return [told["tally"], *told["records"]]


def test_a_result_gives_the_running_tally_and_any_new_record(client, database, december):
    assert news(client, finished(client, ["Mom", "Dad"], 2_000, 1_000)) == ["December: Mom has 1 win."]
    level = finished(client, ["Mom", "Dad"], 1_000, 2_000)
    assert news(client, level) == ["December: Mom and Dad have 1 win each."]
    assert news(client, finished(client, ["Mom", "Dad"], 2_500, 0)) == [
        "December: Mom has 2 wins, Dad 1.",
        "Highest score ever: Mom, 2,500",
        "Biggest turn ever: Mom, 2,500",
    ]
    level.write("date", {"date": "2023-05-01"})
    assert news(client, level)[0] == "May 2023: Dad had 1 win."
    client.post(f"/history/game/{stored(database)[0].id}/delete")
    assert "deleted from the history" in news(client, level)[0]


def test_a_persons_page_has_farkle_rate_and_high_stakes_success(client, database):
    pad = Pad(client, "farkle", ["Mom", "Dad"])
    pad.turns(1_000, 1_000)
    for points, stakes in ((1_200, True), (300, False), (0, True), (0, False), (100, False)):
        assert pad.turn(points, stakes=stakes).is_success
    pad.write("end", {})
    page = words(client.get(f"/history/people/{person(database, 'Mom')}"))
    assert "High Stakes success50% 1 of 2 Farkle rate25% 1 of 4" in page
    assert "Farkle rate" not in words(client.get("/history/records"))
