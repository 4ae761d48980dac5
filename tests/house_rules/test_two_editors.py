"""Two phones that have the same rules open."""

import pytest

from tests.support.rule_pages import OpenForm, reason, save, saved, words


def two(client, path, containing=None):
    return OpenForm(client, path, containing), OpenForm(client, path, containing)


@pytest.fixture
def editors(client):
    return two(client, f"/rules/farkle/edit?rules={save(client, 'farkle')}")


def test_a_clash_saves_nothing_until_it_has_been_seen(editors, client, database):
    ann, ben = editors
    assert "Someone else" not in ann.send(target="5000", name="Quick", free_roll="").text
    asked = ben.send(target="3000", minimum="350")
    assert asked.status_code == 409 and "Someone else changed these rules" in asked.text
    for told in ("Target: 5,000 is saved, and you have 3,000.", "The name: Quick is", "on doubles: No is"):
        assert told in words(asked)
    assert saved(database, "farkle") == {"Quick": {"target": 5_000, "free_roll": False}}
    OpenForm(client, asked).send()
    assert saved(database, "farkle") == {"Ours": {"target": 3_000, "minimum": 350}}


def test_a_copy_after_a_clash_keeps_both_and_needs_no_new_name(editors, client, database):
    ann, ben = editors
    ann.send(target="5000")
    asked = ben.send(minimum="350")
    assert 'name="keep_both"' in asked.text
    for _ in range(2):
        assert OpenForm(client, asked).send(keep_both="true").is_success
    assert saved(database, "farkle") == {"Ours": {"target": 5_000}, "Ours 2": {"minimum": 350}}


def test_another_change_during_a_clash_is_another_clash(editors, client):
    ann, ben = editors
    ann.send(target="5000")
    asked = ben.send(target="3000")
    OpenForm(client, "/rules/farkle/edit?rules=1").send(target="4000")
    assert "4,000 is saved" in words(OpenForm(client, asked).send())


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/rules/bid/edit", {"bonus": "5"}),
        ("/rules/bid/edit", {"name": " Ours ", "bonus": "5"}),
        ("/rules/bid/note?heading=full.deal", {"text": "Cut twice. "}),
    ],
)
def test_a_form_sent_twice_makes_one_set(client, database, path, typed):
    form = OpenForm(client, path)
    assert form.send(**typed).is_success and form.send(**typed).is_success
    assert len(saved(database, "bid")) == 1


def test_a_copy_needs_a_name_of_its_own_and_is_made_once(editors, database):
    ann, _ = editors
    assert "Choose another name" in reason(ann.send(as_new="true"))
    assert all(ann.send(name="Copy", as_new="true").is_success for _ in range(2))
    assert list(saved(database, "farkle")) == ["Copy", "Ours"]


@pytest.mark.parametrize(("name", "status"), [("Our house rules", 409), ("Ours", 422)])
def test_going_back_to_a_new_form_does_not_overwrite_the_first_set(client, database, name, status):
    form = OpenForm(client, "/rules/bid/edit")
    form.send(name=name)
    assert form.send(name=name, bonus="5").status_code == status
    assert saved(database, "bid") == {name: {}}


@pytest.mark.parametrize("path", ["/rules/bid/edit", "/rules/bid/note?heading=full.deal", "/book/cover"])
def test_a_form_must_say_what_it_began_with(client, database, path):
    form = OpenForm(client, path)
    del form.fields["opened"]
    refused = form.send(text="Unsaved", title="Unsaved")
    assert refused.status_code == 422 and "Open the page again" in refused.text
    assert not saved(database, "bid") and "Unsaved" not in client.get("/book").text


def test_the_same_change_twice_is_no_clash_however_it_is_typed(editors):
    ann, ben = editors
    ann.send(target="5000")
    assert "Someone else" not in ben.send(target="5,000").text + ann.send(target="5000").text


def test_a_typing_mistake_in_between_does_not_forget_what_the_form_began_with(editors, client, database):
    ann, ben = editors
    ann.send(target="5000")
    assert OpenForm(client, ben.send(minimum="x")).send(minimum="350").status_code == 409
    assert saved(database, "farkle") == {"Ours": {"target": 5_000}}


