"""The host's secrets and this computer's own choices, in files that only their user can read.

They are not in the database, so a backup does not carry them and a restore does not change them.
"""

import os
from contextlib import suppress
from pathlib import Path

from gamenight.storage.errors import StorageFault, cause_of
from gamenight.storage.files import beside, flush_to_disk
from gamenight.web.door import Door

PASSPHRASE = "passphrase.txt"
DOOR_SECRET = "door-secret.txt"
PAGE_ADDRESS = "host-page.txt"
ANYWHERE = "reach-us-from-anywhere.txt"  # it exists while the switch is on
LAST_ROUTE = "funnel-route.txt"


def read_private(file: Path) -> str | None:
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace").strip() or None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StorageFault(f"Could not read {file}: {error.strerror}.") from None


def write_private(file: Path, text: str | None) -> None:
    """It changes whole or not at all. None deletes it."""
    new = beside(file, ".new")
    try:
        if text is None:
            return file.unlink(missing_ok=True)
        new.unlink(missing_ok=True)
        with open(new, "x", encoding="utf-8", opener=lambda path, how: os.open(path, how, 0o600)) as stream:
            stream.write(f"{text}\n")
            stream.flush()
            flush_to_disk(stream.fileno())
        new.replace(file)
    except OSError as error:
        raise StorageFault(f"Could not write {file}. {cause_of(error, file.parent)}") from None


def keep_door(folder: Path, given: str | None, otherwise: Door) -> Door:
    """The door that is saved in this folder, with any passphrase given at start-up, which is saved too."""
    saved_phrase, saved_secret = read_private(folder / PASSPHRASE), read_private(folder / DOOR_SECRET)
    door = Door(given or saved_phrase or otherwise.passphrase, saved_secret or otherwise.secret)
    # On a full disk the games must still start, and this door lasts until they stop.
    with suppress(StorageFault):
        if door.passphrase != saved_phrase:
            write_private(folder / PASSPHRASE, door.passphrase)
        if door.secret != saved_secret:
            write_private(folder / DOOR_SECRET, door.secret)
    return door
