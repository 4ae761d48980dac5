"""Letting the family in, and nobody else: by a QR code's key, the passphrase, or a pass from either."""

from collections import deque
from http import HTTPStatus
from itertools import chain
from time import monotonic
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gamenight.web.cookies import has_pass, set_pass_cookie
from gamenight.web.refusals import explain, refuse
from gamenight.web.render import own_path, page, redirect
from gamenight.web.site import is_forwarded, is_loopback, site_of
from gamenight.web.static_files import is_static

PASS_HEADER = "x-gamenight-passphrase"
TRIES_FROM_ONE_ADDRESS = 5
TRIES_IN_ALL = 50
TRIES_PERIOD = 300  # seconds

Objection = tuple[int, str]  # a status and a reason

_NEEDED = HTTPStatus.UNAUTHORIZED, "The family passphrase is needed."
_WRONG = HTTPStatus.UNAUTHORIZED, "That is not the family passphrase."
_OLD_KEY: Objection = (
    HTTPStatus.UNAUTHORIZED,
    "That code or link is out of date. Scan a new one, or type the words.",
)
_TOO_MANY = (
    HTTPStatus.TOO_MANY_REQUESTS,
    f"Too many wrong tries. Scan the code instead, or wait {TRIES_PERIOD // 60} minutes.",
)


def _is_this_computer(request: HTTPConnection) -> bool:
    """A proxy on this computer is a loopback peer too, and so is a site that points its name here."""
    return (
        request.client is not None
        and is_loopback(request.client.host)
        and is_loopback(request.url.hostname or "")
        and not is_forwarded(request.headers)
        and not site_of(request).public_url
    )


class PassphraseCheck:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        # When, and from which address. Tries through a proxy are counted apart, so that strangers on the
        # internet cannot shut out the family at home.
        self._misses: dict[bool, deque[tuple[float, str]]] = {False: deque(), True: deque()}

    def _try_passphrase(self, request: HTTPConnection, phrase: str) -> Objection | None:
        address = request.client.host if request.client else ""
        for misses in self._misses.values():
            while misses and monotonic() - misses[0][0] > TRIES_PERIOD:
                misses.popleft()
        own = sum(who == address for _, who in chain(*self._misses.values()))
        misses = self._misses[is_forwarded(request.headers)]
        if own >= TRIES_FROM_ONE_ADDRESS or len(misses) >= TRIES_IN_ALL:
            return _TOO_MANY
        if site_of(request).door.is_passphrase(phrase):
            return None
        misses.append((monotonic(), address))
        return _WRONG

    async def _sign_in(self, request: Request) -> Response:
        if request.method != "POST":
            return redirect("/")
        try:
            form = dict(parse_qsl((await request.body()).decode(errors="replace")))
        except (HTTPException, ClientDisconnect) as error:
            return await explain(request, error)
        onward, typed = own_path(form.get("onward", "/")), form.get("passphrase", "")
        if key := form.get("key"):
            # A key cannot be guessed, so it is outside the limit on tries, and strangers cannot block it.
            objection = None if site_of(request).door.is_key(key) else _OLD_KEY
        else:
            objection = self._try_passphrase(request, typed)
        if objection:
            return page("web/passphrase.html", objection[0], reason=objection[1], onward=onward, typed=typed)
        response = redirect(onward)
        set_pass_cookie(request, response.headers)
        return response

    def _objection(self, request: HTTPConnection) -> Objection | None:
        if has_pass(request) or _is_this_computer(request):
            return None
        if phrase := request.headers.get(PASS_HEADER):
            return self._try_passphrase(request, phrase.encode("latin-1").decode(errors="replace"))
        return _NEEDED

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Scripts, styles and icons are the same for every family, and the passphrase's page needs them.
        if scope["type"] == "lifespan" or is_static(scope["path"]):
            return await self._app(scope, receive, send)
        request, path = HTTPConnection(scope), scope["path"]
        if scope["type"] == "http" and path == "/gate":
            return await (await self._sign_in(Request(scope, receive)))(scope, receive, send)
        objection = self._objection(request)
        if objection is None:
            return await self._app(scope, receive, send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        if path.startswith("/api/"):
            return await refuse(request, *objection)(scope, receive, send)
        query = scope["query_string"].decode("latin-1")
        # A form cannot be sent on after the passphrase, and its address may show nothing by itself.
        onward = "/" if scope["method"] != "GET" else f"{path}?{query}" if query else path
        response = page("web/passphrase.html", objection[0], reason="", onward=onward, typed="")
        return await response(scope, receive, send)
