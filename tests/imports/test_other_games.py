"""Rows, sheets and plays of games that have no rules here."""

import csv
import json
import re
from dataclasses import replace
from datetime import date
from io import StringIO

import pytest

from gamenight.engine.registry import GAMES, titled
from gamenight.history.paper_results import TypedResult, save_typed
from gamenight.history.results import set_note
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.house_rules.titles import family_titles
from gamenight.imports import reading
from tests.support.past_games import listed, result, store, stored, upload, words
from tests.support.score_files import accept, asked, doubts, fix, outcomes, read, rows, submit, undo
from tests.support.workbooks import xlsx

MIXED = """Date,Game,Ann,Ben
2024-03-01,Farkle,900,100
2024-03-02,Yahtzee,210,250
2024-03-03,Hearts,30,104
2024-03-04,HEARTS,101,70
"""
DAY = date(2024, 3, 4)


def titles(database):
    with database.reading() as connection:
        rules = [rule_sets_for(connection, game)[0].rules for game in family_titles(connection)]
    return {one.game.title: one.options.wins for one in rules}


def winners(games):
    return [
        (
            GAMES[game.game].title,
            *(one.name for one in getattr(game, "placings", None) or game.players if one.won),
        )
        for game in games
    ]


def book(*names):
    return xlsx({name: [["Date", "Ann", "Ben"], [DAY, 10 + at, 20]] for at, name in enumerate(names)})


@pytest.mark.parametrize("fields", [{}, {"others": "skip"}])
def test_other_games_are_left_out_by_default(client, database, fields):
    assert "3 rows of other games" in words(upload(client, MIXED, confirm=True, **fields))
    assert (winners(stored(database)), titles(database)) == ([("Farkle", "Ann")], {})


def test_a_program_keeps_them_with_one_field(client, database):
    upload(client, MIXED, confirm=True, others="keep")
    assert winners(stored(database))[1:] == [("Yahtzee", "Ben"), ("Hearts", "Ben"), ("Hearts", "Ann")]


def test_a_winner_that_the_file_names_wins():
    text = rows("Ann,30,", "Ben,104,yes", game="Hearts", more=",winner")
    answers = {"others": "keep", "wins_hearts": "lowest"}
    assert outcomes(read(text, **answers)) == ["Ann 30, Ben 104 won"]
    assert doubts(text, **answers) == ["The win goes to Ben, though another score is lower."]


def test_the_preview_asks_which_way_each_wins_and_shows_the_winner(client, database):
    kept = submit(client, upload(client, MIXED), others="keep")
    assert re.findall(r"Who wins “(\w+)”", words(kept)) == ["Yahtzee", "Hearts"]
    lowest = submit(client, kept, wins_hearts="lowest")
    assert re.findall(r'"winner"><bdi>(\w+)', lowest.text) == ["Ann", "Ben", "Ann", "Ben"]
    assert "second look" not in lowest.text
    submit(client, lowest, confirm=True)
    assert titles(database) == {"Hearts": "lowest", "Yahtzee": "highest"}

    next_month = MIXED + "2024-04-01,hearts,5,100"
    assert "Who wins" not in words(upload(client, next_month))
    upload(client, next_month, confirm=True)
    assert winners(stored(database))[2:] == [("Hearts", "Ann"), ("Hearts", "Ben"), ("Hearts", "Ann")]
    assert "Nothing new" in words(upload(client, next_month, others="skip"))


