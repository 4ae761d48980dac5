"""The family's book: its cover, notes, readings and usual rules."""

import json
import re
from random import Random

import pytest

from gamenight.engine.registry import GAMES, rulebook_for
from gamenight.house_rules.documents import headings_of
from gamenight.storage.backups import back_up, restore_from
from gamenight.storage.database import Database
from tests.support.rule_pages import OpenForm, reason, save, saved, words
from tests.support.serving import client_of, services_in

MARKUP = '</textarea></title><script>a()</script> {{ 7 * 7 }} & "ليلى" 🎲'


def usual(client, game):
    """The rules that the form for a new game has picked."""
    return re.search("checked><bdi>(.*?)</bdi>", client.get(f"/play/{game}").text)[1]


def note(client, game, heading, text, rules=""):
    return OpenForm(client, f"/rules/{game}/note?heading={heading}&rules={rules}").send(text=text)


def marks(client, path):
    return client.get(path).text.count('aria-label="An open point:"')


def write_a_book(client):
    OpenForm(client, "/book/cover").send(family="The Lees", title="Fridays", introduction="Bring pie.")
    note(client, "bid", "full.deal", "Cut twice.")
    OpenForm(client, "/rules/bid/readings", "dealer").send(way="never")
    OpenForm(client, "/rules/bid/readings", "ties").send()


def assert_has_the_book(client):
    book = words(client.get("/book"))
    assert all(
        text in book for text in ("The Lees", "Fridays", "Bring pie.", "Cut twice.", "may bid any number")
    )
    assert marks(client, "/rules/bid") == 1


@pytest.mark.parametrize("path", ["/book", "/book/download"])
def test_the_book_has_every_part_of_every_game_in_order_and_its_contents_lead_there(client, path):
    html = client.get(path).text
    ids = re.findall(r' id="([^"]+)"', html)
    parts = ("", ".full.objective", ".summary", ".reference")
    wanted = [f"{game}{part}" for game in GAMES for part in parts]
    assert [one for one in ids if one in wanted] == wanted and len(set(ids)) == len(ids)
    assert set(re.findall('<a [^>]*href="#([^"]+)"', html)) == {*wanted, "contents"}


