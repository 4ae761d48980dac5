"""The preview's choices, and putting an import right: by another file, by hand, or by undoing it."""

import re
from dataclasses import replace
from datetime import datetime

import pytest

from tests.support.past_games import listed, person, result, store, stored, upload, words
from tests.support.score_files import accept, case, fix, outcomes, rows, submit, undo

BEFORE, AFTER = case("corrected-before.csv"), case("corrected-after.csv")
WRONG, RIGHT = "Ann 90 won, Ben 59", "Ann 90, Ben 95 won"


def on_day(scores, day, game="bid", **details):
    return replace(result(scores, game=game), played=datetime.fromisoformat(day), **details)


@pytest.mark.parametrize("name", ["workbook.xlsx", "bg-stats.json", "no-game-column.csv"])
def test_every_kind_of_file_goes_through_one_route_and_can_be_fixed(client, database, name):
    assert "Added 1 game" in words(upload(client, case(name), game="Farkle", confirm=True))
    [before] = stored(database)
    fix(client, before)
    assert stored(database) == [before]
    fix(client, before, winner="1")
    assert outcomes(stored(database)) == ["Ann 10150, Ben 7300 won"]


def test_the_game_is_asked_for(client):
    assert "Which game was played?" in words(upload(client, case("no-game-column.csv"), confirm=True))
    answer = words(upload(client, case("no-game-column.csv"), game="chess", confirm=True))
    assert "Which game was played?" in answer and "field game (" in answer


def test_an_open_question_stores_nothing_and_names_its_field(client, database):
    answer = words(upload(client, case("player-named-day.csv"), confirm=True))
    assert "Is “Day” a player?" in answer and "field column_day_1 (own scores, skip" in answer
    assert stored(database) == []
    upload(client, case("player-named-day.csv"), confirm=True, column_day_1="own scores")
    assert len(stored(database)) == 3


def test_answers_are_remembered_for_their_layout_until_the_import_is_undone(client, database):
    def month(number, title=""):
        return f"{title}\nTag,Wer,Punkte\n1/{number}/2024,Ann,5{number}\n1/{number}/2024,Ben,4"

    answers = {"column_wer_1": "player", "column_punkte_1": "score", "game": "bid", "order": "day"}
    submit(client, submit(client, upload(client, month(2)), **answers), confirm=True)
    for confirm in (False, True):
        assert "taken to be Bid, as it was last time" in words(upload(client, month(3), confirm=confirm))
    assert [(one.game, one.played.month) for one in stored(database)] == [("bid", 2), ("bid", 3)]
    assert "1 question about this file Which game" in words(upload(client, month(4, "Farkle")))
    assert "4 questions" in words(upload(client, month(4).replace("Ann,5", "Ann,1000")))
    assert "4 questions" in words(upload(client, month(4).replace("Tag", "Datum")))
    undo(client, 1), undo(client, 2)
    assert "4 questions" in words(upload(client, month(4)))


def test_only_what_was_chosen_is_remembered(client, database):
    accept(client, "Date,Game,Ann,Ben,Cy\n2024-02-17,Bid,5,4,")
    upload(client, "Date,Game,Ann,Ben,Cy\n2024-03-17,Bid,1,2,7", confirm=True)
    assert outcomes(stored(database))[1] == "Ann 1, Ben 2, Cy 7 won"


def test_a_changed_role_is_shown_before_it_is_imported(client, database):
    text = "Date,Game,Ann,Ben,Cy\n2024-02-17,Bid,5,4,7"
    again = submit(client, upload(client, text), confirm=True, column_cy_1="skip")
    assert "Nothing is stored yet" in words(again) and stored(database) == []
    submit(client, again, confirm=True)
    assert outcomes(stored(database)) == ["Ann 5 won, Ben 4"]


