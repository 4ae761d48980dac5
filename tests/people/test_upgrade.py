"""`released_0007.sqlite3` was written by version 1.1.0, which kept people by name.

Al was merged into Bo, and Bo into Cy, while Al's scorepad was open. Di became Diana and released her name to
a newcomer. Typo was removed. At an event, a scorepad fixed Jon to John, and a lobby waits for five.
"""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gamenight.events.event import FamilyEvent
from gamenight.play.setup import key_of
from gamenight.storage.database import Database
from gamenight.storage.files import FILE_NAME
from tests.support.api_clients import ApiTable, Pad
from tests.support.past_games import listed, person, stored, words

OPEN_PAD, FINISHED_PAD, LOBBY, TYPOS_GAME = "QMWV", "TPWT", "SVKZ", 8


@pytest.fixture
def database(tmp_path):
    shutil.copy(Path(__file__).with_name("released_0007.sqlite3"), tmp_path / FILE_NAME)
    with closing(Database(tmp_path)) as database:
        yield database


def pad_at(client, code):
    pad = Pad.__new__(Pad)
    pad.client, pad.code = client, code
    return pad


def test_merges_are_kept_and_can_be_undone(client, database):
    assert listed(database) == ["Ann", "Cy", "Di", "Diana", "Eve", "Flo", "John"]
    assert pad_at(client, OPEN_PAD).state["players"] == ["Cy", "Ann", "Newt"]
    for kept, gone in (("Cy", "Bo"), ("Bo", "Al")):
        client.post(f"/history/people/{person(database, kept)}/separate", data={"name": gone})
    assert [game.players[0].name for game in stored(database)[:6]] == ["Al", "Bo", "Cy", "Diana", "Al", "Di"]


def test_a_finished_pad_stays_its_players_though_her_name_has_passed_on(client, database):
    pad = pad_at(client, FINISHED_PAD)
    assert pad.write(0, {"seat": 0, "points": 2_500}).json()["players"] == ["Diana", "Ann"]
    assert "Diana 2,500" in words(client.get(f"/history/table/{FINISHED_PAD}"))


def test_someone_who_was_removed_comes_back_with_their_game(client, database):
    client.post(f"/history/game/{TYPOS_GAME}/restore")
    assert "Typo" in listed(database)


def test_an_event_keeps_its_guests_points_and_saved_seats(client, database):
    with database.reading() as connection:
        standings = FamilyEvent.read(connection, 1).standings()
    points = {own.person.name: own.points for own in standings}
    assert points == {"Diana": 100, "Flo": 100, "Ann": 50, "Eve": 0, "John": 0}
    seats = ApiTable.at(client, "farkle", LOBBY).update()["seats"]
    assert sorted(seat["saved_for"] for seat in seats) == ["Ann", "Diana", "Eve", "Flo", "Jon"]


def test_badges_and_display_choices_are_kept(client, services):
    assert pad_at(client, FINISHED_PAD).state["badges"] == [3, 1]
    assert services.devices.of(key_of("ann")).prefs == {"four_colors": True, "one_tap": True}
