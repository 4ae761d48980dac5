"""Turning a refusal into a clear answer: JSON under /api, and a page elsewhere."""

import os
import tempfile
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response

from gamenight.engine.errors import (
    Busy,
    Damaged,
    DoubtfulEntry,
    NotFound,
    NotYours,
    Refused,
    Stale,
    first_fault,
)
from gamenight.engine.message import Message
from gamenight.storage.errors import StorageFault, cause_of
from gamenight.web.render import answer, page

_STATUS = {
    NotFound: HTTPStatus.NOT_FOUND,
    NotYours: HTTPStatus.FORBIDDEN,
    Stale: HTTPStatus.CONFLICT,
    Busy: HTTPStatus.TOO_MANY_REQUESTS,
    Damaged: HTTPStatus.GONE,
}


class Refusal(Message):
    reason: str
    rule: str | None = None
    doubt: bool = False  # the same scorepad entry counts if it is sent again with `sure`


def refuse(
    request: HTTPConnection, status: int, reason: str, rule: str | None = None, doubt: bool = False
) -> Response:
    if request.scope["path"].startswith("/api/"):
        return answer(Refusal(reason=reason, rule=rule, doubt=doubt), status)
    can_resend = status == HTTPStatus.SERVICE_UNAVAILABLE and request.scope["method"] == "POST"
    return page("web/refused.html", status, reason=reason, can_resend=can_resend)


def storage_fault_in(error: Exception) -> StorageFault | None:
    """A large upload waits in a temporary file, and FastAPI reports a failure there as a bad request."""
    if isinstance(error, HTTPException) and isinstance(error.__cause__, OSError):
        folder = Path(tempfile.tempdir or os.curdir)  # it is unset if no folder could be written to
        return StorageFault(f"The file could not be taken in. {cause_of(error.__cause__, folder)}")
    return error if isinstance(error, StorageFault) else None


async def explain(request: HTTPConnection, error: Exception) -> Response:
    if fault := storage_fault_in(error):
        return refuse(request, HTTPStatus.SERVICE_UNAVAILABLE, fault.reason)
    unusable = HTTPStatus.UNPROCESSABLE_ENTITY
    match error:
        case Refused():
            status = _STATUS.get(type(error), unusable)
            return refuse(
                request, status, error.reason, rule=error.rule, doubt=isinstance(error, DoubtfulEntry)
            )
        case ValidationError():
            return refuse(request, unusable, first_fault(error))
        case RequestValidationError():
            first = error.errors()[0]
            return refuse(request, unusable, f"{first['loc'][-1]}: {first['msg']}.")
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return refuse(request, HTTPStatus.NOT_FOUND, "There is nothing at this address.")
        case HTTPException():
            return refuse(request, error.status_code, f"{error.detail.rstrip('.')}.")
    return refuse(request, HTTPStatus.BAD_REQUEST, "The request was cut off.")


def explain_refusals(app: FastAPI) -> None:
    for kind in (
        Refused,
        StorageFault,
        ValidationError,
        RequestValidationError,
        HTTPException,
        ClientDisconnect,
    ):
        app.add_exception_handler(kind, explain)
