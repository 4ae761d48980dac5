import re
from html import unescape
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight import read_record, replay
from gamenight.engine.registry import GAMES
from gamenight.house_rules.documents import DOCUMENTS, write_document
from gamenight.house_rules.option_words import options_of
from gamenight.house_rules.rule_sets import MOST_RULE_SETS, save_rule_set
from gamenight.storage.database import Database
from tests.support.rule_pages import form, reason, save, saved
from tests.support.serving import client_of, services_in
from tests.support.shares import assert_mixed


def start(client, path, **fields):
    response = client.post(path, data=fields, follow_redirects=False)
    assert response.status_code == 303, response.text
    return response.headers["location"]


def test_every_link_of_the_index_and_the_edit_page_opens(client):
    save(client, "bid", bonus="5")
    links = set(
        re.findall(
            r'href="(/rule(?:s/|-sets)[^"]*)"', client.get("/rules").text + client.get("/rule-sets").text
        )
    )
    rule_sets = 1 + sum(len(game.presets) for game in GAMES.values())
    assert len(links) == 1 + len(GAMES) + rule_sets * 4 + 2
    assert {client.get(unescape(link)).status_code for link in links} == {200}


@pytest.mark.parametrize("game", GAMES)
def test_reading_offers_the_lesson_and_one_way_to_edit(client, game):
    page = client.get(f"/rules/{game}").text
    assert f'href="/play/{game}#lesson"' in page
    assert re.findall(r'href="[^"]*/(edit|rule-sets|note|readings|export)\b', page) == ["rule-sets"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", ["tables", "pads"])
def test_a_tables_page_and_fragment_have_every_section(client, game, kind):
    new = {"game": game, "players": list("ABCDEF"), "seats": [{"name": name} for name in "ABCDEF"]}
    base = f"/t/{client.post(f'/api/{kind}', json=new).json()['code']}"
    whole, fragment = client.get(f"{base}/rules").text, client.get(f"{base}/rules/fragment").text
    sections = [section.rule for section in write_document(GAMES[game].rules(), "").sections]
    assert re.findall('id="rule-([^"]+)"', whole) == re.findall('id="rule-([^"]+)"', fragment) == sections
    assert f'href="{base}"' in whole
    assert ("6 players" in fragment, f"{base}/strategy" in fragment) == (game != "farkle", game == "farkle")
    assert not re.search("<(html|h1|main|script|link)", fragment)
    links = {link.split("#")[0] for link in re.findall('<a [^>]*href="(/[^"]*)"', fragment)} - {
        f"{base}/strategy",
        f"/play/{game}",
    }
    assert links == {f"{base}/rules/{last}" for last in ("summary", "reference", "sheet", "edit")}
    assert {client.get(link).status_code for link in links} == {200}


@pytest.mark.parametrize("game", GAMES)
def test_a_readings_link_lands_on_its_option(client, game):
    editor = client.get(f"/rules/{game}/edit").text
    anchors = re.findall(r'/edit\?rules=\w+#([\w-]+)"', client.get(f"/rules/{game}/readings").text)
    assert anchors and all(f'id="{anchor}"' in editor for anchor in anchors)


def test_saving_changing_copying_and_deleting(client, database):
    key = save(client, "farkle", target="5,000", free_roll="")
    assert saved(database, "farkle") == {"Ours": {"target": 5_000, "free_roll": False}}
    assert save(client, "farkle", "Quick", replacing=key, target="2000") == key
    save(client, "farkle", "Copy", replacing=key, as_new="true", ties="shared")
    assert saved(database, "farkle") == {"Quick": {"target": 2_000}, "Copy": {"ties": "shared"}}
    client.post(f"/rules/farkle/delete?rules={key}")
    assert list(saved(database, "farkle")) == ["Copy"]
    assert client.get(f"/rules/farkle?rules={key}").status_code == 404


def test_a_preset_and_another_games_rules_cannot_be_touched(client, database):
    key = save(client, "bid")
    assert client.post("/rules/bid/delete?rules=standard").status_code == 422
    assert client.post(f"/rules/farkle/delete?rules={key}").status_code == 404
    assert "A preset" in reason(client.post("/rules/bid/edit", data=form("bid", "New", replacing="standard")))
    assert list(saved(database, "bid")) == ["Ours"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"decks": "1", "hand_size": "20"}, "Too few cards to deal"),
        ({"decks": "<six>"}, "Decks: give a whole number from 1 to 12, not “<six>”"),
        ({"name": " "}, "These rules need a name"),
        ({"name": "house RULES"}, "already Hand and Foot rules called"),
        ({"replacing": "99"}, "no longer here"),
    ],
)
def test_a_refusal_gives_the_reason_and_loses_nothing(client, database, typed, cause):
    sent = form("hand-and-foot", clean_bonus="750", reshuffle="on", **typed)
    response = client.post("/rules/hand-and-foot/edit", data=sent)
    assert response.status_code == 422 and cause in reason(response)
    shown = dict(re.findall(r'<input name="(\w+)"[^>]*? value="([^"]*)"', response.text))
    assert len(shown) > 10 and all(unescape(value) == sent[name] for name, value in shown.items())
    assert re.search('name="reshuffle"[^>]* checked', response.text)
    assert not saved(database, "hand-and-foot")


