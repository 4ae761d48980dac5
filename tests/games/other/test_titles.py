"""Any game that the family names: its scorepad, its record and its place in an event."""

import pytest

from gamenight.engine.registry import GAMES, is_game, titled
from tests.support.api_clients import Pad
from tests.support.events import FOURTEEN, Reunion, hidden
from tests.support.past_games import stored, words

HEARTS = titled("Hearts").key


def name_it(client, title="Hearts", **fields):
    return client.post("/titles", data={"title": title, "wins": "lowest"} | fields, follow_redirects=True)


def play(pad, *rounds):
    for index, points in enumerate(rounds):
        for side, own in enumerate(points):
            assert pad.write(f"{index}.{side}", {"points": own}).is_success
    return pad.state


def winners(database):
    return [[player.name for player in game.players if player.won] for game in stored(database)]


@pytest.mark.parametrize(
    "title", ["Uno", "Ticket to Ride", "Skip-Bo", "5 ~ 500/x?", "Mölkky", "<b>&", "麻雀"]
)
def test_a_key_holds_its_title_and_is_safe_in_an_address(client, title):
    game = titled(title)
    assert GAMES[game.key].title == title
    page = name_it(client, title)
    assert page.url.path == f"/score/{game.key}" and f"Keep score: {title}" in words(page)


@pytest.mark.parametrize("key", ["other", "other~", "other~-a", "other~~FF", "other~~41", "chess"])
def test_no_other_key_finds_a_game(client, key):
    assert not is_game(key) and client.get(f"/score/{key}").status_code == 404


def test_a_title_is_remembered_with_how_it_is_won(client):
    name_it(client, target="1,000")
    assert "Hearts Lowest wins, to 1,000" in words(client.get("/titles"))
    assert name_it(client, "HEARTS", target="1000").url.path == f"/score/{HEARTS}"
    assert "You have Hearts already" in words(name_it(client, "hearts", wins="highest"))
    assert client.post(f"/titles?game={HEARTS}", data={"wins": "highest", "rounds": "5"}).is_success
    assert "Hearts Highest wins, 5 rounds" in words(client.get("/titles"))
    for _ in range(2):
        assert "Hearts" not in words(client.post(f"/titles/forget?game={HEARTS}"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " "}, "needs a name"),
        ({"title": "oh hell"}, "That is Bid"),
        ({"target": "lots"}, "“lots” is not a whole number"),
        ({"rounds": "151"}, "150"),
    ],
)
def test_a_bad_answer_is_named(client, fields, cause):
    page = name_it(client, **fields)
    assert page.status_code == 422 and cause in words(page)


def test_the_lowest_wins_after_the_round_that_reaches_the_target(client, database):
    pad = Pad(client, HEARTS, 3, wins="lowest", target=50)
    assert not play(pad, [26, 0, 0], [30])["finished"]
    state = play(pad, [], [30, -10, 5])
    assert (state["scores"], state["winners"], state["finished"]) == ([56, -10, 5], [1], True)
    assert [side[0].name for side in stored(database)[0].finishing_order()] == ["Ben", "Cy", "Ann"]
    assert "Lowest score" in words(client.get("/history/records"))
    assert "Hearts" in words(client.get("/history/standings"))
    assert not pad.write("1.0", {"points": 3}).json()["finished"] and not stored(database)


def test_teams_share_a_score_and_a_gap_holds_back_the_end(client):
    pad = Pad(client, titled("Euchre").key, 4, teams=2, rounds=2)
    play(pad, [2, 9], [1])
    pad.write("0.1", None)
    state = pad.write("1.1", {"points": 4}).json()
    assert not state["finished"] and "Round 1 has no score" in state["missing"][0]["text"]
    state = play(pad, [2, 0])
    assert (state["scores"], state["winners"]) == ([3, 4, 3, 4], [1, 3])


@pytest.mark.parametrize(("rounds", "early"), [([[0, 0]], False), ([[3, 1], [2]], True)])
def test_a_game_with_no_set_end_may_end_after_any_whole_round(client, database, rounds, early):
    pad = Pad(client, titled("Yahtzee").key)
    play(pad, *rounds)
    assert pad.write("end", {}).json()["ended_early"] == stored(database)[0].ended_early == early


def test_changing_which_way_it_wins_leaves_past_games_alone(client, database):
    name_it(client)
    typed = {"date": "2024-03-25", "name": ["Ann", "Ben"], "score": ["40", "101"]}
    client.post(f"/score/{HEARTS}/result", data=typed | {"form": "a"})
    client.post(f"/titles?game={HEARTS}", data={"wins": "highest"})
    client.post(f"/score/{HEARTS}/result", data=typed | {"form": "b"})
    assert winners(database) == [["Ann"], ["Ben"]]


def test_it_is_the_usual_game_and_is_listed_while_unfinished(client):
    name_it(client, rounds="1")
    rules = hidden(client.get(f"/score/{HEARTS}"), "rules")
    pad = Pad.__new__(Pad)
    first = client.post(f"/score/{HEARTS}", data={"rules": rules, "name": ["Ann", "Ben"]}).url.path[3:]
    pad.client, pad.code = client, first
    assert "Hearts scorepad" in words(client.get("/"))
    assert play(pad, [1, 25])["winners"] == [0]
    pad.code = client.post(f"/usual/{first}").url.path[3:]
    assert pad.code != first and play(pad, [9, 2])["winners"] == [1]


def test_it_can_be_a_round_of_an_event(client, database):
    name_it(client, rounds="1")
    reunion = Reunion(client, database, FOURTEEN[:8])
    reunion.draw(HEARTS)
    play(reunion.pad(1), [20, 6, 9, 9])
    reunion.paper(2, "3", "23", "5", "5")
    points = reunion.points()
    (loser, winner, *_), (other_winner, other_loser, *_) = reunion.names_at(1), reunion.names_at(2)
    assert points[winner] == points[other_winner] > points[loser] == points[other_loser]


@pytest.mark.parametrize("path", ["/play/{}", "/rules/{}/summary", "/strategy/{}"])
def test_it_has_no_online_play_or_rulebook(client, path):
    assert client.get(path.format(HEARTS)).status_code == 404
