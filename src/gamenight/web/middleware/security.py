"""What every request passes first: its origin, its size, the browser's own token, and safe headers."""

import re
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gamenight.play.setup import new_token
from gamenight.web.cookies import DEVICE_COOKIE, has_pass, set_cookie, set_pass_cookie, set_prefs_cookie
from gamenight.web.refusals import refuse
from gamenight.web.site import Site, other_addresses
from gamenight.web.static_files import is_static

LARGEST_REQUEST = 64_000  # bytes
LARGEST_UPLOAD = 12_000_000  # at addresses that hold "/import"
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)
_HOST = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: {other}; "
    "font-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; "
    # Safari 15 does not count a WebSocket to the same host as 'self'.
    "connect-src 'self' ws://{host} wss://{host}"
)


class RequestChecks:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    def _objection(self, request: HTTPConnection, limit: int) -> tuple[int, str] | None:
        headers = request.headers
        host, origin = headers.get("host", ""), headers.get("origin")
        if not _HOST.fullmatch(host):
            return HTTPStatus.BAD_REQUEST, "The request names no valid host."
        if origin is not None and origin not in (f"http://{host}", f"https://{host}", self._site.public_url):
            return HTTPStatus.FORBIDDEN, "Requests from other sites are refused."
        # A link from elsewhere may open a page, and nothing more.
        opens_page = request.scope.get("method") == "GET" and not request.scope["path"].startswith("/api/")
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not opens_page:
            return HTTPStatus.FORBIDDEN, "Requests from other sites are refused."
        length = headers.get("content-length", "0")
        if length.isdecimal() and int(length[:20]) > limit:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _too_large(limit)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, path = HTTPConnection(scope), scope["path"]
        limit = LARGEST_UPLOAD if "/import" in path else LARGEST_REQUEST
        if objection := self._objection(request, limit):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refuse(request, *objection)(scope, receive, send)

        device = request.cookies.get(DEVICE_COOKIE, "")
        known = _TOKEN.fullmatch(device) is not None
        request.state.device = device = device if known else new_token()
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _too_large(limit))
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["x-content-type-options"] = "nosniff"
                headers["cache-control"] = "no-cache" if is_static(path) else "no-store"
                is_page = headers.get("content-type", "").startswith("text/html")
                if is_page:
                    _add_page_headers(request, headers)
                # Every page renews the cookie. A request that came without one must not replace it otherwise.
                may_begin = scope["method"] == "POST" or (is_page and scope["method"] == "GET")
                if (known and is_page) or (not known and may_begin):
                    set_cookie(request, headers, DEVICE_COOKIE, device)
            await send(message)

        if scope["type"] == "websocket":
            return await self._app(scope, receive, send)
        return await self._app(scope, receive_within_limit, send_with_headers)


def _add_page_headers(request: HTTPConnection, headers: MutableHeaders) -> None:
    host, other = request.headers["host"], " ".join(other_addresses(request).values())
    headers["content-security-policy"] = _POLICY.format(host=host, other=other)
    headers["referrer-policy"] = "same-origin"
    set_prefs_cookie(request, headers)
    if has_pass(request):
        set_pass_cookie(request, headers)  # so that it lasts while the browser is in use


def _too_large(limit: int) -> str:
    size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1_000} KB"
    return f"That is too large. The limit is {size}."
