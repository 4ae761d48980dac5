"""The import of one game's record."""

import asyncio
from hashlib import sha256
from typing import Annotated
from weakref import WeakKeyDictionary

from fastapi import APIRouter, File, Request, Response, UploadFile

from gamenight.engine.errors import BadRecord, Refused
from gamenight.imports.record_import import import_record
from gamenight.imports.routes.carried import content_of
from gamenight.imports.routes.results import import_page
from gamenight.play.registry import Registry
from gamenight.web.render import page, redirect
from gamenight.web.site import registry_of
from gamenight.workers import in_thread

router = APIRouter(prefix="/history")
SECOND_TAP = 10  # seconds after an import in which the same file gets the same answer
_recent = WeakKeyDictionary[Registry, dict[bytes, asyncio.Task[str | None]]]()


@router.post("/import/record")
async def import_record_file(request: Request, file: Annotated[UploadFile | None, File()] = None) -> Response:
    try:
        code = await _import_once(registry_of(request), await in_thread(content_of, file))
    except Refused as refusal:
        at = refusal.at if isinstance(refusal, BadRecord) else None
        reason = refusal.reason if at is None else f"Move {at + 1} cannot be played. {refusal.reason}"
        return await in_thread(import_page, request, reason)
    if code is None:
        return page("imports/imported.html", made=None, notes=[])
    return redirect(f"/history/table/{code}")


async def _import_once(registry: Registry, data: bytes) -> str | None:
    """A browser shows only the answer to the second of two taps, so that one shares the first one's."""
    tasks, key = _recent.setdefault(registry, {}), sha256(data).digest()

    def forget(task: asyncio.Task[str | None]) -> None:
        failed = task.cancelled() or task.exception()
        task.get_loop().call_later(0 if failed else SECOND_TAP, tasks.pop, key)

    if key not in tasks:
        tasks[key] = asyncio.create_task(import_record(registry.database, data))
        tasks[key].add_done_callback(forget)
    return await asyncio.shield(tasks[key])
