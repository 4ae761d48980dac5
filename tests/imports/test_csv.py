import time
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.engine.errors import Refused
from gamenight.history.csv_export import escape_cell, unescape_cell
from gamenight.imports import sheets
from gamenight.imports.limits import LARGEST_FILE
from tests.support.past_games import HEADINGS
from tests.support.score_files import asked, case, read, rows, scores
from tests.support.shares import assert_mixed

PLAIN = HEADINGS + '2024-03-25,Farkle,Zoë,"10,250"\n2024-03-25,Farkle,Ben,900\n'


def two_rows(day="2024-03-25", score="1"):
    return f'{HEADINGS}"{day}",Bid,Ann,"{score}"\n"{day}",Bid,Ben,0\n'


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        "Table 1,,,\n\n" + PLAIN.replace("\n", ",,\n,,,\n"),
        "sep=;\nDatum?;Date;Game;Name;Points\n;25.03.2024;FARKLE;Zoë;10.250\n;25.03.2024;farkle; Ben ;900,00",
        "Score\tPlayer\tGame\tDate\n10,250\tZoe\u0308\tFarkle\t3/25/24\n900\tBen\tFarkle\t25 Mar 2024",
    ],
)
def test_as_spreadsheets_save_it(text):
    assert read(text) == read(PLAIN)
    assert scores(read(text)) == [{"Zoë": 10_250, "Ben": 900}]


@pytest.mark.parametrize(
    "day",
    [
        "2024/3/25",
        "25/3/24",
        "03-25-2024",
        "Mar 25, 24",
        "25-Mar-2024",
        "Monday, March 25th, 2024",
        "20240325",
        "45376",
    ],
)
def test_dates(day):
    assert read(two_rows(day))[0].played == datetime(2024, 3, 25)


@pytest.mark.parametrize("day", ["3/25/2024 1:05\u202fPM", "2024-03-25T13:05:00", "25 March 2024 at 13:05"])
def test_times(day):
    assert read(two_rows(day))[0].played == datetime(2024, 3, 25, 13, 5)


@pytest.mark.parametrize(
    ("cell", "score"),
    [("10\u00a0250", 10_250), ("−1,050", -1_050), ("(50)", -50), ("1,250.00", 1_250), ("1.0250E+04", 10_250)],
)
def test_scores(cell, score):
    assert read(two_rows(score=cell))[0].placings[0].score == score


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (two_rows("25 March"), "Line 2: The date “25 March” is not a whole date"),
        (two_rows("2024-02-30"), "Line 2: .* not a whole date"),
        (two_rows("25/12/25"), "Line 2: .* in the future"),
        (two_rows("25/3/24") + "3/26/24,Bid,Cy,1", "Line 4: .* not in the order of .* line 2"),
        (two_rows(score="10.5"), "Line 2: .* not a whole number"),
        (two_rows(score="1.02E+04"), "Line 2: .* may have lost digits. .* widen the column"),
        (two_rows(score="1.025E+02"), "Line 2: .* not a whole number"),
        (two_rows(score="10.000"), "Line 2: .* could be 10 or 10000"),
        (two_rows(score="9" * 30), "Line 2: .* too large"),
        (two_rows(score=""), "Line 2: The score is missing"),
        (rows("Ann,10,250", "Ben,1"), "Line 2: If the score is 10,250"),
        (rows("Ann,10,250,", "Ben,1,", more=",team"), "Line 2: If the score is 10,250"),
        (rows("Ann,1", ",2"), "Line 3: The player is missing"),
        (rows('Ann,1,"two\nlines"', "Ben,x,", more=",notes"), "Line 4: The score “x”"),
        (rows('Ann,1,"never closed', "Ben,2,", "Cy,3,", more=",notes"), "Line 2: .* quotation mark"),
        (rows("Ann,1", "Ben,2", game="Chess"), "no results of Farkle.* 2 rows of other games: “Chess”"),
        (rows("Ann,1"), "Line 2: Ann has no opponent"),
        (rows(*(f"P{n},1" for n in range(9))), "Line 2: 9 players are too many .* Game number"),
        (
            rows("Ann,1,A", "Cy,2,A", "Ben,3,B", game="Hand & Foot", more=",team"),
            "Line 2: Ann and Cy are partners",
        ),
        ("date,game,player\n1,2,3", "Line 1: No column is headed Score"),
        (rows("Ann,1,1", more=",Score"), "Line 1: Two columns"),
        (PLAIN.removeprefix(HEADINGS), "needs a row of headings"),
        (HEADINGS, "with results under it"),
        (PLAIN.encode("cp1252"), "not UTF-8.*CSV UTF-8"),
        (HEADINGS.encode("utf-16-le"), "not UTF-8"),
    ],
)
def test_faults_name_their_line_and_cause(text, reason):
    with pytest.raises(Refused, match=reason):
        read(text)


def test_a_day_number_may_have_a_decimal_comma():
    assert read("Date;Game;Ann;Ben\n45376,5;Bid;1;2")[0].played == datetime(2024, 3, 25, 12)


def test_limits(monkeypatch):
    with pytest.raises(Refused, match="too large"):
        read(b" " * (LARGEST_FILE + 1))
    monkeypatch.setattr(sheets, "MOST_ROWS", 2)
    assert read(rows("Ann,1", "Ben,2"))
    with pytest.raises(Refused, match="2 rows at most"):
        read(rows("Ann,1", "Ben,2", "Cy,3"))