def test_doubtful_games_come_first_and_those_that_are_not_listed_are_imported_too(client, database):
    text = "Date,Game,Ann,Ben\n" + "".join(f"2024-02-17,Bid,{100 + n},229\n" for n in range(130))
    preview = upload(client, text)
    assert [int(line) for line in re.findall(r">Line (\d+)<", preview.text)] == [131, *range(2, 101)]
    assert "And 30 more." in words(preview)
    submit(client, preview, confirm=True)
    assert len(stored(database)) == 130


@pytest.mark.parametrize(
    ("choice", "left"),
    [({}, [RIGHT]), ({"stored_1": "add"}, [WRONG, RIGHT]), ({"stored_1": "skip"}, [WRONG])],
)
def test_a_corrected_file_offers_to_replace_the_game(client, database, choice, left):
    accept(client, BEFORE)
    preview = upload(client, AFTER)
    assert "0 the same 1 changed 0 new 0 gone" in words(preview)
    first, second = (words(submit(client, preview, confirm=True, **choice)) for _ in range(2))
    assert first == second
    assert outcomes(stored(database)) == left


def test_nothing_is_replaced_that_a_preview_did_not_offer(client, database):
    preview = upload(client, AFTER)
    accept(client, BEFORE)
    assert "1 changed" in words(submit(client, preview, confirm=True))
    assert outcomes(stored(database)) == [WRONG]


def test_changed_games_that_are_not_listed_go_by_their_default(client, database):
    def games(score):
        return "Date,Game,Ann,Ben\n" + "".join(f"{1910 + n}-02-17,Bid,50,{score}\n" for n in range(102))

    accept(client, games(40))
    accept(client, games(60), stored_1="skip")
    assert outcomes(stored(database)) == ["Ann 50 won, Ben 40"] + ["Ann 50, Ben 60 won"] * 101


@pytest.mark.parametrize(
    ("past", "text"),
    [
        (on_day({"Ann": 9, "Ben": 8}, "2024-03-25"), rows("Ann,1", "Ben,2")),
        (on_day({"Ann": 1, "Ben": 8}, "2024-03-25", source="pad"), rows("Ann,1", "Ben,2")),
    ],
    ids=["no score in common", "a scorepad's"],
)
def test_what_is_likely_another_game_is_kept(client, database, past, text):
    store(database, past)
    assert "same day and people" in words(upload(client, text))
    accept(client, text)
    assert len(stored(database)) == 2


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize(
    ("past", "content", "right"),
    [
        (
            on_day({"Ann": 10_200, "Ben": 10_200, "Cal": 6_100}, "2024-04-03", "farkle"),
            case("winner-column.csv"),
            "Ann 10200, Ben 10200 won, Cal 6100",
        ),
        (
            on_day({"Ann": 9_000, "Ben&Dee": 7_000, "Cal": 9_000}, "2024-04-02", "hand-and-foot"),
            case("team-slip.csv"),
            "Ann+Cal 9000 won, Ben+Dee 7000",
        ),
        (
            on_day({"Ann and Ben": 9, "Cy/Di": 4}, "2024-03-25", "hand-and-foot"),
            rows("Ann and Ben,9", "Cy/Di,4", game="H&F"),
            "Ann+Ben 9 won, Cy+Di 4",
        ),
    ],
    ids=["winner", "teams", "pairs"],
)
def test_a_misread_game_is_put_right_by_its_own_file(client, database, past, content, right, deleted):
    [key] = store(database, past)
    if deleted:
        client.post(f"/history/game/{key}/delete")
    assert "Replaced 1 game" in words(accept(client, content, **{"stored_1": "replace"} if deleted else {}))
    assert outcomes(stored(database)) == [right]
    assert "Ann and Ben" not in listed(database)
    assert "Nothing new" in words(upload(client, content))


