"""A game through a backup and back."""

from contextlib import closing

from gamenight.storage.backups import back_up, restore_from
from gamenight.storage.database import Database
from tests.support.past_games import result, store, stored


def assert_backed_up_and_restored(folder):
    """With the data, the backup and the restored data all in this folder."""
    with closing(Database(folder / "data")) as database:
        store(database, result({"Ann": 9, "Ben": 1}))
        for _ in range(2):  # the second replaces the first
            back_up(database.folder, folder / "backup")
    restore_from(folder / "backup", folder / "restored")
    with closing(Database(folder / "restored")) as database:
        assert [game.players[0].name for game in stored(database)] == ["Ann"]
