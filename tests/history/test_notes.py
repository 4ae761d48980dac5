"""A result's note."""

from gamenight.history.results import LONGEST_NOTE
from tests.support.api_clients import Pad
from tests.support.past_games import result, store, stored, words


def write(client, key, note, seen=""):
    return client.post(f"/history/game/{key}/share", data={"note": note, "seen": seen})


def test_a_note_stays_text_and_a_second_writer_is_asked(client, database):
    [key] = store(database, result({"Ann": 9, "Ben": 3}))
    for _ in range(2):
        assert write(client, key, " <i>Six   5s!</i> ").is_success
    assert "<i>Six 5s!</i>" in words(client.get(f"/history/game/{key}"))
    late = write(client, key, "Close one")
    assert "Someone else has just written" in words(late) and 'value="Close one"' in late.text
    assert stored(database)[0].note == "<i>Six 5s!</i>"
    assert write(client, key, "x" * (LONGEST_NOTE + 1), "<i>Six 5s!</i>").status_code == 422
    write(client, key, "", "<i>Six 5s!</i>")
    assert stored(database)[0].note == ""


def test_a_note_outlasts_a_correction_on_the_scorepad(client, database):
    pad = Pad(client, "farkle", target=1_000)
    pad.turns(1_000, 0)
    write(client, stored(database)[0].id, "First of the year")
    pad.undo()
    pad.turns(500)
    assert [game.note for game in stored(database)] == ["First of the year"]
