"""Score sheets as people keep them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamenight.engine.errors import Refused
from tests.support.score_files import asked, case, doubts, notes, outcomes, read, rows

WIDE = "Date,Game,Ann,Ben\n2024-02-17,Bid,50,40\n2024-02-18,Bid,30,60\n"
TWO_GAMES = ["Ann 50 won, Ben 40", "Ann 30, Ben 60 won"]
PARTNERS = "Hand and Foot"


@pytest.mark.parametrize(
    ("name", "choices", "right"),
    [
        ("winner-column.csv", {}, ["Ann 10200, Ben 10200 won, Cal 6100"]),
        ("team-slip.csv", {}, ["Ann+Cal 9000 won, Ben+Dee 7000"]),
        (
            "blank-row-between-games.csv",
            {"repeats": "games"},
            ["Ann 10200 won, Ben 8000", "Cy 10500 won, Ann 7000, Ben 6000"],
        ),
        ("newest-first.csv", {}, ["Gus 80 won, Hal 60", "Gus 70 won, Hal 60", "Gus 50, Hal 60 won"]),
        (
            "column-per-player.csv",
            {},
            ["Ann 10150 won, Ben 7300", "Ann 6400, Ben 10500 won", "Ann 8800, Ben 4250, Cal 10050 won"],
        ),
        ("no-game-column.csv", {"game": "farkle"}, ["Ann 10150 won, Ben 7300"]),
        ("game-holds-a-number.csv", {"game": "bid"}, ["Ann 71 won, Ben 64", "Ann 55, Ben 82 won"]),
        ("workbook.xlsx", {}, ["Ann 10150 won, Ben 7300"]),
        ("bg-stats.json", {}, ["Ann 10150 won, Ben 7300"]),
        ("sum-column.csv", {}, ["Ida 101 won, Joe 80", "Ida 70, Joe 102 won"]),
        ("unknown-name-heading.csv", {"column_roller_1": "player"}, ["Ida 10100 won, Joe 8000"]),
        ("name-score-headings.csv", {}, ["Ida 10100 won, Joe 8000", "Ida 7000, Joe 10200 won"]),
        (
            "player-named-day.csv",
            {"column_day_1": "own scores"},
            ["Ann 9000, Day 10500 won", "Ann 10100 won, Day 4000", "Ann 7000, Day 6500, Cal 10300 won"],
        ),
    ],
)
def test_cases(name, choices, right):
    assert outcomes(read(case(name), **choices)) == right
    assert asked(case(name)).keys() == choices.keys()


@pytest.mark.parametrize(
    "text",
    [
        "Game,Bid\nKept by,Ann\n\n" + WIDE,
        ",,Ann,Ben\n17 Feb 2024,Oh Hell!,50,40\n18 Feb 2024,oh hell,30,60",
        "#,Date,Game,Ann,Ben,Cy,Total,Notes\n7,2024-02-17,Bid,50,40,-,90,close\n8,2024-02-18,Bid,30,60,n/a,90,2",
        "Date,Game,Ann,Ben\n2024-02-17,Bid,50,40\n,,30,60",
        "Date,Game,Ann,Ben\n2024-02-17,Bid,50,40\nDate,Game,Ann,Ben\n2024-02-18,Bid,30,60",
        "Date,Game,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\n"
        "2024-02-17,Bid,Ann,50,Ben,40,,\n2024-02-18,Bid,Ann,30,Ben,60,,",
        "Date,Game,Player,Score\n2024-02-17,Bid,Ann,50\n,,Ben,40\n2024-02-18,Bid,Ann,30\n,,Ben,60",
        "Date,Game,Player,Score\n2024-02-17,Bid,,\n,,Ann,50\n,,Ben,40\n2024-02-18,,,\n,,Ann,30\n,,Ben,60",
    ],
)
def test_other_layouts_give_the_same_games(text):
    assert outcomes(read(text)) == TWO_GAMES
    assert {result.game for result in read(text)} == {"bid"}


@pytest.mark.parametrize(
    ("more", "note"),
    [
        ("Total,,80,100", "Passed over 1 row of totals: line 4."),
        (",Grand total:,80,100\nAverage,,40.5,50", "Passed over 2 rows of totals: line 4 and line 5."),
        (",,80,100", "Passed over 1 row of totals: line 4."),
        (
            "2024-02-19,Bid Whist,1,won\nsoon,Chess,,1",
            "Passed over 2 rows of other games: “Bid Whist” and “Chess”.",
        ),
        ("2024-02-19,Bid,,", "Passed over 1 row with no scores: line 4."),
    ],
)
def test_what_is_passed_over_is_said(more, note):
    assert outcomes(read(WIDE + more)) == TWO_GAMES
    assert notes(WIDE + more) == [note]


def test_a_column_of_low_scores_that_wins_a_game_is_asked_about():
    text = "Date,Game,Ann,Ben,Day\n2024-03-25,Bid,50,40,3\n2024-03-26,Bid,60,45,2\n2024-03-27,Bid,55,41,{}"
    assert list(asked(text.format(70))) == ["column_day_1"]
    assert not asked(text.format(7))


@pytest.mark.parametrize("total", [",,Total,3", "Total,,,3", ",,,3", "2024-03-25,Bid,TOTAL,3"])
def test_a_closing_total_is_no_player(total):
    assert outcomes(read(rows("Ann,1", "Ben,2") + total)) == ["Ann 1, Ben 2 won"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "Date,Game,Ann,Ben,Cy\n2024-02-17,Bid,5,4,3\n,,5,4,about 9",
            "Line 3: The score “about 9” under “Cy”",
        ),
        (WIDE + "2024-02-19,Bid,5,", "Line 4: Ann has no opponent"),
        (WIDE + "2024-02-19;Bid;5;4", "Line 4: The date"),
        (WIDE + "Date,Game,Ann,Cy\n2024-02-19,Bid,5,4", "Line 4: These headings differ"),
        (WIDE.replace("Ben", "ann"), "Line 2: ann is in this game twice"),
        (rows("Ann,1", "Ben,2") + ",Bid,Cy,5", "Line 4: The date is missing"),
        (rows("Ann,1,Bob", "Ben,2,", more=",Winner"), "Line 2: The winner “Bob” is not"),
        ("Date,Game,Ann,Ben", "with results under it"),
    ],
)
def test_slips_are_refused(text, reason):
    with pytest.raises(Refused, match=reason):
        read(text)


def with_column(heading, *cells):
    lines = ("2024-02-17,Farkle,10100,8000", "2024-02-18,Farkle,7000,10200", "2024-02-19,Farkle,500,10400")
    body = "".join(f"{line},{cell}\n" for line, cell in zip(lines, cells, strict=True))
    return f"Date,Game,Ida,Joe,{heading}\n{body}"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (with_column("Together", 18_100, 17_200, 10_900), "It is the sum"),
        (with_column("Together", 18_100, 17_200, 10_090), "It is the sum"),
        (with_column("Top", 10_100, 10_200, 10_400), "It is the highest"),
        (with_column("Middle", 9_050, 8_600, 5_450), "or average of the other"),
        (with_column("Farkles", 3, 5, 2), "another size"),
        (with_column("Jackpot", 190_000, 170_000, 150_000), "another size"),
        (with_column("Finish", 10_000, 10_000, 10_000), "never change"),
        (with_column("Best", 10_300, 2_000, 4_000), "may not be a name"),
        (with_column("Win", 10_300, 2_000, 4_000), "may not be a name"),
        (with_column("Ida steals", 1_300, 2_000, 4_000), "may not be a name"),
        (with_column("", 10_300, 2_000, 4_000).replace("Joe,", "Joe,,Notes"), "may not be a name"),
        (with_column("Cy", "about 900", "", ""), "no plain scores"),
        (with_column("Champ", "Ida", "Joe", "Ida"), "say who won"),
        ("Date,Game,Player,Score,Total\n2024-02-17,Bid,Ann,5,9\n2024-02-17,Bid,Ben,6,8", "final scores"),
    ],
)
def test_a_column_that_anything_speaks_against_is_asked_about(text, why):
    [(field, question)] = asked(text).items()
    assert why in question.text
    assert {len(result.placings) for result in read(text, **{field: "skip"})} == {2}


@pytest.mark.parametrize(
    "column",
    [
        ("Total", 5, 6, 9),
        ("Sum", 18_100, 17_200, 10_900),
        ("High score", 10_100, 10_200, 10_400),
        ("Turns", 14, 12, 19),
        ("Week", 7, 8, 9),
        ("Time", "7:30 PM", "noon", ""),
        ("Dealer", "Ida", "Joe", "Ida"),
        ("Weather", "rain", "sun", "rain"),
        ("Cy", "", "-", "off"),
    ],
)
def test_a_column_that_is_certainly_nobody_s_scores_is_passed_over(column):
    assert read(with_column(*column)) == read(with_column("", "", "", ""))


@pytest.mark.parametrize(
    "headings", ["Ann's score,Ben’s Score", "Score (Ann),Score (Ben)", "Ann_points,Ben pts"]
)
def test_a_name_is_taken_from_its_heading(headings):
    assert outcomes(read(WIDE.replace("Ann,Ben", headings))) == TWO_GAMES


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            rows("Ann,90,Ben,30", "Cy,40,Di,95", more=",Opponent,Opponent score"),
            ["opponent", "opponentscore"],
        ),
        (rows("Ann,90,Ben", "Cy,40,Di", more=",Partner"), ["partner"]),
        (rows("Ann,9,19:00", "Ben,4,19:00", "Cy,3,20:00", "Di,5,20:00", more=",Time"), ["time"]),
        ("Date,Game,Ann,Ben,Cy\n2024-02-17,Bid,won,40,30", ["ann"]),
        ("Date,Game,Ann,Ben,Cy\n2024-02-17,Bid,🏆,40,30", ["ann"]),
        ("Date,Game,Ann,Ben,Us,By\n2024-02-17,Bid,50,30,80,20\n2024-02-18,Bid,20,70,90,50", ["us"]),
        (with_column("Running Ida", 10_100, 17_100, 17_600), ["runningida"]),
    ],
)
def test_a_column_that_may_change_the_winner_is_asked_about(text, fields):
    assert [field for field in asked(text) if "column" in field] == [f"column_{one}_1" for one in fields]


@pytest.mark.parametrize("row", [",,170,130", ",,1,1"])
def test_an_undated_row_unlike_the_one_above_is_asked_about(row):
    assert list(asked(WIDE + row)) == ["row_0_4"]
    assert outcomes(read(WIDE + row, row_0_4="skip")) == TWO_GAMES


@pytest.mark.parametrize(
    "text",
    [
        "Notes,Date,Game,Ann,Ben\ntotal upset,2024-02-17,Bid,50,40\ntotal blowout,,,30,60",
        "Timestamp,Date of game,Game,Ann,Ben\n2024-03-01,2024-02-17,Bid,50,40\n"
        "2024-02-28,Tues 20/2/2024,Bid,30,60",
    ],
)
def test_notes_and_timestamps_mislead_nothing(text):
    assert outcomes(read(text)) == TWO_GAMES


def test_a_word_in_place_of_a_score_is_refused():
    with pytest.raises(Refused, match="Line 2: The score “sick” under “Cy”"):
        read(with_column("Cy", "sick", "off", 10_500))


def test_unknown_headings_are_all_asked_about_at_once():
    text = "Tag,Wer,Punkte,Runden\n2024-02-17,Ann,50,11\n2024-02-17,Ben,40,11"
    answers = {"column_wer_1": "player", "column_punkte_1": "score", "game": "bid"}
    assert list(asked(text)) == list(answers)
    assert outcomes(read(text, **answers)) == TWO_GAMES[:1]


def test_a_misspelled_game_is_asked_about():
    text = WIDE + "2024-02-19,Frakle,1,2"
    assert asked(text)["title_frakle"].text == "Is “Frakle” Farkle?"
    assert [len(read(text, title_frakle=answer)) for answer in ("farkle", "skip")] == [3, 2]


def test_a_stray_game_in_the_midst_of_another_is_asked_about():
    text = rows("Ann,1", "Ben,2") + "2024-03-25,Bud,Cy,3"
    assert outcomes(read(text, **dict.fromkeys(asked(text), "bid"))) == ["Ann 1, Ben 2, Cy 3 won"]


@pytest.mark.parametrize(
    ("heading", "ann", "ben"),
    [
        ("Winner", "", "✓"),
        ("Winner?", "0", "1"),
        ("Result", "L", "W"),
        ("Won by", "ben lee.", "Ben Lee"),
        ("Winner", "Ben Lee", ""),
    ],
)
def test_a_winner_is_a_flag_or_a_name(heading, ann, ben):
    text = rows(f"Ann,5,{ann}", f"Ben Lee,5,{ben}", more=f",{heading}")
    assert outcomes(read(text)) == ["Ann 5, Ben Lee 5 won"]


def test_a_winner_may_be_a_team_or_several_people():
    text = rows("Ann,5,2,1", "Ben,5,1,1", "Cy,5,2,1", "Di,5,1,1", game=PARTNERS, more=",Team,Winner")
    assert outcomes(read(text)) == ["Ann+Cy 5, Ben+Di 5 won"]
    assert outcomes(read("Date,Game,Ann,Ben,Cy,Winner\n2024-02-17,Bid,5,5,5,Cy & Ann")) == [
        "Ann 5 won, Ben 5, Cy 5 won"
    ]


def test_game_numbers_are_in_order_as_numbers():
    text = rows("Ann,30,Game 10", "Ben,60,Game 10", "Ann,50,Game 9", "Ben,40,Game 9", more=",Game number")
    assert outcomes(read(text)) == TWO_GAMES


@pytest.mark.parametrize(
    "text",
    [
        rows("Ann & Ben,9", "Cy and Di,4", game=PARTNERS),
        f"Date,Game,Ann/Ben,Cy + Di\n2024-02-17,{PARTNERS},9,4",
    ],
)
def test_two_names_in_a_cell_are_partners(text):
    assert outcomes(read(text)) == ["Ann+Ben 9 won, Cy+Di 4"]


def test_a_team_column_may_be_the_names():
    text = "Date,Game,Team,Score\n2024-02-17,H&F,Ann & Ben,9\n2024-02-17,Hand & Foot,Cy & Di,4"
    assert list(asked(text)) == ["column_team_1"]
    assert outcomes(read(text, column_team_1="player")) == ["Ann+Ben 9 won, Cy+Di 4"]


def test_two_names_are_asked_about_in_a_game_without_partners():
    text = rows("Ann & Ben,9", "Cy,4")
    assert list(asked(text)) == ["pairs"]
    assert outcomes(read(text, pairs="team")) == ["Ann+Ben 9 won, Cy 4"]
    assert outcomes(read(text, pairs="name")) == ["Ann & Ben 9 won, Cy 4"]


def test_a_blank_row_between_two_tables_is_asked_about():
    text = rows("Ann,1", "Ben,2", "", "Cy,3", "Di,4")
    assert list(asked(text)) == ["repeats"]
    assert outcomes(read(text, repeats="games")) == ["Ann 1, Ben 2 won", "Cy 3, Di 4 won"]
    assert outcomes(read(text, repeats="rounds")) == ["Ann 1, Ben 2, Cy 3, Di 4 won"]


def test_a_blank_row_between_teams_changes_nothing():
    text = rows("Ann,9", "Cy,9", "", "Ben,4", "Di,4", game=PARTNERS)
    assert outcomes(read(text)) == ["Ann+Cy 9 won, Ben+Di 4"]


@given(st.lists(st.integers(0, 6), max_size=4), st.sampled_from(["games", "rounds"]))
def test_blank_rows_elsewhere_change_nothing(places, repeats):
    lines = ["Ann,1", "Ben,2", "Cy,3", "Ann,4", "Ben,5", "Cy,6"]
    spaced = [one for at, line in enumerate(lines) for one in [""] * places.count(at) + [line]]
    # Only three pairs could each be a game.
    if set(places) - {0, 6} not in ({2, 4}, {2}, {4}):
        assert read(rows(*spaced), repeats=repeats) == read(rows(*lines), repeats=repeats)


def test_numbered_rounds_are_added_up_until_they_start_again():
    lines = ("1,20,30", "2,30,10", "1,10,30", "2,20,30")
    text = "Date,Game,Round,Ann,Ben\n" + "".join(f"2024-02-17,Bid,{line}\n" for line in lines)
    assert list(asked(text)) == ["repeats"]
    assert outcomes(read(text, repeats="rounds")) == TWO_GAMES


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (rows("Ann,5", "Ben,5"), "The top scores are tied, so Ann and Ben share the win."),
        (rows("Ann,5,y", "Ben,6,", more=",Won"), "The win goes to Ann, though another score is higher."),
        (rows("Ann,1", "Ben,2", "Cy,3", "Di,4", game=PARTNERS), "Nobody has a partner."),
        (WIDE + "2024-02-18,Bid,30,60", "It has the same day, people and scores as line 3."),
        (
            WIDE + "".join(f"2024-02-19,Bid,{n},9\n" for n in (55, 56, 570)),
            "The top score is 570, where 56 is usual in this file.",
        ),
        (rows("Ann,1", "Ben,2", "Ann,3", "Ben,4", "Ben,5", "Annn,6"), "Annn plays only here. Is it Ann?"),
    ],
)
def test_doubts(text, doubt):
    assert doubts(text, repeats="games") == [doubt]


CELLS = st.sampled_from(
    ["2024-02-17", "Bid", "H&F", "Ann", "Ben", "Ann & Ben", "1", "2", "9", "", "", "x", "Total"]
)
HEADINGS = st.sampled_from(["Player", "Score", "Ann", "Ben", "Winner", "Team", "Round", "Game #", ""])


@given(st.lists(HEADINGS, min_size=2, max_size=4), st.lists(st.lists(CELLS, max_size=4), max_size=4))
def test_any_layout_is_read_or_refused(headings, lines):
    text = "\n".join([",".join(["Date", *headings]), *(",".join(["2024-02-17", *line]) for line in lines)])
    try:
        answers = {field: question.value for field, question in asked(text).items()}
        results = read(text, **answers)
    except Refused as refusal:
        assert refusal.reason
    else:
        assert all(len({one.side for one in result.placings}) > 1 for result in results)
