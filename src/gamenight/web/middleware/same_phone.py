"""Makes a browser the same person at the QR code's address, the `.local` name and the public address.

A page at home finds that another address answers (same_phone.js). The browser is then redirected there and
back, and so shows both of its cookies. A ticket ties the steps together. It works once, and only the cookie
and the network address that began the trip can end it, so nobody else can use it to take a seat.
"""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from time import monotonic
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gamenight.engine.errors import Refused
from gamenight.play.setup import key_of, new_token
from gamenight.storage.errors import StorageFault
from gamenight.web.cookies import DEVICE_COOKIE, has_pass, set_cookie, set_pass_cookie
from gamenight.web.render import own_path, redirect
from gamenight.web.site import device_of, other_addresses, registry_of, site_of

PROBE_COOKIE = "gamenight_probe"  # images at the other addresses, for the page to try
# There is one of each of these for "home" and for "away".
TRYING_COOKIE = "gamenight_trying_{}"  # so that a trip that fails is not made again at once
JOINED_COOKIE = "gamenight_joined_{}"
TRIP_SECONDS = 60
MOST_TRIPS = 1_000
_IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


@dataclass
class _Trip:
    client: str | None
    home: str
    to: str  # "home" or "away"
    other: str
    key: str
    onward: str
    is_in: bool  # at either address
    began: float = field(default_factory=monotonic)
    other_key: str | None = None  # that the browser showed at the other address


def _client(request: HTTPConnection) -> str | None:
    return request.client.host if request.client else None


def _cookie_key(request: HTTPConnection) -> str | None:
    token = request.cookies.get(DEVICE_COOKIE)
    return key_of(token) if token else None


def _destinations(request: HTTPConnection) -> dict[str, str]:
    """Only a browser that is in goes to the public address, where it is given a pass."""
    return {to: url for to, url in other_addresses(request).items() if to == "home" or has_pass(request)}


def _joined_mark(request: HTTPConnection, other: str, key: str) -> str:
    """It changes with the other address and with the passphrase."""
    return key_of(f"{site_of(request).door.pass_for(other)} {key}")[:16]


def _is_joined(request: HTTPConnection, to: str, other: str) -> bool:
    """A restored backup may have lost the key that was joined."""
    marks = (_joined_mark(request, other, key) for key in device_of(request).keys)
    return request.cookies.get(JOINED_COOKIE.format(to), "") in marks


class SamePhone:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._trips: dict[str, _Trip] = {}  # by the path of the next step
        # Another computer may answer to the name, but it will not have this.
        self._probe = f"/same-phone/{secrets.token_hex(8)}.svg"
        self._steps: dict[str, Callable[[HTTPConnection], Awaitable[Response]]] = {
            self._probe: self._answer_probe,
            "/same-phone/start": self._start,
            "/same-phone/there": self._there,
            "/same-phone/back": self._back,
        }

    def _next_step(self, path: str, trip: _Trip) -> str:
        if len(self._trips) >= MOST_TRIPS:
            del self._trips[next(iter(self._trips))]
        step = f"{path}?ticket={new_token()}"
        self._trips[step] = trip
        return step

    def _trip_of(self, request: HTTPConnection) -> _Trip | None:
        trip = self._trips.pop(f"{request.scope['path']}?ticket={request.query_params.get('ticket')}", None)
        return trip if trip and monotonic() - trip.began < TRIP_SECONDS else None

    async def _answer_probe(self, request: HTTPConnection) -> Response:
        return Response(_IMAGE, media_type="image/svg+xml")

    async def _start(self, request: HTTPConnection) -> Response:
        to = "away" if request.query_params.get("to") == "away" else "home"
        other, key = _destinations(request).get(to), _cookie_key(request)
        onward = own_path(request.query_params.get("onward", "/"))
        if other and key:
            home = f"http://{request.headers['host']}"
            trip = _Trip(_client(request), home, to, other, key, onward, is_in=has_pass(request))
            onward = other + self._next_step("/same-phone/there", trip)
        response = redirect(onward)
        set_cookie(request, response.headers, TRYING_COOKIE.format(to), "yes", TRIP_SECONDS)
        return response

    async def _there(self, request: HTTPConnection) -> Response:
        if not (trip := self._trip_of(request)):
            return redirect("/")
        response = redirect(trip.home + self._next_step("/same-phone/back", trip))
        if trip.to == "away":
            # The phone comes from another network address here. It gets its cookies now, since it
            # cannot make the trip once it has left home.
            trip.other_key = key_of(request.state.device)
            set_cookie(request, response.headers, DEVICE_COOKIE, request.state.device)
            set_pass_cookie(request, response.headers)
        elif trip.client == _client(request):
            trip.other_key = _cookie_key(request)
            trip.is_in |= has_pass(request)
        return response

    async def _back(self, request: HTTPConnection) -> Response:
        trip = self._trip_of(request)
        if not trip or (trip.key, trip.client) != (_cookie_key(request), _client(request)):
            return redirect("/")
        response = redirect(trip.onward)
        if not trip.is_in:
            return response
        set_pass_cookie(request, response.headers)
        # If the disk refuses, the page still opens, and a later one tries again.
        with suppress(Refused, StorageFault):
            if trip.other_key:
                # The key that is likelier to have a past goes first.
                keys = (trip.key, trip.other_key) if trip.to == "away" else (trip.other_key, trip.key)
                await registry_of(request).services.devices.join(*keys)
            mark = _joined_mark(request, trip.other, trip.other_key or trip.key)
            set_cookie(request, response.headers, JOINED_COOKIE.format(trip.to), mark)
        return response

    def _probes_for(self, request: HTTPConnection, status: int) -> dict[str, str]:
        return {
            to: other + self._probe
            for to, other in _destinations(request).items()
            if request.scope["method"] == "GET" and TRYING_COOKIE.format(to) not in request.cookies
            # The passphrase may have been given at the other address since the last trip.
            if status == HTTPStatus.UNAUTHORIZED or not _is_joined(request, to, other)
        }

    def _set_probe_cookie(self, request: HTTPConnection, headers: MutableHeaders, status: int) -> None:
        if probes := self._probes_for(request, status):
            set_cookie(request, headers, PROBE_COOKIE, urlencode(probes), TRIP_SECONDS, for_scripts=True)
        elif PROBE_COOKIE in request.cookies:
            set_cookie(request, headers, PROBE_COOKIE, "", seconds=0, for_scripts=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        if scope["method"] == "GET" and (step := self._steps.get(scope["path"])):
            return await (await step(request))(scope, receive, send)

        async def send_with_probe(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    self._set_probe_cookie(request, headers, message["status"])
            await send(message)

        return await self._app(scope, receive, send_with_probe)