def test_an_ambiguous_date_is_asked_about_unless_another_settles_it():
    text = two_rows("3/4/2024")
    assert list(asked(text)["order"].options) == ["month", "day"]
    assert read(text, order="month")[0].played == datetime(2024, 3, 4)
    assert read(text + two_rows("25/4/2024"))[0].played == datetime(2024, 4, 3)


@pytest.mark.parametrize(
    "day", ["03/04/2024 7pm", "3/4/2024 Wed", "Wed 3.4.24", "7 pm, 3-4-2024", "2024/4/3 4:03"]
)
def test_the_order_holds_for_every_date_in_the_file(day):
    assert (
        read(two_rows("25/3/2024") + two_rows(day)[len(HEADINGS) :])[1].played.date().isoformat()
        == "2024-04-03"
    )


def test_words_after_a_date_change_nothing():
    days = [f"{one.played:%b %d}" for one in read(case("date-then-words.csv"))]
    assert days == ["Mar 25", "Apr 03", "Apr 05"]


def test_a_two_digit_year_may_come_first():
    text = case("two-digit-year-first.csv")
    assert asked(text)["order"].options == {
        "day": "Day first: June 25, 2013 and July 25, 2020",
        "year": "Year first: June 13, 2025 and July 20, 2025",
    }
    assert read(text, order="year")[0].played == datetime(2025, 6, 13)
    assert read(text + b"31-01-21,Bid,1,2")[0].played == datetime(2013, 6, 25)


@pytest.mark.parametrize("day", ["25-Jun-13", "25 June 13", "25/jun/13 7:30 pm"])
def test_a_two_digit_year_may_come_before_the_month_s_name(day):
    assert list(asked(two_rows(day))["order"].options) == ["day", "year"]
    assert [read(two_rows(day), order=order)[0].played.year for order in ("day", "year")] == [2013, 2025]
    assert read(two_rows(day) + two_rows("30-Jun-13"))[0].played.year == 2013


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its time zone")
@pytest.mark.parametrize(
    "text",
    [case("utc-time.csv"), two_rows("4/1/2025 2:30 UTC"), two_rows("Mon Mar 31 2025 22:30:00 GMT-0400")],
)
def test_a_time_with_a_zone_is_the_host_s_time(text, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CST6CDT,M3.2.0,M11.1.0")
        time.tzset()
        played = read(text, order="month")[0].played
    time.tzset()
    assert played == datetime(2025, 3, 31, 21, 30)


@pytest.mark.parametrize(
    "lines", [("Ann,1", "Ben,2", "Ann,3", "Ben,4"), ("Ann,1", "Ann,3", "Ben,2", "Ben,4")]
)
def test_a_name_twice_on_one_date_is_asked_about(lines):
    assert list(asked(rows(*lines))) == ["repeats"]
    assert scores(read(rows(*lines), repeats="games")) == [{"Ann": 1, "Ben": 2}, {"Ann": 3, "Ben": 4}]
    assert scores(read(rows(*lines), repeats="rounds")) == [{"Ann": 4, "Ben": 6}]


def test_game_numbers_tell_games_apart():
    text = rows("Ann,1,1", "Ann,3,2", "Ben,2,1.0", "Cy,4,2", more=",Game #")
    assert scores(read(text)) == [{"Ann": 1, "Ben": 2}, {"Ann": 3, "Cy": 4}]


@pytest.mark.parametrize(
    "lines", [("Ann,9,Us", "Ben,4,Them", "Cy,,us", "Dee,4,Them"), ("Ann,9,", "Ben,4,", "Cy,9,", "Dee,4,")]
)
def test_partners(lines):
    [game] = read(rows(*lines, game="hand and foot", more=",team"))
    assert [(one.side, one.score, one.won) for one in game.placings] == [(0, 9, True), (1, 4, False)] * 2


@given(st.text("'=+-@1a ", max_size=5))
def test_text_stays_text_and_comes_back(text):
    assert not escape_cell(text).startswith(tuple("=+-@"))
    assert unescape_cell(escape_cell(text)) == text


DATE_PARTS = st.sampled_from([*"-/.: T,+", "Mar", "pm", "0", "3", "25", "2024", "9" * 20, "٣", "1e9", "nan"])
DATES = st.just("2024-03-25") | st.lists(DATE_PARTS, max_size=9).map("".join)
CELLS = st.sampled_from(["Ann", "Ben", "1", "2", ""]) | st.text(max_size=6)
GAME_CELLS = st.sampled_from(["Bid", "Hand and Foot"])
ROWS = st.tuples(DATES, GAME_CELLS, CELLS, CELLS, CELLS, CELLS).map(",".join)
GOOD_ROWS = st.tuples(GAME_CELLS, st.integers(-9, 9)).map(
    lambda cells: "2024-03-25,{0},Ann,{1}\n2024-03-25,{0},Ben,0".format(*cells)
)
FILES = st.lists(GOOD_ROWS | ROWS, max_size=3).map(
    lambda lines: "\n".join([f"{HEADINGS[:-1]},team,game no", *lines])
)


def test_any_file_is_read_or_refused():
    accepted = []

    @settings(max_examples=300)
    @given(st.binary() | FILES)
    def check(text):
        try:
            results = read(text, **{field: question.value for field, question in asked(text).items()})
        except Refused as refusal:
            assert refusal.reason
            accepted.append(False)
        else:
            assert results and all(len(result.placings) > 1 for result in results)
            accepted.append(True)

    check()
    assert_mixed(accepted)
