import re
from datetime import date

import pytest

from tests.support.past_games import stored, upload, words


def send(client, game="farkle", **fields):
    typed = {"form": "a", "date": "2024-03-25", "name": ["Ann", "Ben", ""], "score": ["10,350", "9000", ""]}
    return client.post(f"/score/{game}/result", data=typed | fields)


def outcome(game):
    return [(player.name, player.score, player.won) for player in game.players]


def test_a_result_is_saved_once_and_can_be_fixed(client, database):
    send(client)
    page = send(client)
    assert "Mar 25, 2024 · Kept on paper" in words(page)
    [game] = stored(database)
    assert (outcome(game), game.played.date()) == (
        [("Ann", 10_350, True), ("Ben", 9_000, False)],
        date(2024, 3, 25),
    )
    form = client.get(re.search(r'href="(/score/[^"]+)">Fix this result', page.text)[1]).text
    assert 'value="10350"' in form
    send(client, form=re.search(r'name="form" value="(\w+)"', form)[1], score=["1", "2"], date="2024-03-24")
    [game] = stored(database)
    assert (outcome(game), game.played.day) == ([("Ann", 1, False), ("Ben", 2, True)], 24)
    upload(client, client.get("/history/export.csv").text)
    assert len(stored(database)) == 1


def test_partners_share_a_score(client, database):
    send(client, "hand-and-foot", name=["Ann", "Ben", "Cy", "Di"], score=["−200", "", "", "4100"])
    assert outcome(stored(database)[0]) == [
        ("Ann", -200, False),
        ("Ben", 4_100, True),
        ("Cy", -200, False),
        ("Di", 4_100, True),
    ]


@pytest.mark.parametrize(("winner", "won"), [("1", [False, True]), ("shared", [True, True])])
def test_a_tie_asks_who_won(client, database, winner, won):
    assert "Who won?" in words(send(client, score=["500", "500"])) and not stored(database)
    send(client, score=["500", "500"], winner=winner)
    assert [player.won for player in stored(database)[0].players] == won


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"score": ["12.5", "3"]}, "“12.5” is not a score"),
        ({"score": ["12", ""]}, "Give the score for Ben"),
        ({"score": ["1", "2", "3"]}, "Every score needs a name"),
        ({"name": ["Ann", "ann"]}, "already someone called"),
        ({"name": ["Ann"], "score": ["5"]}, "2 to 12 players"),
        ({"date": "3000-01-01"}, "in the future"),
        ({"date": "soon"}, "Choose the date"),
    ],
)
def test_a_slip_is_named_and_what_was_typed_stays(client, database, fields, reason):
    page = send(client, **fields)
    assert page.status_code == 422 and reason in words(page) and 'value="Ann"' in page.text
    assert not stored(database)


def test_the_same_form_with_another_game_in_it_is_a_second_game(client, database):
    for score in ("10,350", "8000", "10350"):
        send(client, score=[score, "9000", ""])
    assert [game.players[0].score for game in stored(database)] == [10_350, 8_000]


def test_what_a_fix_replaced_can_be_put_back_and_so_can_the_fix(client, database):
    send(client)
    [first] = stored(database)
    for _ in range(2):
        page = send(
            client, form=f"result_{first.id}", name=["Ann", "Cy"], score=["1", "2"], date="2024-03-24"
        )
    [fixed] = stored(database)
    for wanted in (first, fixed):
        [version] = re.findall(r'name="version" value="(\d+)"', page.text)
        for _ in range(2):
            page = client.post(f"/history/game/{first.id}/put-back", data={"version": version})
        [game] = stored(database)
        assert (game.id, game.played, outcome(game)) == (first.id, wanted.played, outcome(wanted))
        assert wanted.players[1].name in words(client.get("/history/standings?period=all"))
    assert client.get(f"/history/game/{version}").status_code == 404
