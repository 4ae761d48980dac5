"""Rematch, "Same as last time", and changing the rules between games."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from gamenight.engine.registry import GAMES
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.play.routes import new_pad
from tests.support.api_clients import Lobby, Pad
from tests.support.past_games import words
from tests.support.rule_pages import save


def pad_at(client, response):
    pad = Pad.__new__(Pad)
    pad.client, pad.code = client, response.url.path.rsplit("/", 1)[1]
    return pad


def same_as_last_time(client, game="farkle"):
    return re.search(r'action="(/score-again/[^"]+)"', client.get(f"/score/{game}").text)[1]


def save_bid_rules(client, bonus, name="Ours", **fields):
    save(client, "bid", name, bonus=str(bonus), **fields)


def rules_of(client, code):
    table = client.portal.call(client.app.state.registry.table, code)
    return table.rules_name, table.rules.options.bonus


def rematch(client, code, **options):
    return client.post(f"/api/tables/{code}/rematch", **options).json()["code"]


@pytest.mark.parametrize("way", ["rematch", "same as last time"])
def test_the_next_pad_starts_from_the_table_as_it_ended(client, way):
    pad = Pad(client, "farkle", 3)
    pad.turns(500)
    pad.add(join="Di", before=1)
    pad.add(leave=2)
    pad.write("name.1", {"name": "Benny"})
    pad.write("end", {})
    assert "Ann, Di, Benny ·" in words(client.get("/score/farkle"))
    code = (
        rematch(client, pad.code)
        if way == "rematch"
        else pad_at(client, client.post(same_as_last_time(client))).code
    )
    assert client.get(f"/api/tables/{code}").json()["players"] == ["Ann", "Di", "Benny"]


def test_a_game_that_all_but_one_left_is_played_again_by_everyone(client):
    pad = Pad(client, "farkle")
    pad.add(leave=0)
    assert client.get(f"/api/tables/{rematch(client, pad.code)}").json()["players"] == ["Ann", "Ben"]


def test_every_phones_same_as_last_time_leads_to_one_pad(client):
    last = Pad(client, "farkle", target=1_000)
    last.turns(1_000, 0)
    with ThreadPoolExecutor(2) as pool:
        first, second = (
            pad_at(client, one) for one in pool.map(client.post, [same_as_last_time(client)] * 2)
        )
    assert first.code == second.code == last.state["rematch"] == rematch(client, last.code)
    assert pad_at(client, client.post(same_as_last_time(client))).code == first.code
    first.turns(500)
    assert pad_at(client, client.post(same_as_last_time(client))).code == first.code
    assert pad_at(client, client.post(f"/score-again/{last.code}")).code == first.code


def test_a_game_left_unfinished_is_offered_beside_a_new_one(client, monkeypatch):
    aside, left = Pad(client, "farkle"), Pad(client, "farkle", 3)
    aside.turns(700)
    aside.post("aside", aside=True)
    left.turns(500)
    monkeypatch.setattr(new_pad, "STILL_PLAYING", timedelta(0))
    form = words(client.get("/score/farkle"))
    assert "Ann 700, Ben 0 Put aside" in form and "Ann 500, Ben 0, Cy 0 In progress" in form
    assert pad_at(client, client.post(same_as_last_time(client))).code not in (aside.code, left.code)


@pytest.mark.parametrize("name", ["Ours", "Renamed"])
def test_the_next_pad_has_the_rule_set_as_it_is_now(client, name):
    save_bid_rules(client, 5)
    pad = pad_at(client, client.post("/score/bid", data={"name": ["Ann", "Ben"], "rules": "1"}))
    pad.write("end", {})
    save_bid_rules(client, 20, name, replacing="1")
    assert f"Ann, Ben · {name}" in words(client.get("/score/bid"))
    assert rules_of(client, pad_at(client, client.post(same_as_last_time(client, "bid"))).code) == (name, 20)
    assert rules_of(client, pad.code) == ("Ours", 5)


def test_an_unused_pad_gives_way_to_one_with_the_changed_rules(client):
    save_bid_rules(client, 5)
    unused = pad_at(client, client.post("/score/bid", data={"name": ["Ann", "Ben"], "rules": "1"}))
    save_bid_rules(client, 20, replacing="1")
    assert rules_of(client, pad_at(client, client.post(same_as_last_time(client, "bid"))).code) == (
        "Ours",
        20,
    )
    assert unused.state["status"] == "abandoned"


@pytest.mark.parametrize(("change", "bonus"), [("edit", 20), ("delete", 5)])
def test_an_online_rematch_has_the_rule_set_as_it_is_now(client, change, bonus):
    save_bid_rules(client, 5)
    table = Lobby(client, "bid", "1")
    table.act("ann", "start")
    table.act("ann", "abandon")
    if change == "edit":
        save_bid_rules(client, 20, replacing="1")
    else:
        client.post("/rules/bid/delete?rules=1")
    assert rules_of(client, table.post("/rematch", "ann").json()["code"]) == ("Ours", bonus)


def test_change_this_at_a_table_makes_one_rule_set_and_the_next_game_uses_it(client, database):
    pad = Pad(client, "bid")
    for bonus in (5, 20):
        form = client.get(f"/t/{pad.code}/rules/edit").text
        fields = dict(re.findall(r'name="(name|replacing|table)" value="([^"]*)"', form))
        save_bid_rules(client, bonus, **fields)
    with database.reading() as connection:
        assert [one.name for one in rule_sets_for(connection, GAMES["bid"]) if one.is_saved] == [
            "Our house rules"
        ]
    pad.write("end", {})
    assert rules_of(client, rematch(client, pad.code)) == ("Our house rules", 20)
