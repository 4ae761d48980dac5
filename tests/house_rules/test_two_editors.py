"""Two phones that have the same rules open."""

import pytest

from tests.support.rule_pages import OpenForm, reason, save, saved, words


def two(client, path, containing=None):
    return OpenForm(client, path, containing), OpenForm(client, path, containing)


@pytest.fixture
def editors(client):
    return two(client, f"/rules/farkle/edit?rules={save(client, 'farkle')}")


def test_changes_to_different_options_are_both_kept_and_told(editors, database):
    ann, ben = editors
    assert "Someone else" not in ann.send(target="5000", name="Quick", free_roll="").text
    told = words(ben.send(minimum="350"))
    assert all(text in told for text in ("both kept", "The name: Quick", "Target: 5,000", "on doubles: No"))
    assert saved(database, "farkle") == {"Quick": {"target": 5_000, "minimum": 350, "free_roll": False}}


def test_a_clash_saves_nothing_until_it_has_been_seen(editors, client, database):
    ann, ben = editors
    ann.send(target="5000", ties="shared")
    asked = ben.send(target="3000", minimum="350")
    assert asked.status_code == 409 and "Target: they chose 5,000, and you chose 3,000." in words(asked)
    assert saved(database, "farkle") == {"Ours": {"target": 5_000, "ties": "shared"}}
    OpenForm(client, asked).send()
    assert saved(database, "farkle") == {"Ours": {"target": 3_000, "minimum": 350, "ties": "shared"}}


def test_the_same_change_twice_is_no_clash_however_it_is_typed(editors):
    ann, ben = editors
    ann.send(target="5000")
    assert "Someone else" not in ben.send(target="5,000").text + ann.send(target="5000").text


def test_a_typing_mistake_in_between_does_not_forget_what_the_form_began_with(editors, client, database):
    ann, ben = editors
    ann.send(target="5000")
    OpenForm(client, ben.send(minimum="x")).send(minimum="350")
    assert saved(database, "farkle") == {"Ours": {"target": 5_000, "minimum": 350}}


def test_changes_that_make_no_game_together_are_explained(client, database):
    ann, ben = two(client, f"/rules/hand-and-foot/edit?rules={save(client, 'hand-and-foot')}")
    ann.send(decks="1")
    asked = ben.send(hand_size="20")
    assert asked.status_code == 409 and "Too few cards to deal" in words(asked)
    assert OpenForm(client, asked).fields.items() >= {"decks": "1", "hand_size": "20"}.items()
    assert saved(database, "hand-and-foot") == {"Ours": {"decks": 1}}


def test_two_who_begin_from_the_preset_make_one_set(client, database):
    ann, ben = two(client, "/rules/bid/edit")
    ann.send(bonus="5")
    assert "both kept" in ben.send(max_cards="7").text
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
    editors[0].send(target="5000")
    assert saved(database, "farkle") == {"Ours": {"target": 5_000, "ties": "shared"}}
    assert "No peeking." in client.get("/rules/farkle?rules=1").text


def test_two_versions_of_a_note_are_put_together(client):
    path = "/rules/bid/note?heading=full.deal"
    OpenForm(client, path).send(text="Cut twice.")
    ann, ben = two(client, path)
    ann.send(text="Cut twice.\r\nAnn deals.")
    asked = ben.send(text="Cut twice.\r\nBen scores.")
    assert asked.status_code == 409 and "Ben scores" not in client.get("/book").text
    assert "Cut twice.\nAnn deals.\nBen scores." in OpenForm(client, asked).send().text


def test_a_note_for_a_deleted_set_is_not_lost(client):
    form = OpenForm(client, f"/rules/bid/note?heading=full.deal&rules={save(client, 'bid')}")
    client.post("/rules/bid/delete?rules=1")
    OpenForm(client, form.send(text="Cut twice.")).send()
    assert "Cut twice." in client.get("/book").text


def test_two_changes_to_the_cover(client):
    ann, ben = two(client, "/book/cover")
    ann.send(family="The Lees", introduction="From Ann.")
    assert all(text in ben.send(title="Fridays").text for text in ("both kept", "The Lees", "Fridays"))
    asked = ben.send(title="Fridays", introduction="From Ben.")
    assert asked.status_code == 409
    assert "From Ann.\nFrom Ben." in OpenForm(client, asked).send().text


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
    assert ben.send().text.count("✓ Agreed") == 2
    assert saved(database, "farkle") == {"Our house rules": {"ties": "shared"}}
