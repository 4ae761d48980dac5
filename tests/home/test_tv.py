"""What /tv shows."""

from datetime import timedelta

import pytest

from gamenight.play.registry import Registry
from tests.support.api_clients import ApiTable, Lobby, Pad, bearer
from tests.support.events import Reunion
from tests.support.past_games import words

MONTH = "/tv/month"


class Tv:
    def __init__(self, client, wall_clock):
        self.client, self.clock, self.showing = client, wall_clock, MONTH

    def after(self, **span):
        """What it shows once this much time has passed. It must then stay there."""
        self.clock.now += timedelta(**span)
        self.showing = self._ask()
        assert self._ask() == self.showing
        return self.showing

    def _ask(self):
        return self.client.get("/api/tv", params={"showing": self.showing}).json()["screen"]


@pytest.fixture
def tv(wall_clock, client):
    return Tv(client, wall_clock)


def screen(table):
    return f"/t/{table.code}/screen"


def test_it_follows_a_game_holds_its_result_and_goes_back_to_the_month(client, tv):
    assert client.get("/tv").url.path == MONTH
    pad = Pad(client, "farkle", target=1_000)
    assert tv.after() == tv.after(minutes=40) == client.get("/tv").url.path == screen(pad)
    pad.turns(1_000, 0)
    assert tv.after(minutes=4) == screen(pad)
    assert tv.after(minutes=2) == MONTH
    assert "Ann 1 win" in words(client.get("/tv"))


def test_it_stays_with_one_of_two_games_until_that_goes_quiet_even_through_a_restart(client, tv):
    first = Pad(client, "farkle")
    tv.after()
    second = Pad(client, "farkle", ["Yan", "Zoe"])
    for pad in (first, second) * 3:
        pad.turns(0)
        assert tv.after(minutes=1) == screen(first)
        client.app.state.registry = Registry(client.app.state.registry.services)
    second.turns(0)
    assert tv.after(minutes=2) == screen(second)
    assert tv.after(hours=1) == MONTH


def test_a_result_gives_way_to_another_game_after_a_minute_and_to_its_rematch_at_once(client, tv):
    pad = Pad(client, "farkle", target=1_000)
    tv.after()
    pad.turns(1_000, 0)
    other = Pad(client, "farkle", ["Yan", "Zoe"], target=1_000)
    assert tv.after(seconds=50) == screen(pad)
    assert tv.after(seconds=20) == screen(other)
    other.turns(1_000, 0)
    rematch = client.post(f"/api/tables/{other.code}/rematch").json()["code"]
    assert tv.after() == f"/t/{rematch}/screen"


def test_a_game_that_was_left_does_not_come_back_after_the_next_one(client, tv):
    Pad(client, "bid")
    tv.after(minutes=10)
    pad = Pad(client, "farkle", target=1_000)
    assert tv.after() == screen(pad)
    pad.turns(1_000, 0)
    assert tv.after(minutes=6) == MONTH


def test_people_together_come_before_a_lobby_and_a_game_alone_and_a_lesson_is_not_shown(client, tv):
    client.post("/play/bid", data={"name": "Al", "rules": "standard", "learn": True}, headers=bearer("al"))
    assert tv.after() == MONTH
    alone = ApiTable(client, "bid", [None, "easy"])
    assert tv.after() == screen(alone)
    lobby = Lobby(client)
    assert tv.after() == screen(lobby)
    pad = Pad(client, "bid")
    assert tv.after() == screen(pad)


def test_an_event_is_shown_whole_with_its_champion_at_the_end(client, database, tv):
    reunion = Reunion(client, database)
    whole = f"{reunion.path}/screen"
    assert tv.after() == whole
    pad = Pad(client, "bid")
    assert tv.after(minutes=1) == screen(pad)
    reunion.draw()
    reunion.pad(1)
    assert tv.after() == tv.after(days=2) == whole
    assert tv.after(days=6) == MONTH
    reunion.play(2, 500)
    assert tv.after() == whole
    reunion.post("status", status="ended")
    assert tv.after(minutes=4) == whole
    assert tv.after(minutes=2) == MONTH


def test_the_directions_lead_back_only_to_this_site(client):
    assert "//elsewhere" not in client.get("/tv/directions", params={"back": "//elsewhere"}).text
