"""Downloading a backup, restoring one, and starting afresh."""

import shutil
from functools import partial
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from starlette.background import BackgroundTask
from starlette.responses import FileResponse

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.engine.words import quoted
from gamenight.host.page.state import PageState, Replacement, State
from gamenight.storage.backup_files import KeptCopy, contents_of, kept_copies, newest_good_copy
from gamenight.storage.backups import back_up, copy_to_restore, restore_from, start_afresh
from gamenight.storage.errors import StorageFault, cause_of
from gamenight.web.render import page

router = APIRouter()


@router.get("/backup")
def download(state: State) -> Response:
    with state.server.lock:
        back_up(state.server.flags.folder, file := state.scratch / f"{token_hex()}.sqlite3")
    name = f"gamenight-{clock.local_now():%Y-%m-%d}.sqlite3"
    return FileResponse(file, filename=name, background=BackgroundTask(file.unlink))


@router.get("/restore")
def choices(state: State) -> Response:
    return page("host/restore.html", copies=kept_copies(state.server.flags.folder))


def _ask_to_restore(state: PageState, file: Path, name: str, kept: KeptCopy | None = None) -> Response:
    # What is confirmed is a copy, since stopping the server replaces today's daily one.
    with state.server.lock:
        chosen, state.replacement = state.scratch / "chosen.sqlite3", None
        try:
            with copy_to_restore(file, state.scratch) as copy:
                copy.replace(chosen)
        except Refused as refusal:
            raise Refused(refusal.reason.replace(str(file), quoted(name))) from None
        state.replacement = Replacement(
            partial(restore_from, chosen, state.server.flags.folder),
            "The backup is restored. What was here before is among the kept copies.",
        )
        return page(
            "host/confirm_restore.html",
            id=state.replacement.id,
            name=name,
            kept=kept,
            contents=contents_of(chosen),
            playing=state.server.games_being_played(),
        )


@router.post("/restore-upload")
def choose_upload(state: State, file: UploadFile | None = None) -> Response:
    if file is None or not file.filename:
        raise Refused("Choose a backup file first.")
    try:
        with state.server.lock, TemporaryDirectory(dir=state.scratch) as folder:
            with (upload := Path(folder) / "upload").open("wb") as target:
                shutil.copyfileobj(file.file, target)
            return _ask_to_restore(state, upload, file.filename)
    except OSError as error:
        raise StorageFault(
            f"Could not take {quoted(file.filename)}. {cause_of(error, state.scratch)}"
        ) from None


@router.post("/restore-copy")
def choose_copy(state: State, name: Annotated[str, Form()] = "") -> Response:
    for copy in kept_copies(state.server.flags.folder):
        if copy.name == name:
            return _ask_to_restore(state, copy.file, name, copy)
    raise Refused("That copy is no longer kept. Choose another.")


@router.post("/restore-newest")
def choose_newest(state: State) -> Response:
    with state.server.lock:
        good = newest_good_copy(state.server.flags.folder)
        for copy in kept_copies(state.server.flags.folder):
            if good and copy.file == good.file:
                return _ask_to_restore(state, copy.file, copy.name, copy)
    raise Refused("There is no good daily copy. Choose another backup, or start with no games.")


@router.post("/afresh")
def choose_afresh(state: State) -> Response:
    with state.server.lock:
        state.replacement = Replacement(
            partial(start_afresh, state.server.flags.folder),
            "Game night has started with no games. What was here before is among the kept copies.",
        )
        return page("host/confirm_afresh.html", id=state.replacement.id)


@router.post("/replace")
def replace(state: State, id: Annotated[str, Form()] = "") -> Response:
    with state.server.lock:
        asked = state.replacement
        if asked is None or asked.id != id:
            raise Refused("Another backup has been chosen since then. Nothing was changed.")
        if not asked.done:
            state.server.restart(asked.work)
            asked.done = True
        return state.back(asked.outcome)
