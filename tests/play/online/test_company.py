"""Reactions, and each person's color and emblem."""

from random import Random

from gamenight.play.online import reactions
from gamenight.storage.database import Database
from tests.support.api_clients import SHORT, ApiTable, Lobby, Pad
from tests.support.serving import client_of, services_in


def test_a_set_phrase_reaches_everyone_and_leaves_the_number(client):
    table = ApiTable(client, "hand-and-foot")
    number = table.number
    assert table.act(1, "react", phrase="Nice book!").json()["number"] == number
    (seen,) = table.update()["reactions"]
    assert (seen["seat"], seen["text"]) == (1, "Nice book!")
    assert table.get("/story").json()["reactions"] == [seen]


def test_only_players_send_only_set_phrases_and_not_in_a_flood(client, monkeypatch):
    monkeypatch.setattr(reactions, "LEAST_GAP", 3_600)
    table = ApiTable(client, "bid")
    assert table.act(None, "react", phrase="Wow!").status_code == 403
    assert table.act(0, "react", phrase="I hold the ace").status_code == 422
    assert [table.act(seat, "react", phrase="Wow!").status_code for seat in (0, 0, 1)] == [200, 429, 200]


def test_a_person_keeps_their_badge_in_every_game_and_after_a_restart(client, services):
    ann, ben = (seat["badge"] for seat in ApiTable(client, "bid").update()["seats"])
    assert ann != ben
    lobby = Lobby(client)
    lobby.act("cy", "join", name="Cy")
    lobby.act("ben", "join", name="BEN")
    assert [seat["badge"] for seat in lobby.update()["seats"][:3]] == [ann, ben + 1, ben]
    assert Pad(client, "farkle").state["badges"] == [ann, ben]
    with client_of(services_in(Database(services.database.folder), Random(0))) as restarted:
        assert Pad(restarted, "farkle", ["Ben", "Ann"]).state["badges"] == [ben, ann]


def test_a_badge_follows_a_rename(client):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    table.play()
    badge = table.update()["seats"][0]["badge"]
    assert "Annie" in client.post("/history/people/1/name", data={"name": "Annie"}).text
    assert Pad(client, "bid", ["Annie", "Ben"]).state["badges"][0] == badge
