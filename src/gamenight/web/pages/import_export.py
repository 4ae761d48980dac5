"""The CSV export, and the import of a CSV or a game's record."""

import asyncio
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, File, Form, Request, Response, UploadFile

from gamenight.family.csv_export import write_csv
from gamenight.family.imports.csv_games import AmbiguousDates, AmbiguousRepeats, ImportChoices, RepeatsAre
from gamenight.family.imports.csv_import import LARGEST_CSV, import_results, preview, read_csv
from gamenight.family.imports.csv_rows import MOST_FAULTS, MOST_ROWS, BadRows, RowFault
from gamenight.family.imports.dates import DateOrder
from gamenight.family.imports.record_file import read_record_file
from gamenight.family.stats_cache import all_stats
from gamenight.games.errors import BadRecord, Refused
from gamenight.store.errors import StorageFault
from gamenight.store.history import every_game
from gamenight.tables.online.record_import import import_record
from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import database_of, registry_of

router = APIRouter(prefix="/history")
Upload = Annotated[UploadFile | None, File()]
_LONGEST_FIELD = 500_000  # the form parser takes no field over 1 MB


@router.get("/export.csv")
def export(request: Request) -> Response:
    with database_of(request).reading() as connection:
        games = every_game(connection)
    headers = {"content-disposition": f'attachment; filename="game-night-{date.today()}.csv"'}
    return Response(write_csv(games), media_type="text/csv", headers=headers)


@router.get("/import")
def import_form() -> Response:
    return _import_page(HTTPStatus.OK)


@router.post("/import/csv")
def import_csv(
    request: Request,
    file: Upload = None,
    carried: Annotated[list[str] | None, Form()] = None,
    order: Annotated[DateOrder | None, Form()] = None,
    repeats: Annotated[RepeatsAre | None, Form()] = None,
    confirm: Annotated[bool, Form()] = False,
) -> Response:
    """Each step reads the file again from the form, so nothing is stored before the last."""
    database, choices = database_of(request), ImportChoices(order, repeats)
    try:
        data = _unpacked(carried) if carried else _content(file)
        step = partial(page, choices=choices, carried=partial(_packed, data))
        results = read_csv(data, choices, date.today())
        if not confirm:
            with database.reading() as connection:
                return step("family/preview.html", preview=preview(connection, results))
        added = import_results(database, results)
    except AmbiguousDates as ambiguity:
        return step("family/ask_order.html", row=ambiguity.row)
    except AmbiguousRepeats as ambiguity:
        return step("family/ask_repeats.html", repeats=ambiguity.repeats)
    except BadRows as bad:
        return _import_page(HTTPStatus.UNPROCESSABLE_ENTITY, faults=bad.faults)
    except StorageFault:
        raise
    except Refused as refusal:
        return _import_page(HTTPStatus.UNPROCESSABLE_ENTITY, refusal.reason)
    all_stats(database)
    return page("family/imported.html", added=added)


@router.post("/import/record")
async def import_record_file(request: Request, file: Upload = None) -> Response:
    try:
        record = await asyncio.to_thread(lambda: read_record_file(_content(file), datetime.now()))
        code = await import_record(registry_of(request).services, record)
    except StorageFault:
        raise
    except Refused as refusal:
        at = refusal.at if isinstance(refusal, BadRecord) else None
        reason = refusal.reason if at is None else f"Move {at + 1} cannot be played. {refusal.reason}"
        return _import_page(HTTPStatus.UNPROCESSABLE_ENTITY, reason)
    if code is None:
        return page("family/imported.html", added=0)
    await asyncio.to_thread(all_stats, database_of(request))
    return redirect(f"/history/table/{code}")


def _import_page(status: int, reason: str = "", faults: list[RowFault] | None = None) -> Response:
    limits = {"most_faults": MOST_FAULTS, "most_rows": MOST_ROWS, "megabytes": LARGEST_CSV // 1_000_000}
    return page("family/import.html", status, reason=reason, faults=faults, **limits)


def _content(file: UploadFile | None) -> bytes:
    if file is None:
        raise Refused("Choose a file first.")
    return file.file.read()


def _packed(data: bytes) -> list[str]:
    text = urlsafe_b64encode(zlib.compress(data)).decode()
    return [text[start : start + _LONGEST_FIELD] for start in range(0, len(text), _LONGEST_FIELD)]


def _unpacked(fields: list[str]) -> bytes:
    unpacker = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        data = unpacker.decompress(urlsafe_b64decode("".join(fields)), LARGEST_CSV + 1)
        if unpacker.eof:
            return data
    raise Refused("The file did not arrive whole. Choose it again.")