@pytest.mark.parametrize("title", ["Hearts", "Bud", "Total Domination"])
def test_a_title_of_the_family_keeps_its_way_whatever_the_capitals(client, database, title):
    client.post("/titles", data={"title": title, "wins": "lowest"})
    upload(
        client, rows("Ann,1", "Ben,2", game=title.upper()), confirm=True, others="keep", wins_hearts="highest"
    )
    assert winners(stored(database)) == [(title, "Ann")]
    undo(client, 1)
    assert titles(database) == {title: "lowest"}


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_undoing_leaves_no_title_behind(client, database, order):
    for text in (MIXED, rows("Cy,1", "Di,2", game="Hearts")):
        upload(client, text, confirm=True, others="keep", wins_hearts="lowest")
    undo(client, order[0])
    assert titles(database)["Hearts"] == "lowest"
    undo(client, order[1])
    assert (titles(database), listed(database)) == ({}, [])
    upload(client, MIXED, confirm=True, others="keep")
    assert titles(database)["Hearts"] == "highest"


def test_an_imported_title_is_won_the_same_way_afterward(client, database):
    upload(client, MIXED, confirm=True, others="keep", wins_hearts="lowest")
    assert "Lowest wins" in words(client.get("/score/other~Hearts"))
    typed = {"form": "new", "date": "2024-05-01", "name": ["Cy", "Di"], "score": ["1", "2"]}
    with database.writing() as connection:
        save_typed(connection, titled("Hearts"), TypedResult(**typed))
    assert winners(stored(database))[-1] == ("Hearts", "Cy")


def test_a_wrong_way_is_mended_by_changing_the_title_and_importing_again(client, database):
    upload(client, MIXED, confirm=True, others="keep")
    client.post("/titles?game=other~Hearts", data={"wins": "lowest"})
    upload(client, MIXED, confirm=True)
    assert winners(stored(database))[2:] == [("Hearts", "Ann"), ("Hearts", "Ben")]


def test_teams_count_where_partners_share_a_score():
    def with_scores(*scores):
        lines = map("{},{},{}".format, ("Ann", "Ben", "Cy", "Di"), scores, "ABAB")
        return outcomes(read(rows(*lines, game="Euchre", more=",team"), others="keep"))

    assert with_scores(10, 7, 10, "") == ["Ann+Cy 10 won, Ben+Di 7"]
    assert with_scores(10, 7, 9, 3) == ["Ann 10 won, Ben 7, Cy 9, Di 3"]


def test_a_game_column_is_found_among_other_games():
    text = "Date,{},Ann,Ben\n2024-03-25,{},9,80\n2024-03-26,{},8,70\n2024-03-27,Farkle,900,800"
    assert [one.game for one in read(text.format("Game", 500, 31))] == ["farkle"]
    assert list(asked(text.format("What", "Uno", "Hearts"))) == ["column_what_1"]
    assert [one.game for one in read(text.format("What", "Uno", "Hearts"), column_what_1="game")] == [
        "farkle"
    ]


def test_too_many_titles(client, monkeypatch):
    monkeypatch.setattr(reading, "MOST_TITLES", 1)
    assert "more than 1 other games" in words(upload(client, MIXED, confirm=True, others="keep"))


@pytest.mark.full
def test_a_sheet_named_for_another_game():
    data = book("Farkle", "Hearts scores 2024")
    assert "other" in asked(data)["sheet_heartsscores2024"].options
    assert winners(read(data, others="skip")) == [("Farkle", "Ben")]
    for answer in ({"others": "keep"}, {"sheet_heartsscores2024": "other"}):
        assert winners(read(data, wins_hearts="lowest", **answer)) == [("Farkle", "Ben"), ("Hearts", "Ann")]
    assert list(asked(book("Hearts", "Sheet2"), others="keep")) == ["sheet_sheet2"]
    assert winners(read(book("Lunch"), others="keep", game="bid")) == [("Bid", "Ben")]


def test_a_workbook_of_other_games_alone_is_asked_about_once(client, database):
    page = upload(client, book("Hearts", "Yahtzee"))
    assert "Another game: “Hearts”" in words(page)
    submit(client, submit(client, page, game="other"), confirm=True)
    upload(client, book("Hearts", "Yahtzee", "Uno"), confirm=True)
    assert list(titles(database)) == ["Hearts", "Uno", "Yahtzee"]