def test_undoing_removes_the_games_and_only_the_people_that_came_with_them(client, database):
    [key] = store(database, result({"Ann": 1, "Zed": 2}))
    client.post(f"/history/game/{key}/delete")
    preview = upload(client, case("column-per-player.csv"))
    submit(client, preview, confirm=True)
    assert "Added 3 games, on" in words(client.get("/history/import"))
    for _ in range(2):
        assert "The import is undone" in words(undo(client, 1))
    assert stored(database) == []
    assert listed(database) == ["Ann", "Zed"]
    assert "Undo an import" not in words(client.get("/history/import"))
    assert "Added 3 games" in words(submit(client, preview, confirm=True))
    assert client.get(f"/history/imports/{10**30}").status_code == 404


@pytest.mark.parametrize(
    ("order", "bens"), [((3, 2, 1), [2, 1]), ((1, 3, 2), [3, 2]), ((2, 3, 1), [3, 1]), ((2, 1, 3), [3, 3])]
)
def test_imports_that_replaced_one_another_can_be_undone_in_any_order(client, database, order, bens):
    for score in (1, 2, 3):
        accept(client, rows("Ann,9", f"Ben,{score}"))
    for key, left in zip(order, [[f"Ann 9 won, Ben {score}"] for score in bens] + [[]], strict=True):
        undo(client, key)
        assert outcomes(stored(database)) == left


def test_undoing_keeps_the_merges_made_since(client, database):
    store(
        database,
        replace(result({"Ann": 1, "Zed": 2}), source="paper"),
        replace(result({"Anne": 1, "Zed": 2}, 1), source="paper"),
    )
    accept(client, rows("Annie,9", "Ben,1"))
    annie = person(database, "Annie")
    for name in ("Ann", "Anne"):
        client.post(f"/history/people/{annie}/merge", data={"other": person(database, name), "keep": annie})
    undo(client, 1)
    assert outcomes(stored(database)) == ["Annie 1, Zed 2 won"] * 2
    assert listed(database) == ["Annie", "Zed"]


def test_a_fix_keeps_what_the_form_does_not_show(client, database):
    store(database, result({"Ann": 1, "Robo": 2, "Bne": 3}, ended_early=True))
    client.post(f"/history/people/{person(database, 'Ann')}/name", data={"name": "Anne"})
    [before] = stored(database)
    fix(client, before, name=["Anne", "Robo", "Ben"], date="2024-01-05")
    [after] = stored(database)
    assert after.players[:2] == before.players[:2] and after.players[2].name == "Ben"
    assert replace(after, players=()) == replace(before, players=(), played=datetime(2024, 1, 5, 12))
    assert "Bne" not in listed(database)


@pytest.mark.parametrize("keeps_versions", [True, False], ids=["today", "fixed in an earlier release"])
def test_the_file_does_not_undo_a_fix(client, database, keeps_versions):
    accept(client, BEFORE)
    fix(client, stored(database)[0], score=["90", "95"], date="2024-03-09")
    fix(client, stored(database)[0], date="2024-03-10")
    if not keeps_versions:
        with database.writing() as connection:
            connection.exec_driver_sql("UPDATE results SET version_of = NULL")
    assert "Nothing new" in words(upload(client, BEFORE, confirm=True))
    assert outcomes(stored(database)) == [RIGHT]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"name": ["Ann"], "score": ["1"]}, "needs two players"),
        ({"team": ["1", "1"]}, "needs two players or two teams"),
        ({"winner": "5"}, "The winner is no longer in this game"),
    ],
)
def test_a_slip_in_a_fix_changes_nothing(client, database, changes, reason):
    accept(client, BEFORE)
    assert reason in words(fix(client, stored(database)[0], **changes))
    assert outcomes(stored(database)) == [WRONG]


def test_a_fix_cannot_bring_back_a_game_that_is_gone_or_change_a_table_s(client, database):
    accept(client, BEFORE)
    form = client.get("/score/bid/result?change=1")
    undo(client, 1)
    assert submit(client, form).status_code == 404 and stored(database) == []
    [key] = store(database, on_day({"Ann": 1, "Ben": 2}, "2024-03-01", source="pad"))
    assert submit(client, form, form=f"result_{key}").status_code == 404
