"""What follows when the family changes a preset, or deletes its own rules."""

import pytest

from gamenight.engine.registry import GAMES
from gamenight.house_rules.rule_sets import rule_sets_for
from tests.support.api_clients import ApiTable, Pad
from tests.support.rule_pages import OpenForm, save, saved, words


def code_of(answer):
    return answer.url.path.removeprefix("/t/")


def ended_pad(client, rules):
    pad = Pad.__new__(Pad)
    pad.client = client
    pad.code = code_of(client.post("/score/farkle", data={"name": ["Ann", "Ben"], "rules": rules}))
    pad.turns(1_000)
    pad.write("end", {})
    return pad


def target_at(client, code):
    return client.app.state.registry.loaded(code).rules.options.target


def change_target(client, preset):
    assert OpenForm(client, f"/rules/farkle/edit?rules={preset}").send(target="4000").status_code == 200


@pytest.mark.parametrize("preset", ["house", "standard"])
def test_the_next_game_follows_the_first_change_to_a_preset(client, preset):
    pads, table = (
        [ended_pad(client, preset) for _ in range(2)],
        ApiTable(client, "farkle", [None, "easy"], {"preset": preset}),
    )
    table.act(0, "abandon")
    change_target(client, preset)
    assert "Ann, Ben · Our" in words(client.get("/score/farkle"))
    codes = [
        code_of(client.post(f"/score-again/{pads[0].code}")),
        client.post(f"/api/tables/{pads[1].code}/rematch").json()["code"],
        table.post("/rematch", 0).json()["code"],
    ]
    assert [target_at(client, code) for code in codes] == [4_000] * 3


def test_a_preset_that_was_chosen_over_the_familys_own_stays_chosen(client):
    change_target(client, "house")
    code = ended_pad(client, "house").code
    assert target_at(client, code_of(client.post(f"/score-again/{code}"))) == target_at(client, code) != 4_000


def test_deleted_rules_come_back_with_their_notes(client, database):
    change_target(client, "house")
    OpenForm(client, "/rules/farkle/note?heading=full.scoring").send(text="Cocked dice roll again")
    for _ in range(2):
        page = client.post("/rules/farkle/delete?rules=1")
    assert "You deleted Our house rules" in words(page) and saved(database, "farkle") == {}
    save(client, "farkle", "Our house rules")
    assert "with 1 note" in words(client.get("/rule-sets"))
    for _ in range(2):
        assert client.post("/rules/farkle/restore?rules=1").status_code == 200
    with database.reading() as connection:
        restored, newer = sorted(rule_sets_for(connection, GAMES["farkle"]), key=lambda one: one.key)[:2]
    assert (restored.name, restored.rules.changes()) == ("Our house rules 2", {"target": 4_000})
    assert [*restored.notes.values()] == ["Cocked dice roll again"] and newer.name == "Our house rules"