def test_two_who_begin_from_the_preset_make_one_set(client, database):
    ann, ben = two(client, "/rules/bid/edit")
    ann.send(bonus="5")
    asked = ben.send(max_cards="7")
    assert asked.status_code == 409
    OpenForm(client, asked).send(bonus="5")
    assert saved(database, "bid") == {"Our house rules": {"bonus": 5, "max_cards": 7}}


def test_changes_to_a_set_that_was_deleted_can_be_saved_anew(editors, client, database):
    client.post("/rules/farkle/delete?rules=1")
    refused = editors[0].send(target="5000")
    assert "Save again" in reason(refused)
    OpenForm(client, refused).send()
    assert saved(database, "farkle") == {"Ours": {"target": 5_000}}


def test_the_editor_a_note_and_a_reading_do_not_undo_each_other(editors, client, database):
    note = OpenForm(client, "/rules/farkle/note?rules=1&heading=full.turn")
    OpenForm(client, "/rules/farkle/readings?rules=1", "ties").send(way="shared")
    note.send(text="No peeking.")
    asked = editors[0].send(target="5000")
    assert asked.status_code == 409
    OpenForm(client, asked).send(ties="shared")
    assert saved(database, "farkle") == {"Ours": {"target": 5_000, "ties": "shared"}}
    assert "No peeking." in client.get("/rules/farkle?rules=1").text


def test_two_versions_of_a_note(client):
    path = "/rules/bid/note?heading=full.deal"
    OpenForm(client, path).send(text="Cut twice.")
    ann, ben = two(client, path)
    ann.send(text="Cut twice.\r\nAnn deals.")
    asked = ben.send(text="Cut twice.\r\nBen scores.")
    assert asked.status_code == 409 and "Ben scores" not in client.get("/book").text
    assert "Someone else changed this note" in asked.text and "Saved nowCut twice. Ann deals." in words(asked)
    assert "Cut twice.\nBen scores." in OpenForm(client, asked).send().text


def test_a_note_for_a_deleted_set_is_not_lost(client):
    form = OpenForm(client, f"/rules/bid/note?heading=full.deal&rules={save(client, 'bid')}")
    client.post("/rules/bid/delete?rules=1")
    OpenForm(client, form.send(text="Cut twice.")).send()
    assert "Cut twice." in client.get("/book").text


def test_two_changes_to_the_cover(client):
    ann, ben = two(client, "/book/cover")
    ann.send(family="The Lees", introduction="From Ann.")
    assert ben.send(family="The Lees ", introduction="From Ann.").is_success
    asked = ben.send(title="Fridays", introduction="From Ben.")
    assert asked.status_code == 409 and "Fridays" not in client.get("/book").text
    assert all(text in words(asked) for text in ("Someone else changed this cover", "The Lees", "From Ann."))
    book = OpenForm(client, asked).send().text
    assert "Fridays" in book and "From Ben." in book and "From Ann." not in book


@pytest.mark.parametrize(("first", "second"), [("never", "always"), ("always", "never")])
def test_a_reading_that_two_settle_differently(client, database, first, second):
    def played():
        return saved(database, "bid")["Our house rules"].get("dealer_restriction", "always")

    ann, ben = two(client, "/rules/bid/readings", "dealer")
    ann.send(way=first)
    assert ben.send(way=first).status_code == 200
    asked = ben.send(way=second)
    assert asked.status_code == 409 and "Someone else settled" in asked.text and played() == first
    OpenForm(client, asked, "dealer").send()
    assert played() == second


def test_different_readings_of_a_preset_end_up_in_one_set(client, database):
    ann, ben = (OpenForm(client, "/rules/farkle/readings", key) for key in ("ties", "keeping"))
    ann.send(way="shared")
    assert ben.send().text.count(">Agreed<") == 2
    assert saved(database, "farkle") == {"Our house rules": {"ties": "shared"}}