def test_there_is_a_limit_to_saved_sets(client, database):
    with database.writing() as connection:
        for number in range(MOST_RULE_SETS):
            last = save_rule_set(connection, f"Set {number}", GAMES["bid"].rules())
    assert "which is the limit" in reason(client.post("/rules/bid/edit", data=form("bid")))
    save(client, "bid", replacing=last.key)


def test_the_preview_shows_what_differs_and_which_tables_can_play(client):
    preview = client.post("/rules/bid/preview", data=form("bid", max_cards="17")).json()
    assert preview["changed"] == ["max_cards"]
    assert "17 rounds" in preview["html"] and "3 players at most" in preview["html"]
    assert client.post("/rules/bid/preview", data=form("bid", bonus="x")).json()["option"] == "bonus"


def test_a_rule_set_travels_as_a_file_and_overwrites_nothing(client, elsewhere, database):
    file = client.get(f"/rules/bid/export?rules={save(client, 'bid', 'Ours ♠', bonus='5')}")
    assert file.headers["content-disposition"] == 'attachment; filename="bid-ours.json"'
    assert "you score 5 points" in elsewhere.post("/rules/import", files={"file": file.content}).text
    for content in (file.content, file.content.replace(b"5", b"7")):
        client.post("/rules/import", files={"file": content})
    assert saved(database, "bid") == {"Ours ♠": {"bonus": 5}, "Ours ♠ 2": {"bonus": 7}}
    assert "200 KB" in reason(client.post("/rules/import", files={"file": b" " * 300_000}))
    assert "Choose a rules file" in reason(client.post("/rules/import"))


@pytest.mark.parametrize("path", ["/score/farkle", "/play/farkle"])
def test_changing_or_deleting_a_rule_set_never_alters_a_started_game(client, database, path):
    key = save(client, "farkle", target="3000")
    table = start(client, path, rules=key, name=["Ann", "Ben"])
    if path == "/play/farkle":
        client.post(f"/api/tables/{table[3:]}/actions", json={"action": "start"}).raise_for_status()
    before = client.get(f"{table}/rules/fragment").text
    assert "race to 3,000" in before
    save(client, "farkle", "Renamed", replacing=key, target="9000")
    assert client.get(f"{table}/rules/fragment").text == before
    client.post(f"/rules/farkle/delete?rules={key}")
    with client_of(services_in(Database(database.folder), Random(1))) as restarted:
        assert restarted.get(f"{table}/rules/fragment").text == before


