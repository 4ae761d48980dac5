"""Running an event: guests, draws, tables, standings and the champion."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.events.standings import place_points
from gamenight.history.past_games import PastGame, Player
from tests.support.api_clients import bearer
from tests.support.events import FOURTEEN, Reunion, hidden
from tests.support.past_games import person, result, store, stored, words
from tests.support.shares import assert_mixed


@pytest.fixture
def reunion(client, database):
    return Reunion(client, database)


@given(st.lists(st.integers(0, 3), min_size=2, max_size=12))
def test_every_table_averages_fifty_whatever_its_size_and_ties(scores):
    players = [
        Player(at + 1, "", "", at, at, score, score == max(scores), {}, None)
        for at, score in enumerate(scores)
    ]
    game = PastGame(*[None] * 11, players=tuple(players))
    worth = {game.best_seats[key].side: points for key, _, points in place_points(game)}
    assert sum(worth.values()) == 50 * len(scores)
    assert sorted(range(len(scores)), key=worth.get) == sorted(range(len(scores)), key=scores.__getitem__)


def test_an_event_from_its_first_draw_to_its_champion(client, database):
    reunion = Reunion(client, database, FOURTEEN[:6], "<b>Lake</b> week")
    first = reunion.draw(sizes="5")
    pad, names = reunion.pad(1), reunion.names_at(1)
    pad.turns(1_000, 3_000, 2_000)
    for page in (reunion.get(), reunion.get("/screen")):
        assert f"{names[1]} 3,000" in words(page) and "<b>Lake" not in page.text
    assert reunion.points() == {}
    pad.write("end", {})
    expected = dict(zip(names, (50, 100, 75, 12.5, 12.5), strict=True))
    assert reunion.points() == expected | {reunion.event.names(first.sitting_out)[0]: 50}

    reunion.draw(sizes="3-3")
    for number in (1, 2):
        reunion.play(number, *(3_000 if name == names[1] else 1_000 for name in reunion.names_at(number)))
    champion = names[1]
    assert "Find your table" in client.get("/").text
    for _ in range(2):
        assert f"{champion} is the champion" in words(reunion.post("status", status="ended"))
    assert f"{champion} is the champion" in words(reunion.get("/screen"))
    assert f"Won by {champion}" in words(client.get("/events"))
    assert reunion.path in client.get(f"/history/table/{pad.code}").text
    assert "Find your table" not in client.get("/").text
    assert "is over" in words(reunion.post("arrive", others="Late"))
    assert "Draw round 3" in words(reunion.post("status", status="going"))


def test_standings_follow_deletions_and_renames(client, database):
    reunion = Reunion(client, database, ["Ann", "Ben"])
    reunion.draw()
    winner, loser = reunion.names_at(1)
    reunion.play(1, 2_000, 1_000)
    client.post(f"/history/people/{person(database, winner)}/name", data={"name": "Zed"})
    assert reunion.points() == {"Zed": 100, loser: 0}
    reunion.draw()
    assert sorted(reunion.names_at(1)) == [loser, "Zed"]
    client.post(f"/history/game/{stored(database)[0].id}/delete")
    assert reunion.points() == {}


def test_people_arrive_and_leave_between_rounds(client, database):
    store(database, result({"Rose": 9, "Ben": 1}))
    reunion = Reunion(client, database, ["Ann, ben;  Cal", "", "Typo"])
    reunion.post("leave", name="Typo")
    assert reunion.event.guests == dict.fromkeys(["Ann", "Ben", "Cal"], True)
    reunion.draw()
    for _ in range(2):
        reunion.post("leave", name="Cal")
        reunion.post("arrive", known="Rose", others="Dee")
    reunion.draw()
    assert sorted(reunion.names_at(1)) == ["Ann", "Ben", "Dee", "Rose"]
    assert "Cal Away" in words(reunion.get("/guests"))
    refused = reunion.post("arrive", others="Eve\n" + "x" * 41)
    assert "40 characters" in words(refused) and "Eve\n" in refused.text
    assert "100 people at most" in words(reunion.post("arrive", others=",".join(map(str, range(97)))))


def test_two_phones_at_once_make_one_event_one_draw_and_one_table(client, database):
    fields = {"form": hidden(client.get("/events/new"), "form"), "name": "Twice", "others": "Ann,Ben"}
    assert len({client.post("/events/new", data=fields).url for _ in range(2)}) == 1
    reunion = Reunion(client, database)
    with ThreadPoolExecutor() as pool:
        draws = [*pool.map(lambda game: reunion.post("draw", game=game, seen=""), ["bid", "farkle"] * 2)]
        codes = set(pool.map(lambda kind: reunion.open(2, kind), ["pad", "online"] * 2))
    assert {answer.status_code for answer in draws} == {200}
    assert len(reunion.event.plan.rounds) == 1 and codes == set(reunion.event.tables) and len(codes) == 1


def test_a_round_is_drawn_again_only_until_a_table_opens(reunion):
    old = reunion.draw()
    reunion.post("leave", name="Ann")
    stale = reunion.post("draw", game="bid", sizes="5-5-4", seen=old.draw, again=True)
    assert "do not fit the 13" in words(stale)
    new = reunion.draw("bid", again=True)
    assert reunion.event.plan.rounds == [new]
    assert "drawn again" in words(reunion.post("open", draw=old.draw, table=1, kind="pad"))
    pad = reunion.pad(1)
    assert "draw stands" in words(reunion.post("draw", game="bid", seen=new.draw, again=True))
    pad.write("end", {})
    assert reunion.event.can_redraw and reunion.open(1, "online") != pad.code


def test_an_online_table_seats_people_where_they_were_drawn(client, reunion):
    reunion.draw("hand-and-foot", "4-4-4")
    names = reunion.names_at(1)
    path = f"/api/tables/{reunion.open(1, 'online')}"
    for name in (names[2].upper(), names[3], names[0], "Walk-in"):
        joined = client.post(f"{path}/actions", json={"action": "join", "name": name}, headers=bearer(name))
    assert joined.json()["players"] == [names[0], "Walk-in", names[2], names[3]]
    client.post(f"{path}/actions", json={"action": "start"}, headers=bearer(names[0]))
    assert "Walk-in" in words(reunion.get("/screen"))


def test_no_request_breaks_the_server(client, reunion):
    answers = []
    texts = st.sampled_from(["", "1", "-1", "9" * 30, "bid", "pad", "going", "deleted", "\0", "5-5-4"])
    names = ["name", "known", "others", "game", "sizes", "seen", "again", "draw", "table", "kind", "status"]
    names += ["person", "other", "to", "version", "code", "moved", "same", "round"]
    tails = ["", "/screen", "/guests", "/draw", "/end", "/arrive", "/leave", "/open", "/status", "/name"]
    draw = reunion.draw().draw
    tails += [f"/rounds/{draw}{tail}" for tail in ("", "/move", "/swap", "/start-over", "/remove")]

    @settings(max_examples=60)
    @given(
        st.sampled_from([1, 1, 1, 2, 2**63]),
        st.sampled_from(tails),
        st.fixed_dictionaries(dict.fromkeys(names, texts)),
    )
    def request(key, tail, fields):
        path = f"/events/{key}{tail}"
        answers.extend([client.get(path, params=fields), client.post(path, data=fields)])
        assert max(answer.status_code for answer in answers[-2:]) < 500

    request()
    assert_mixed([answer.is_success for answer in answers if answer.status_code != 405])


def test_the_same_form_with_another_event_in_it_is_a_second_event(client):
    form = hidden(client.get("/events/new"), "form")
    sent = [("Picnic", "Ann,Ben"), ("Reunion", "Ann,Ben"), ("Picnic", "Ann,Cy"), ("Picnic", "Ann,Ben")]
    made = [
        client.post("/events/new", data={"form": form, "name": name, "others": who}) for name, who in sent
    ]
    assert [answer.url.path for answer in made] == ["/events/1", "/events/2", "/events/3", "/events/1"]
