"""A phone's name and display choices."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from gamenight.people.devices import Prefs
from gamenight.web.cookies import set_prefs_cookie
from gamenight.web.site import body_of, key_from, registry_of

router = APIRouter()


@router.post("/api/prefs")
async def change_prefs(request: Request) -> Response:
    change = await body_of(request, Prefs)
    await registry_of(request).services.devices.change_prefs(key_from(request), change)
    response = Response(status_code=HTTPStatus.NO_CONTENT)
    set_prefs_cookie(request, response.headers)
    return response
