import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from html import unescape
from io import BytesIO
from random import Random
from unittest.mock import patch

import pytest
import segno

from gamenight.play import stored, table_cards
from gamenight.play.online.log import Log
from gamenight.play.registry import Registry
from gamenight.play.table_cards import LISTED_TABLES
from gamenight.storage.database import Database
from gamenight.web.site import Site
from tests.support.api_clients import SHORT, ApiTable, Lobby, Pad, bearer
from tests.support.clocks import FALL_BACK
from tests.support.serving import DOOR, client_of, services_in


def listed(client, token=None):
    return re.findall(r'href="/t/(\w+)"', client.get("/", headers=bearer(token)).text)


def card(client, table, token=None):
    """The words of a table's link in the list."""
    with patch("gamenight.home.routes.game_to_lead_with", return_value=None):
        home = client.get("/", headers=bearer(token)).text
    markup = re.search(rf'href="/t/{table.code}"[^>]*>(.*?)</a>', home, re.DOTALL)[1]
    return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())


@contextmanager
def server(folder, site=None):
    with client_of(services_in(Database(folder), Random(1)), site) as client:
        yield client


def restart(client):
    client.app.state.registry = Registry(client.app.state.registry.services)


def unload(client):
    registry = client.app.state.registry
    client.portal.call(registry.unload_idle_tables, 0)


def test_a_players_own_games_stay_listed_however_many_are_newer(client, database):
    own, pad = ApiTable(client, "bid"), Pad(client, "bid")
    token = own.tokens[1 - own.turn]
    lobby = client.post("/play/bid", data={"name": "Ann", "rules": "standard"}, headers=bearer(token))
    other = ApiTable(client, "bid")
    with database.writing() as connection:
        row = stored.read_table(connection, other.code)
        for number in range(3 * LISTED_TABLES):
            for status in ("lobby", "playing"):
                stored.add_table(connection, replace(row, code=f"{status}{number}", status=status))
    codes = listed(client, token)
    assert codes[:2] == [lobby.url.path.removeprefix("/t/"), own.code]
    assert pad.code in codes and len(codes) == 3 + 2 * LISTED_TABLES
    assert own.code not in listed(client)


def test_a_game_says_whose_turn_it_is_to_each_visitor(client):
    table = ApiTable(client, "bid")
    turn, name = table.turn, table.state()["players"][table.turn]
    assert card(client, table, table.tokens[turn]) == "Bid Your turn Waiting for you just now Ann 0 Ben 0"
    assert card(client, table, table.tokens[1 - turn]).startswith(f"Bid Your game {name}’s turn")
    assert card(client, table).startswith(f"Bid Watch {name}’s turn")
    table.play(1)
    assert "Your turn" in card(client, table, table.tokens[1 - turn])
    table.undo(turn)
    assert "Your turn" in card(client, table, table.tokens[turn])


def test_your_turn_comes_before_newer_games_and_a_shared_phone_is_told_whose(client):
    game = Lobby(client, "bid", "standard")
    for name in ("Ben", "Cy", "Di"):
        game.act("ann", "join", name=name)
    started = game.act("ann", "start").json()
    lobby, pad = Lobby(client), Pad(client, "bid")
    assert listed(client, "ann") == [game.code, lobby.code, pad.code]
    assert f"Your turn {started['players'][started['turn']]}’s turn" in card(client, game, "ann")
    assert card(client, lobby) == "Hand and Foot Join Waiting for players just now Ann"


def test_it_is_not_your_turn_while_a_bot_stands_in(client, monkeypatch):
    monkeypatch.setattr("gamenight.play.broadcast.wake_bots", lambda table: None)
    table = ApiTable(client, "bid")
    turn = table.turn
    table.act(turn, "stand-in", seat=turn, level="easy")
    assert card(client, table, table.tokens[turn]).startswith("Bid Your game A bot is playing for you")
    unload(client)
    table.act(turn, "stand-in", seat=turn, level=None)
    assert "Your turn" in card(client, table, table.tokens[turn])


def test_partners_share_a_score(client):
    pad = Pad(client, "hand-and-foot", 4)
    pad.write("0.0", {"clean_books": 2, "melded": 300})
    pad.write("0.1", {"left": 20})
    assert pad.state["scores"] == [1_300, -20, 1_300, -20]
    assert card(client, pad).endswith("Ann Cy 1,300 Ben Di −20")
    assert card(client, ApiTable(client, "hand-and-foot", [None] * 4)).endswith("Ann Cy 0 Ben Di 0")


