"""Teams chosen in a lobby or on a scorepad's form."""

import re

import pytest

from gamenight.engine.registry import GAMES
from gamenight.house_rules.rule_sets import rule_sets_for, save_rule_set
from tests.support.api_clients import Lobby, bearer
from tests.support.past_games import stored, words

FIVE = ["Ann", "Ben", "Cy", "Di", "Ed"]
UNEVEN = [[0, 2, 4], [1, 3]]


def save_rules(database, **options):
    with database.writing() as connection:
        return save_rule_set(connection, "Ours", GAMES["hand-and-foot"].rules(options)).key


def pad_teams(client, code):
    return client.get(f"/api/tables/{code}").json()["view"]["teams"]


def test_a_lobbys_teams_hold_for_the_game_its_record_and_its_rematch(client, database):
    lobby = Lobby(client, rules=save_rules(database, decks=5))
    lobby.act("ann", "add-seat")
    assert [len(sides) for sides in lobby.update("ann")["team_choices"]] == [2, 3, 4, 5]
    assert lobby.act("visitor", "teams", teams=2).status_code == 403
    lobby.act("ann", "teams", teams=2)
    client.portal.call(client.app.state.registry.unload_idle_tables, 0)
    assert lobby.act("ann", "start").json()["view"]["teams"] == UNEVEN
    assert lobby.act("ann", "teams", teams=3).status_code == 409
    lobby.act("ann", "abandon")
    assert client.get(f"{lobby.path}/record").json()["rules"]["teams"] == 2

    following = client.post(f"{lobby.path}/rematch", headers=bearer("ann")).json()["code"]
    assert client.get(f"/api/tables/{following}").json()["view"]["teams"] == UNEVEN
    with database.reading() as connection:
        assert {one.rules.options.teams for one in rule_sets_for(connection, GAMES["hand-and-foot"])} == {
            None
        }


@pytest.mark.parametrize("teams", [1, 5, 9])
def test_a_number_of_teams_that_the_table_cannot_make_is_refused(client, teams):
    lobby = Lobby(client)
    assert "teams" in lobby.act("ann", "teams", teams=teams).json()["reason"].lower()
    assert lobby.update("ann")["sides"] == [[0, 2], [1, 3]]


def test_a_game_without_partners_has_no_teams(client):
    lobby = Lobby(client, "bid", "standard")
    assert lobby.update("ann")["team_choices"] == []
    assert "Bid has no option" in lobby.act("ann", "teams", teams=2).json()["reason"]
    assert 'name="teams"' not in client.get("/score/bid").text


def test_a_lobby_opens_with_enough_seats_for_its_rule_sets_teams(client, database):
    lobby = Lobby(client, rules=save_rules(database, teams=5))
    assert len(lobby.state()["players"]) == 5
    assert "too few for 5 teams" in lobby.act("ann", "remove-seat", seat=4).json()["reason"]


def test_a_pads_teams_hold_for_the_next_pad_but_not_for_a_new_one(client):
    def open_pad(teams):
        return client.post("/score/hand-and-foot", data={"rules": "house", "name": FIVE, "teams": teams})

    refused = open_pad("6")
    assert "5 players are too few for 6 teams" in words(refused)
    assert '<option value="6" selected>' in refused.text
    code = open_pad("2").url.path.rsplit("/", 1)[1]
    assert pad_teams(client, code) == UNEVEN
    ended = {"id": "end", "slot": "end", "value": {}, "seen": 0}
    assert client.post(f"/api/pads/{code}/entries", json=ended).is_success
    assert pad_teams(client, client.post(f"/api/tables/{code}/rematch").json()["code"]) == UNEVEN
    assert len(pad_teams(client, open_pad("").url.path.rsplit("/", 1)[1])) == 5


@pytest.mark.parametrize(
    ("teams", "winners", "shown"), [("2", ["Ann", "Cy", "Ed"], list("12121")), ("", ["Ann"], [])]
)
def test_a_result_alone_takes_its_teams(client, database, teams, winners, shown):
    scores = ["900", "100", *([""] * 3 if teams else ["0"] * 3)]
    typed = {"form": "a", "date": "2024-03-25", "name": FIVE, "score": scores, "teams": teams}
    client.post("/score/hand-and-foot/result", data=typed)
    [game] = stored(database)
    assert [player.name for player in game.players if player.won] == winners
    form = client.get(f"/score/hand-and-foot/result?change={game.id}").text
    assert re.findall(r'<option value="(\d)" selected>', form) == shown