def test_the_file_needs_nothing_else(client):
    OpenForm(client, "/book/cover").send(title="Mémé: a/b")
    file = client.get("/book/download")
    assert file.headers["content-disposition"] == "attachment; filename*=UTF-8''M%C3%A9m%C3%A9%20ab.html"
    assert not re.search(
        r'<(script|link|img|form|button)|url\((?!"data:)|@import|(href|src)="[^#]', file.text
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_note_goes_under_any_heading_and_the_writer_comes_back_to_it(client, game):
    for heading in headings_of(GAMES[game]):
        back = note(client, game, heading, f"Ours for {heading}!")
        assert f"Ours for {heading}!" in back.text and f'id="{back.url.fragment}"' in back.text
    book = client.get("/book/download").text
    for heading in headings_of(GAMES[game]):
        assert f"Ours for {heading}!" in book.split(f'id="{game}.{heading}"')[1].split("<section")[0]


def test_notes_under_former_headings_are_imported_shown_found_and_can_be_removed(client):
    notes = {"full.variants": "Gran deals.", "full.fine-print": "No humming."}
    file = {"game": "bid", "name": "Our house rules", "rules": {}, "notes": notes}
    OpenForm(client, client.post("/rules/import", files={"file": json.dumps(file)})).send()
    assert all(text in client.get("/rules/bid").text for text in notes.values())
    assert "No humming." in client.get("/rule-search?q=humming").text
    assert "How we play it" not in note(client, "bid", "full.variants", "").text


def test_what_the_family_writes_stays_text(client):
    OpenForm(client, "/book/cover").send(family=MARKUP, title=MARKUP, introduction=MARKUP)
    note(client, "farkle", "full.turn", MARKUP)
    code = client.post("/score/farkle", data={"rules": "1", "name": ["A", "B"]}).url.path
    forms = ("/book/cover", "/rules/farkle/note?heading=full.turn")
    for path in (
        "/book",
        "/book/download",
        "/rules",
        "/rules/farkle",
        "/rule-search?q=script",
        f"{code}/rules/fragment",
        *forms,
    ):
        page = client.get(path)
        assert "<script>a()" not in page.text and MARKUP in words(page), path


@pytest.mark.parametrize(
    ("path", "field", "text", "cause"),
    [
        ("/book/cover", "title", "a" * 81, "title can be 80 characters long at most, and this has 81"),
        ("/book/cover", "introduction", "a" * 2_001, "2,000 characters"),
        ("/rules/bid/note?heading=full.deal", "text", "🎲" * 2_001, "2,000 characters"),
        ("/rules/bid/note?heading=full.deal", "text", "a\x07b", "control characters"),
    ],
    ids=range(4),
)
def test_text_that_is_refused_comes_back_whole(client, database, path, field, text, cause):
    refused = OpenForm(client, path).send(**{field: text})
    assert refused.status_code == 422 and cause in reason(refused)
    assert OpenForm(client, refused).fields[field] == text and not saved(database, "bid")


def test_the_longest_note_can_be_rewritten_and_all_notes_together_have_a_limit(client):
    first, *others = headings_of(GAMES["hand-and-foot"])
    for letter in "🎲🃏":
        assert note(client, "hand-and-foot", first, letter * 2_000).is_success
    assert note(client, "hand-and-foot", first, "a" + "\r\na" * 999 + "a").is_success
    answers = [note(client, "hand-and-foot", heading, "a" * 2_000) for heading in others[:10]]
    assert all(answer.is_success for answer in answers[:9]) and "20,000 characters" in reason(answers[9])


def test_an_emptied_note_goes_and_an_empty_one_makes_no_rule_set(client, database):
    note(client, "bid", "full.deal", " ")
    assert not saved(database, "bid")
    note(client, "bid", "full.deal", "Cut twice.")
    assert "Our note" not in note(client, "bid", "full.deal", "").text


def test_the_book_travels_with_a_backup(client, database, tmp_path):
    write_a_book(client)
    back_up(database.folder, tmp_path / "backup")
    (tmp_path / "new").mkdir()
    restore_from(tmp_path / "backup", tmp_path / "new")
    with client_of(services_in(Database(tmp_path / "new"), Random(1))) as restored:
        assert_has_the_book(restored)


def test_the_book_travels_with_an_export(client, elsewhere):
    write_a_book(client)
    imported = elsewhere.post("/rules/import", files={"file": client.get("/rules/bid/export").content})
    assert "Your book had no cover" in imported.text and usual(elsewhere, "bid") == "Standard rules"
    OpenForm(elsewhere, imported).send()
    assert_has_the_book(elsewhere)


def test_an_import_overwrites_no_cover_or_note_and_a_second_one_adds_nothing(client, database):
    write_a_book(client)
    theirs = client.get("/rules/bid/export").json() | {
        "notes": {"full.deal": "No."},
        "cover": {"title": "No"},
    }
    for _ in range(2):
        assert "keeps its own" in client.post("/rules/import", files={"file": json.dumps(theirs)}).text
    assert list(saved(database, "bid")) == ["Our house rules", "Our house rules 2"]
    assert_has_the_book(client)


def test_a_copy_and_a_change_of_options_keep_notes_and_readings(client):
    write_a_book(client)
    copy = OpenForm(client, "/rules/bid/edit").send(name="Copy", as_new="true").url.params["rules"]
    OpenForm(client, "/rules/bid/edit").send(bonus="5")
    assert_has_the_book(client)
    assert "Cut twice." in client.get(f"/rules/bid?rules={copy}").text


def test_going_through_the_readings_takes_every_mark_away(client, database):
    game, keys = "hand-and-foot", list(rulebook_for(GAMES["hand-and-foot"]).readings)
    for done, key in enumerate(keys):
        assert marks(client, f"/rules/{game}") == len(keys) - done
        page = OpenForm(client, f"/rules/{game}/readings", key).send(**{"way": "6"} if key == "decks" else {})
    assert "All agreed" in page.text and saved(database, game) == {"Our house rules": {"decks": 6}}
    pad = client.post(f"/score/{game}", data={"rules": "1", "name": ["A", "B"]}).url.path
    assert "◇" not in client.get(f"/rules/{game}").text + client.get(f"{pad}/rules/fragment").text
    OpenForm(client, page, "stock").send(reopen="true")
    assert marks(client, f"/rules/{game}") == 1 and marks(client, f"/rules/{game}?rules=house") == len(keys)


def test_only_the_family_chooses_its_usual_rules(client):
    key = save(client, "farkle", "In-laws", target="5000")
    assert usual(client, "farkle") == "House rules" and "race to 10,000" in client.get("/book").text
    client.post(f"/rules/farkle/usual?rules={key}")
    save(client, "farkle", "Our house rules")
    assert usual(client, "farkle") == "In-laws" and "race to 5,000" in client.get("/book").text
    assert "go back to the house rules" in client.get(f"/rules/farkle/delete?rules={key}").text
    client.post(f"/rules/farkle/delete?rules={key}")
    assert usual(client, "farkle") == "House rules"
    assert client.post(f"/rules/farkle/usual?rules={key}").status_code == 404
    client.post("/rules/farkle/usual?rules=standard")
    assert usual(client, "farkle") == "Standard rules"


def test_our_house_rules_take_the_place_of_their_preset(client):
    OpenForm(client, "/rules/farkle/edit").send(target="5000")
    assert usual(client, "farkle") == "Our house rules"


def test_a_note_from_the_book_shows_in_it_even_if_relatives_rules_have_our_name(client, database):
    theirs = {"game": "bid", "name": "Our house rules", "rules": {"bonus": 1}}
    client.post("/rules/import", files={"file": json.dumps(theirs)})
    path = "/rules/bid/note?rules=standard&heading="
    first, second = OpenForm(client, f"{path}full.deal"), OpenForm(client, f"{path}full.play")
    first.send(text="Cut twice.")
    second.send(text="No hurry.")
    book = client.get("/book").text
    assert "Cut twice." in book and "No hurry." in book
    assert saved(database, "bid") == {"Our house rules": {"bonus": 1}, "Our house rules 2": {}}


@pytest.mark.parametrize("game", GAMES)
def test_a_starting_point_saves_as_a_new_set_of_a_real_preset(client, database, game):
    ways = rulebook_for(GAMES[game]).starting_points
    assert re.findall(r'edit\?start=([\w-]+)"', client.get(f"/rules/{game}/edit").text) == list(ways)
    for key, way in ways.items():
        OpenForm(client, f"/rules/{game}/edit?start={key}").send()
        assert saved(database, game)[way.name] == {k: v for k, v in way.spec.items() if k != "preset"}
        assert key not in GAMES[game].presets
    assert client.get(f"/rules/{game}/edit?start=other").status_code == 404


@pytest.mark.parametrize(
    ("path", "typed", "status"),
    [
        ("/rules/bid/note?rules=standard&heading=full.melds", {"text": "a", "opened": "{}"}, 404),
        ("/rules/bid/note?rules=standard&heading=full.deal", {"text": "a", "opened": "[1"}, 422),
        ("/rules/bid/readings?rules=standard", {"reading": "other", "seen": "open:"}, 409),
        ("/rules/bid/readings?rules=standard", {"reading": "dealer", "seen": "open:always", "way": "x"}, 409),
        ("/rules/bid/readings?rules=7", {"reading": "ties", "seen": "open:"}, 404),
    ],
)
def test_a_bad_request_saves_nothing(client, database, path, typed, status):
    assert client.post(path, data=typed).status_code == status and not saved(database, "bid")
