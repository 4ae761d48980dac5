"""Games sent home from the pocket edition, and rules and names sent to it. `elsewhere` is the phone."""

import json
import re
from dataclasses import replace

import pytest

from gamenight.engine.registry import GAMES, titled
from gamenight.history.past_games import sheet_of
from gamenight.history.results import set_note
from gamenight.house_rules.family_text import read_cover, write_cover
from gamenight.house_rules.rule_sets import make_usual, rule_sets_for, save_notes, save_rule_set
from gamenight.house_rules.titles import family_titles, remember_title
from gamenight.people.people import names_to_offer
from gamenight.send_home.parcel import ADDRESS, games_to_send, pack_games
from gamenight.storage.backups import back_up, restore_from
from gamenight.storage.database import Database
from tests.support import past_games
from tests.support.api_clients import SHORT, ApiTable, Pad
from tests.support.past_games import stored, words

YAHTZEE = titled("Yahtzee")


@pytest.fixture
def phone(elsewhere):
    return elsewhere.app.state.registry.database


def packed(database, sender=""):
    with database.reading() as connection:
        return pack_games(connection, games_to_send(connection), sender)


def send(client, parcel, **fields):
    text = parcel if isinstance(parcel, str | bytes) else parcel.as_text()
    return past_games.upload(client, text, "parcel", **{"confirm": True} | fields)


def farkle_pad(client, points=1_000):
    pad = Pad(client, "farkle", preset="standard", target=1_000)
    pad.write("first", {"seat": 0})
    assert pad.turns(points, 0)["finished"]
    return pad


def paper(client, game="farkle", scores=(10_000, 900)):
    typed = {"form": "a", "date": "2024-03-01", "name": ["Gran", "Ann"], "score": list(scores)}
    assert client.post(f"/score/{game}/result", data=typed).status_code == 200


def whole(database):
    """All that the history knows of each game, but for where it came from."""
    with database.reading() as connection:
        return [
            (
                replace(past, id=0, code=None, source="", players=()),
                [one._replace(person=bool(one.person), badge=0) for one in past.players],
                sheet_of(connection, past.id),
            )
            for past in stored(database)
        ]


def test_every_kind_of_game_arrives_whole_and_once(client, database, elsewhere, phone):
    farkle_pad(elsewhere)
    for game in GAMES:
        ApiTable(elsewhere, game, (None, "easy", "easy", "easy"), SHORT[game]).play()
    paper(elsewhere)
    elsewhere.post("/titles", data={"title": "Yahtzee", "wins": "lowest"})
    paper(elsewhere, YAHTZEE.key, (12, 30))
    with phone.writing() as connection:
        set_note(connection, stored(phone)[-1].id, "Gran’s birthday", "")
    parcel = packed(phone)

    preview = send(client, parcel, confirm=False)
    assert "Add 6 games" in words(preview) and stored(database) == []
    carried = re.findall('name="carried" value="(.*?)"', preview.text)
    assert "Added 6 games" in words(client.post(ADDRESS, data={"carried": carried, "confirm": True}))
    assert whole(database) == whole(phone)
    assert [past.lowest_wins for past in stored(database) if past.game == YAHTZEE.key] == [True]
    assert sum(bool(sheet) for *_, sheet in whole(database)) == 4
    with database.reading() as connection:
        assert rule_sets_for(connection, YAHTZEE)[0].rules.options.lowest_wins()
    for past in stored(database):
        assert "Sent from a phone" in words(client.get(f"/history/game/{past.id}"))

    assert "Nothing new" in words(send(client, parcel))
    assert "Nothing new" in words(send(elsewhere, packed(database)))
    assert len(stored(database)) == len(stored(phone)) == 6


def test_a_correction_replaces_its_game_and_an_old_file_does_not_take_it_back(
    client, database, elsewhere, phone
):
    pad, first = farkle_pad(elsewhere), packed(phone)
    send(client, first)
    for points in (1_500, 1_000, 2_000):
        pad.write(0, {"seat": 0, "points": points})
        assert "Replaced 1 game" in words(send(client, packed(phone)))
        assert "Nothing new" in words(send(client, first))
        assert [past.players[0].score for past in stored(database)] == [points]


def test_an_undone_parcel_can_be_sent_again_and_a_deleted_game_stays_deleted(
    client, database, elsewhere, phone
):
    pad = farkle_pad(elsewhere)
    send(client, packed(phone))
    client.post("/history/imports/1/undo")
    assert stored(database) == []
    assert "Added 1 game" in words(send(client, packed(phone)))
    client.post(f"/history/game/{stored(database)[0].id}/delete")
    pad.write(0, {"seat": 0, "points": 1_500})
    assert "Nothing new" in words(send(client, packed(phone)))
    assert stored(database) == []