def test_a_record_made_under_changed_options_replays_without_the_rule_set(client):
    key = save(client, "bid", max_cards="2", bonus="37", missed_trick_points="3")
    api = start(client, "/play/bid", rules=key, name="Ann").replace("/t/", "/api/tables/")
    client.post(f"{api}/actions", json={"action": "start"}).raise_for_status()
    client.post(f"/rules/bid/delete?rules={key}")
    while not (seen := client.get(api).json())["finished"]:
        if seen["turn"] == 0:
            move = client.get(f"{api}/hint?level=easy").json()["move"]
            client.post(f"{api}/moves", json={"number": seen["number"], "move": move}).raise_for_status()
    state = replay(read_record(client.get(f"{api}/record").content))
    assert (list(state.scores), state.options.bonus) == (seen["scores"], 37)


@pytest.mark.parametrize("path", ["/score/hand-and-foot", "/play/hand-and-foot"])
def test_first_answers_apply_to_the_game_and_are_kept(client, database, path):
    answers = {"house.pile_taken": "top_seven", "house.add_to_books": "True", "house.take_with_wild": "True"}
    assert "4 quick questions" in client.get(path).text
    refused = client.post(path, data={"rules": "house", "name": " "} | answers)
    assert 'value="top_seven" checked' in refused.text and not saved(database, "hand-and-foot")
    rules = client.get(start(client, path, rules="house", name=["Ann", "Ben"], **answers) + "/rules").text
    assert "the next six cards" in rules and "Our house rules" in rules
    # A second phone that had the form open gives the same answers.
    start(client, path, rules="house", name=["Cy", "Di"], **answers)
    changes = {"pile_taken": "top_seven", "add_to_books": True, "take_with_wild": True}
    assert saved(database, "hand-and-foot") == {"Our house rules": changes}
    again = client.get(path).text
    assert "quick question" not in again and "checked><bdi>Our house rules" in again


def test_questions_that_are_skipped_save_nothing_and_do_not_come_again(client, database):
    start(client, "/play/farkle", rules="standard", name="Ann", **{"house.three_ones": "1000"})
    assert "1 quick question" in client.get("/play/farkle").text
    start(client, "/play/farkle", rules="house", name="Ann", **{"house.three_ones": "300"})
    assert "quick question" not in client.get("/score/farkle").text
    assert not saved(database, "farkle")


WORDS = st.sampled_from(["1", "4", "house", "standard", "true", "-1", "9" * 30, "٣", ""]) | st.text(
    max_size=5
)


def test_no_request_brings_a_server_error(client):
    gets, posts = [], []

    @settings(max_examples=80)
    @given(st.sampled_from(list(GAMES)), st.data())
    def check(game, data):
        shown = data.draw(
            st.sampled_from([*DOCUMENTS, "edit", "preview", "delete", "export", "search", "other"])
        )
        posted = data.draw(st.sampled_from(["edit", "preview", "delete", shown]))
        query = data.draw(
            st.dictionaries(st.sampled_from(["rules", "players", "saved", "q"]), WORDS, max_size=2)
        )
        fields = st.sampled_from(["name", "preset", "replacing", "as_new", *options_of(GAMES[game])])
        typed = form(game, f"Set {len(posts)}") | data.draw(st.dictionaries(fields, WORDS, max_size=2))
        gets.append(client.get(f"/rules/{game}/{shown}", params=query))
        posts.append(client.post(f"/rules/{game}/{posted}", params=query, data=typed))
        assert gets[-1].status_code < 500 and posts[-1].status_code < 500

    check()
    for answers in (gets, posts):
        assert_mixed([answer.is_success for answer in answers])


@pytest.mark.parametrize("path", ["/rules/import", "/rules/bid/edit", "/rules/bid/preview", "/play/farkle"])
def test_a_broken_form_is_refused(client, path):
    multipart = {"content-type": "multipart/form-data; boundary=x"}
    for response in (
        client.post(path, content=b"\xff--x\r\n", headers=multipart),
        client.post(path, json={"preset": 1}),
        client.post(path, files={"preset": b"\xff", "rules": b"", "name": b"a"}, data={"file": "text"}),
    ):
        assert 400 <= response.status_code < 500
