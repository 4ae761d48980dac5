"""Turning a refusal into a clear answer: JSON under /api, and a page elsewhere."""

from http import HTTPStatus

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response

from gamenight.games.errors import DoubtfulEntry, NotFound, Refused, first_fault
from gamenight.store.errors import StorageFault
from gamenight.tables.errors import Busy, Damaged, NotYours, Stale
from gamenight.tables.messages import Refusal
from gamenight.web.common.render import answer, page

_STATUS = {
    NotFound: HTTPStatus.NOT_FOUND,
    NotYours: HTTPStatus.FORBIDDEN,
    Stale: HTTPStatus.CONFLICT,
    Busy: HTTPStatus.TOO_MANY_REQUESTS,
    Damaged: HTTPStatus.GONE,
    StorageFault: HTTPStatus.SERVICE_UNAVAILABLE,
}


def refuse(
    request: HTTPConnection, status: int, reason: str, rule: str | None = None, doubt: bool = False
) -> Response:
    if request.scope["path"].startswith("/api/"):
        return answer(Refusal(reason=reason, rule=rule, doubt=doubt), status)
    return page("refused.html", status, reason=reason)


async def explain(request: HTTPConnection, error: Exception) -> Response:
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
            fault = error.errors()[0]
            return refuse(request, unusable, f"{fault['loc'][-1]}: {fault['msg']}.")
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return refuse(request, HTTPStatus.NOT_FOUND, "There is nothing at this address.")
        case HTTPException():
            return refuse(request, error.status_code, f"{error.detail.rstrip('.')}.")
    return refuse(request, HTTPStatus.BAD_REQUEST, "The request was cut off.")


def explain_refusals(app: FastAPI) -> None:
    for kind in (Refused, ValidationError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, explain)
