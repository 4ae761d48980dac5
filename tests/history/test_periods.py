from datetime import date, timedelta
from random import Random

import pytest

from gamenight.engine.errors import Refused
from gamenight.history.history import history_in
from gamenight.history.periods import Period, read_period
from gamenight.history.results import add_results
from tests.support.past_games import person, result, stored

TODAY = date(2024, 3, 3)  # a Sunday


@pytest.mark.parametrize(
    ("fields", "title"),
    [
        (("week", "", ""), "Feb 26, 2024 to Mar 3, 2024"),
        (("Month", "", ""), "March 2024"),
        (("year", "", ""), "2024"),
        (("all", "", ""), "All time"),
        (("2023-2", "", ""), "February 2023"),
        (("1999", "", ""), "1999"),
        (("week", "2024-02-29", "2024-02-01"), "February 2024"),
        (("", "2024-02-09", ""), "Since Feb 9, 2024"),
        (("", "", "2024-02-09"), "Up to Feb 9, 2024"),
        (("", "2024-02-09", "2024-02-09"), "Feb 9, 2024"),
    ],
)
def test_periods_are_read_and_written(fields, title):
    period = read_period(*fields, TODAY)
    assert period.title == title
    assert read_period(*(period.query.get(name, "") for name in ("period", "from", "to")), TODAY) == period


@pytest.mark.parametrize(
    "fields", [("2024-13", "", ""), ("0000", "", ""), ("soon", "", ""), ("", "2/30", "")]
)
def test_a_bad_period_is_named(fields):
    with pytest.raises(Refused, match=f"“{''.join(fields)}” is not a"):
        read_period(*fields, TODAY)


@pytest.fixture
def three_years(database):
    random = Random(3)
    games = [
        result({"Ann": random.randrange(9), "Ben": random.randrange(3)}, random.randrange(1_100))
        for _ in range(150)
    ]
    with database.writing() as connection:
        add_results(connection, games)
    return stored(database)


def test_any_dates_tally_as_their_games_do_one_by_one(database, three_years):
    random, ann = Random(4), person(database, "Ann")
    for _ in range(60):
        ends = sorted(date(2023, 11, 1) + timedelta(days=random.randrange(1_250)) for _ in range(2))
        own = [(game.id, game.players[0]) for game in three_years if ends[0] <= game.played.date() <= ends[1]]
        tally = history_in(database).tally("farkle", Period(*ends))
        assert tally.games == len(own)
        if own:
            wins = "".join("w" if seat.won else " " for _, seat in own)
            longest, found = max(wins.split(" "), key=len), tally.by_person[ann]
            assert (found.wins, found.points) == (wins.count("w"), sum(seat.score for _, seat in own))
            assert found.bests["score"].result == max(own, key=lambda one: one[1].score)[0]
            end = own[max(wins.index(longest) + len(longest) - 1, 0)][0]
            assert found.bests["streak"][::2] == (len(longest), end)