def test_two_games_with_the_same_scores_are_two_but_one_typed_in_at_home_is_not(
    client, database, elsewhere, phone
):
    paper(client)
    typed = {"form": "b", "date": "2024-03-01", "name": ["gran", "ann"], "score": [10_000, 900]}
    elsewhere.post("/score/farkle/result", data=typed)
    farkle_pad(elsewhere)
    send(client, packed(phone))
    farkle_pad(elsewhere)
    send(client, packed(phone))
    assert sorted(past.source for past in stored(database)) == ["paper", "pocket", "pocket"]


def test_a_phone_that_began_from_a_backup_sends_only_what_is_new(client, database, tmp_path):
    farkle_pad(client)
    paper(client)
    past_games.store(database, past_games.result({"Ann": 5, "Cy": 3}))
    back_up(database.folder, tmp_path / "backup")
    restore_from(tmp_path / "backup", tmp_path / "phone")
    phone = Database(tmp_path / "phone")
    past_games.store(phone, past_games.result({"Ann": 7, "Cy": 3}))
    past_games.store(database, past_games.result({"Ann": 9, "Cy": 3}))
    client.post(f"/history/game/{stored(database)[0].id}/delete")
    assert "Added 1 game." in words(send(client, packed(phone)))
    phone.close()


def test_a_title_joins_the_familys_own_and_keeps_its_settings(client, database, elsewhere, phone):
    with database.writing() as connection:
        remember_title(connection, YAHTZEE, {})
    elsewhere.post("/titles", data={"title": "yahtzee", "wins": "lowest"})
    paper(elsewhere, titled("yahtzee").key)
    send(client, packed(phone))
    with database.reading() as connection:
        assert family_titles(connection) == [YAHTZEE]
        assert not rule_sets_for(connection, YAHTZEE)[0].rules.options.lowest_wins()


def test_the_phone_takes_the_rules_and_names_once(client, database, elsewhere, phone):
    paper(client)
    with database.writing() as connection:
        ours = save_rule_set(connection, "Ours", GAMES["farkle"].rules({"target": 5_000}))
        make_usual(connection, save_notes(connection, ours, {"introduction": "Bring pie."}, []))
        remember_title(connection, YAHTZEE, {"wins": "lowest"})
        write_cover(connection, {"family": "The Lees"})
    for _ in range(2):
        assert send(elsewhere, client.get(f"{ADDRESS}/family").content).status_code == 200
    with database.reading() as home, phone.reading() as away:
        for game in (*GAMES.values(), YAHTZEE):
            assert rule_sets_for(away, game) == rule_sets_for(home, game)
        assert names_to_offer(away) == ["Ann", "Gran"]
        assert read_cover(away)["family"] == "The Lees"
    assert stored(phone) == []


@pytest.mark.parametrize(
    ("sender", "linked"), [("https://a.test/b/", True), ("javascript://a.test/%0Ax", False)]
)
def test_the_way_back_leads_only_to_a_web_address(client, elsewhere, phone, sender, linked):
    paper(elsewhere)
    assert ("a.test" in send(client, packed(phone, sender)).text) == linked


def test_bad_parcels_are_refused_by_name_and_store_nothing(client, database, elsewhere, phone):
    farkle_pad(elsewhere)
    parcel = packed(phone)

    def changed(**fields):
        data = json.loads(parcel.as_text())
        sheet = data["games"][0]["sheet"] | fields.pop("sheet", {})
        return json.dumps(data | {"games": [data["games"][0] | fields | {"sheet": sheet}]})

    for text, cause in [
        ("", "is empty"),
        ("Date,Ann", "not plain JSON"),
        ("[" * 5_000, "not plain JSON"),
        ('{"moves": []}', "holds something else"),
        ('{"parcel": 2}', "newer Game night"),
        ("SQLite format 3\0", "That is a backup"),
        (changed(game="chess"), "no game called"),
        (changed(played="1066-10-14T10:00"), "before 1900"),
        (changed(note="x" * 200), "140 characters"),
        (changed(sheet={"sides": [[0], [7]]}), "does not fit"),
        (changed(sheet={"remarks": ["{0.__class__}"]}), "does not fit"),
        (changed(sheet={"remarks": ["{5}"]}), "does not fit"),
    ]:
        answer = send(client, text)
        assert answer.status_code == 422 and cause in words(answer), text[:80]
    assert stored(database) == []
    cut = client.post(ADDRESS, data={"carried": parcel.as_link_ending()[:-9], "confirm": True})
    assert "did not arrive whole" in words(cut)
    send(client, changed(sheet={"remarks": ["{1} took over from {{Al}}."]}))
    assert "Ben took over from {Al}." in words(client.get("/history/game/1"))
