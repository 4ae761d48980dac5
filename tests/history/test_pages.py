import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.past_games import person, result, store, words
from tests.support.shares import assert_mixed


def test_history_is_filtered_and_paged(client, database):
    games = [result({"Ann": 1000 + day, "Ben": 1}, day) for day in range(21)]
    store(database, *games, result({"Ann": 7, "Cy": 1}, 30, "bid"), result({"Cy": 7, "Ben": 1}, 31))
    query = f"game=farkle&person={person(database, 'Ann')}"
    first, last = client.get(f"/history?{query}"), words(client.get(f"/history?{query}&page={10**30}"))
    assert "21 games" in words(first)
    assert words(first).index("1,020") < words(first).index("1,001")
    assert f"?{query}&page=2".replace("&", "&amp;") in first.text
    assert "1,000" in last
    assert "1,001" not in last


def test_deleting_and_restoring_change_the_standings(client, database):
    _, key = store(database, result({"Ann": 9, "Ben": 1}), result({"Cy": 9, "Ben": 1}, 1))
    before = client.get("/history/standings").text
    client.post(f"/history/game/{key}/delete")
    assert "Cy" not in words(client.get("/history/standings"))
    assert "Cy 0 games" in words(client.get("/history/people"))
    assert "Cy" in words(client.get("/history/deleted"))
    client.post(f"/history/game/{key}/restore")
    assert client.get("/history/standings").text == before


def test_games_with_bots_are_told_apart(client, database):
    store(
        database, result({"Ann": 9, "Robo": 1}), result({"Ann": 9, "Robo": 1}), result({"Ann": 1, "Robo": 9})
    )
    assert "2 wins in 3 games" in words(client.get(f"/history/people/{person(database, 'Ann')}"))


def test_merging_warns_of_a_game_that_both_played_in(client, database):
    store(database, result({"Ann": 9, "Ben": 1}), result({"Annie": 9, "Ben": 1}))
    ask = f"/history/people/{person(database, 'Ann')}/merge?other="
    assert "probably two people" in words(client.get(ask + str(person(database, "Ben"))))
    assert "probably two people" not in words(client.get(ask + str(person(database, "Annie"))))


@pytest.mark.parametrize("path", ["", "/standings", "/records", "/people", "/deleted", "/export.csv"])
def test_pages_with_no_games(client, path):
    assert client.get(f"/history{path}").status_code == 200


NUMBERS = st.sampled_from([1, 2, 3, 0, -1, 2**63, -(2**63) - 1, "9" * 5000, "x"])
PATHS = ["", "/deleted", "/game/{}", "/table/{}", "/people/{}", "/people/{}/name", "/people/{}/merge"]
ACTIONS = [
    "/game/{}/delete",
    "/game/{}/restore",
    "/people/{}/name",
    "/people/{}/merge",
    "/people/{}/separate",
]
FIELDS = st.fixed_dictionaries(
    dict.fromkeys(["person", "page", "other", "keep"], NUMBERS)
    | {"name": st.text(max_size=45), "game": st.sampled_from(["", "bid", "\0"])}
)


def test_no_request_breaks_the_server(client, database):
    store(database, result({"Ann": 9, "Ben": 1}), result({"Cy": 9, "Ben": 1}, game="bid"))
    gets, posts = [], []

    @settings(max_examples=120)
    @given(st.sampled_from(PATHS), st.sampled_from(ACTIONS), NUMBERS, FIELDS)
    def request(path, action, key, fields):
        gets.append(client.get(f"/history{path.format(key)}", params=fields))
        posts.append(client.post(f"/history{action.format(key)}", data=fields))
        assert {gets[-1].status_code, posts[-1].status_code} <= {200, 404, 422}

    request()
    for answers in (gets, posts):
        assert_mixed([answer.is_success for answer in answers])
