"""Copying everything that the family has stored to one file and back, and starting afresh."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamenight.engine.errors import Refused
from gamenight.storage.backup_files import copies_to_restore, daily_copies, damage_report, spare_copy
from gamenight.storage.database import version_of
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import (
    COMPANIONS,
    FILE_NAME,
    JOURNALS,
    beside,
    flush_to_disk,
    lock_folder,
    path_for_keeping,
    put_in_place,
    unused_path,
)
from gamenight.storage.integrity import DamagedFile, check_file, checked_copy, is_damaged, is_sound


def back_up(folder: Path, file: Path) -> None:
    """An earlier backup of the same name is replaced only by a sound one."""
    live = folder / FILE_NAME
    try:
        if not live.is_file() and not copies_to_restore(folder):
            raise Refused(f"There is nothing to back up in {folder}. Name the right folder with --data.")
        if file.resolve() in [beside(live, suffix).resolve() for suffix in ("", *COMPANIONS)]:
            raise Refused(f"{file} is the family's own database. Give the backup another name.")
        if file.is_dir():
            raise Refused(f"{file} is a folder. Give the backup a name, such as {file / 'games.sqlite3'}.")
        if file.exists() and file.stat().st_size and is_damaged(file, thorough=False):
            raise Refused(f"{file} is there already and is not a backup. Choose another name.")
        with checked_copy(live, file.parent, file.name) as copy:
            put_in_place(copy, file)
    except DamagedFile as damage:
        raise StorageFault(f"No backup was made. {damage_report(folder, damage)}") from None
    except OSError as error:
        raise StorageFault(f"Could not write {file}: {error.strerror}.") from None


@contextmanager
def copy_to_restore(file: Path, folder: Path) -> Iterator[Path]:
    """A checked copy of a backup in a folder that is held meanwhile, or a refusal that says what is wrong."""
    try:
        if not file.is_file():
            raise Refused(f"There is no file called {file}.")
        check_file(file)
        version_of(file)
        with lock_folder(folder), checked_copy(file, folder, "restoring") as copy:
            yield copy
    except DamagedFile as damage:
        raise Refused(
            f"{file} is not a gamenight backup that can be restored: it {damage}. Nothing was changed."
        ) from None
    except OSError as error:
        raise StorageFault(f"Could not restore {file}: {error.strerror}.") from None


def restore_from(file: Path, folder: Path) -> Path | None:
    """Returns where the data that was there before has been kept, if there was any."""
    live = folder / FILE_NAME
    with copy_to_restore(file, folder) as copy:
        kept = _keep_copy(live)
        put_in_place(copy, live)
    return kept


def start_afresh(folder: Path) -> Path:
    """Move the database and its daily copies to a folder of their own, where nothing rotates them away."""
    spare = spare_copy(folder)
    if not folder.is_dir() and not spare:
        raise Refused(f"There is no folder called {folder}. Name the right one with --data.")
    with lock_folder(folder):
        live = [beside(folder / FILE_NAME, suffix) for suffix in ("", *COMPANIONS)]
        files = [file for file in live if file.exists()] + [copy.file for copy in daily_copies(folder)]
        if not files and not spare:
            raise Refused(f"No games are stored in {folder}, so the server will start afresh as it is.")
        kept = path_for_keeping(folder, "before-starting-afresh", suffix="")
        try:
            if spare:
                # It stays where it is safe, under a name that is not offered or replaced.
                spare.file.rename(unused_path(spare.file.parent, kept.name))
                if not files:
                    return spare.file.parent
            kept.mkdir(parents=True)
            for file in files:
                file.rename(kept / file.name)
        except OSError as error:
            raise StorageFault(f"Could not move everything to {kept}: {error.strerror}.") from None
    return kept


def _keep_copy(live: Path) -> Path | None:
    present = [suffix for suffix in ("", *JOURNALS) if beside(live, suffix).exists()]
    if not present:
        return None
    kept = path_for_keeping(live.parent, "before-restore")
    if is_sound(live):
        with checked_copy(live, kept.parent, "before-restore") as copy:
            return copy.replace(kept)
    # Someone may yet salvage a damaged database, so it is kept byte for byte.
    kept.parent.mkdir(exist_ok=True)
    for suffix in present:
        with beside(live, suffix).open("rb") as source, beside(kept, suffix).open("wb") as target:
            shutil.copyfileobj(source, target)
            target.flush()
            flush_to_disk(target.fileno())
    return beside(kept, present[0])
