"""What players say, their video call, and each person's color and emblem."""

from datetime import timedelta
from random import Random

import pytest

from gamenight.play.online import company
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


def said_at(table):
    return [(line["seat"], line["name"], line["text"]) for line in table.update()["reactions"]]


def test_a_typed_line_and_the_call_outlast_a_restart(client, services):
    table = ApiTable(client, "bid")
    table.act(0, "react", phrase="  <b>Hi</b>\n\u202efrom Ohio 👩‍👧 ")
    table.act(1, "video-call", link="https://meet.test/family")
    with client_of(services_in(Database(services.database.folder), Random(0))) as restarted:
        again = ApiTable.at(restarted, "bid", table.code)
        assert said_at(again) == [(0, "Ann", "<b>Hi</b> from Ohio 👩‍👧")]
        assert again.update()["video_call"] == "https://meet.test/family"


def test_a_line_in_a_lobby_stays_its_speakers_when_seats_change(client):
    lobby = Lobby(client)
    lobby.act("ben", "join", name="Ben")
    lobby.act("ben", "react", phrase="Hello")
    lobby.act("ben", "swap", seat=0, other=1)
    assert said_at(lobby) == [(0, "Ben", "Hello")]
    lobby.act("ben", "remove-seat", seat=0)
    assert said_at(lobby) == [(None, "Ben", "Hello")]


def test_bad_lines_are_refused_with_the_cause(client):
    table = ApiTable(client, "bid")
    assert table.act(None, "react", phrase="Wow!").status_code == 403
    for line, cause in [(" \u200b", "Type something"), ("a" * 121, "120 characters"), ("a\0", "control")]:
        assert cause in table.act(0, "react", phrase=line).json()["reason"]
    assert said_at(table) == []
    assert table.act(0, "react", phrase="a" * 120).is_success


def test_each_person_has_a_rate_and_the_table_keeps_the_latest(client, wall_clock, monkeypatch):
    monkeypatch.setattr(company, "KEPT", 14)
    table = ApiTable(client, "bid")

    def say(seat, seconds_later):
        wall_clock.now += timedelta(seconds=seconds_later)
        return table.act(seat, "react", phrase=f"{wall_clock.now:%M:%S}").status_code

    assert [say(0, 0), say(0, 0), say(1, 0)] == [200, 429, 200]
    assert [say(0, 2) for _ in range(12)] == [200] * 11 + [429]
    assert [say(0, 40), say(0, 60)] == [200, 200]
    kept = table.get("/story").json()["reactions"]
    assert (len(kept), kept[0]["name"], kept[-1]["text"]) == (14, "Ben", "02:04")


@pytest.mark.parametrize(
    "link",
    [
        "http://meet.test/a",
        "javascript:alert(1)",
        "data:text/html,hi",
        "facetime://ann",
        "https://meet.test@other.test/",
        "https://",
        "hello",
        "https://meet.test/a Passcode 12",
        "https://meet.test/" + "a" * 500,
    ],
)
def test_a_call_is_only_an_https_link(link):
    with pytest.raises(company.Refused):
        company.video_link(link)


def test_a_call_is_set_by_a_player_goes_on_to_the_rematch_and_can_be_removed(client):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    assert table.act(None, "video-call", link="https://meet.test/a").status_code == 403
    for _ in range(2):
        assert table.act(0, "video-call", link=" meet.test/abc?pwd=1 ").is_success
    assert table.notices().count("Ann added a video call") == 1
    table.play()
    rematch = ApiTable.at(client, "bid", table.post("/rematch", 0).json()["code"], table.tokens)
    assert rematch.update()["video_call"] == "https://meet.test/abc?pwd=1"
    rematch.act(1, "video-call", link="")
    assert rematch.update()["video_call"] is None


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