def test_a_scorepad_says_whose_turn_it_is_unless_it_is_put_aside(client):
    farkle, bid = Pad(client, "farkle", 3), Pad(client, "bid", 3)
    farkle.turns(1_200, 0)
    bid.write("0.0", {"bid": 1})
    assert card(client, farkle) == "Farkle scorepad Add scores Cy’s turn just now Ann 1,200 Ben 0 Cy 0"
    assert "Ben’s turn" in card(client, bid)
    farkle.post("aside", aside=True)
    assert card(client, farkle) == "Farkle scorepad Resume Put aside for later just now Ann 1,200 Ben 0 Cy 0"


def test_after_a_restart_the_page_is_the_same_and_replays_each_table_once(wall_clock, tmp_path):
    with server(tmp_path) as client:
        table, pad = ApiTable(client, "bid", rules=SHORT["bid"]), Pad(client, "farkle")
        assert any(table.play(7)["scores"])
        pad.turns(500)
        token = table.tokens[table.turn]
        wall_clock.now += timedelta(hours=2)
        before = card(client, table, token), card(client, pad)
    with server(tmp_path) as client:
        assert (card(client, table, token), card(client, pad)) == before and "Your turn" in before[0]
        unload(client)
        assert (card(client, table, token), card(client, pad)) == before
        assert len(client.app.state.registry) == 0


def test_a_table_that_leaves_memory_again_shows_its_latest_scores(client):
    pad = Pad(client, "farkle")
    pad.turns(500)
    unload(client)
    pad.turns(700)
    unload(client)
    assert card(client, pad).endswith("Ann’s turn just now Ann 500 Ben 700")


def test_after_a_restart_tables_are_replayed_a_few_at_a_time_own_first(client, monkeypatch):
    monkeypatch.setattr(table_cards, "MOST_REPLAYED", 1)
    own, other = ApiTable(client, "bid"), ApiTable(client, "bid")
    token = own.tokens[own.turn]
    restart(client)
    assert "Your turn" in card(client, own, token) and len(client.app.state.registry) == 1
    assert card(client, other, token).endswith("Ann 0 Ben 0")


def test_a_table_that_cannot_be_replayed_for_the_page_is_marked_at_once(client, monkeypatch):
    table = ApiTable(client, "bid")
    restart(client)
    monkeypatch.setattr(Log, "_replay", None)
    assert card(client, table) == "Bid Damaged It could not be opened just now Ann Ben"


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0.9, "just now"),
        (1, "1 minute ago"),
        (5, "5 minutes ago"),
        (119, "1 hour ago"),
        (3 * 1_440, "3 days ago"),
        (20 * 1_440, "2 weeks ago"),
        (100 * 1_440, "3 months ago"),
        (800 * 1_440, "2 years ago"),
    ],
)
def test_ages_are_in_words_and_ignore_daylight_saving_time(wall_clock, client, minutes, words):
    wall_clock.now = FALL_BACK - timedelta(seconds=30)
    pad = Pad(client, "farkle")
    wall_clock.now += timedelta(minutes=minutes)
    assert f"turn {words} Ann" in card(client, pad)


def test_a_code_may_be_spaced_out_or_pasted_in_a_link(client):
    code = Pad(client, "bid").code
    for typed in (
        f" {' '.join(code.lower())}\u00a0",
        f"{code[:2]}-{code[2:]}.",
        f"http://192.168.1.5:8000/t/{code}/screen?x=1",
        f"Come and play Bid! https://games.example/t/{code}",
    ):
        assert client.get("/join", params={"code": typed}).url.path == f"/t/{code}"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("ab cd", "no table with the code “ABCD”"), ('"><b>', "no table with"), (" ", "Type the table’s code")],
)
def test_a_wrong_code_gets_the_box_again(client, typed, reason):
    answer = client.get("/join", params={"code": typed})
    assert answer.status_code == 404 and reason in answer.text
    assert unescape(re.search(r'name="code" value="([^"]*)"', answer.text)[1]) == typed


def test_the_qr_code_and_address_are_those_for_phones(tmp_path):
    address, image = "http://192.168.1.5:8000", BytesIO()
    segno.make(DOOR.with_key(f"{address}/"), micro=False).save(
        image, kind="svg", border=3, light="white", omitsize=True
    )
    with server(tmp_path, Site(lan_url=address, door=DOOR)) as client:
        here = {"Host": "localhost:8000"}
        assert ">192.168.1.5:8000<" in client.get("/", headers=here).text
        assert client.get("/qr.svg", headers=here).content == image.getvalue()