def test_a_file_that_names_no_game_can_be_of_a_title_of_the_family(client, database):
    client.post("/titles", data={"title": "Hearts", "wins": "lowest"})
    upload(client, "Date,Ann,Ben\n2024-03-25,1,2", confirm=True, game="hearts")
    assert winners(stored(database)) == [("Hearts", "Ann")]


def test_bg_stats_says_which_way_a_game_wins(client, database):
    client.post("/titles", data={"title": "Golf", "wins": "lowest"})
    long = "Ticket to Ride Map Collection: Volume 1 – Team Asia"
    games = [("Hearts", False), (long, True), ("golf", True), ("Pandemic", True)]
    scores = [{"playerRefId": 0, "score": "1"}, {"playerRefId": 1, "score": "2"}]
    text = json.dumps(
        {
            "players": [{"id": 0, "name": "Ann"}, {"id": 1, "name": "Ben"}],
            "games": [
                {"id": key, "name": name, "highestWins": highest, "cooperative": name == "Pandemic"}
                for key, (name, highest) in enumerate(games)
            ],
            "plays": [
                {"playDate": "2024-02-17", "gameRefId": key, "playerScores": scores} for key in range(4)
            ],
        }
    )
    page = upload(client, text, confirm=True, others="keep")
    assert "in the field unmarked" in words(page) and "Who wins" not in words(page)
    upload(client, text, confirm=True, others="keep", unmarked="skip")
    shortened = "Ticket to Ride Map Colle…e 1 – Team Asia"
    assert winners(stored(database)) == [("Hearts", "Ann"), (shortened, "Ben"), ("Golf", "Ann")]


@pytest.mark.parametrize(
    "names",
    [["=1+1", "Bud", "Farkle!", "Farkle 2", "Uno", "Uno!", "🎲", "Game"], ["1830"], ["Total"], ["Game 1"]],
)
def test_an_export_reads_back_whole(client, database, elsewhere, names):
    for day, name in enumerate(names):
        game = result({"Ann&Cy": 5, "Ben&Di": -9}, day, titled(name).key, note='@Ben said "oh", twice')
        lowest = tuple(replace(one, won=not one.won) for one in game.placings)
        store(database, game, replace(game, placings=lowest, lowest_wins=True, note="=A1" * (day % 2)))
    content = client.get("/history/export.csv").content
    cells = [row[at] for row in csv.reader(StringIO(content.decode("utf-8-sig"))) for at in (1, -1)]
    assert not [cell for cell in cells if cell.startswith(("=", "@", "1"))]
    upload(elsewhere, content, confirm=True)
    assert read(content.replace(b"Note", b"NOTE")) == read(content)
    other = elsewhere.app.state.registry.services.database
    assert stored(other) == stored(database)
    assert titles(other) == dict.fromkeys(names, "lowest")
    assert "Nothing new" in words(upload(client, content, confirm=True))


def test_the_first_release_s_export_still_reads():
    text = (
        "Date,Game,Player,Score,Game number,Team,Won,Rules,Bot,With bots,Ended early\n"
        "2030-01-01 12:00:00,Bid,Ann & Ben,5,7,,yes,Ours,,,yes\n2030-01-01 12:00:00,Bid,'007,9,7,,,Ours,,,yes"
    )
    assert outcomes(read(text)) == ["Ann & Ben 5 won, 007 9"]


def test_a_note_outlasts_a_corrected_file_and_a_fix(client, database):
    accept(client, MIXED)
    with database.writing() as connection:
        set_note(connection, 1, "Pie night", "")
    accept(client, MIXED.replace("900", "950"))
    assert (outcomes(stored(database)), stored(database)[0].note) == (["Ann 950 won, Ben 100"], "Pie night")
    fix(client, stored(database)[0], score=["1", "2"])
    assert (outcomes(stored(database)), stored(database)[0].note) == (["Ann 1, Ben 2 won"], "Pie night")
