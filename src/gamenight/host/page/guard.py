"""Who may open the host's page: only a browser on this computer that has been given its secret address.

Coming from loopback proves nothing, since a proxy on this computer does too. The secret is in the path and
not in a cookie, because a cookie would be sent to every other port as well.
"""

import secrets
from http import HTTPStatus
from time import monotonic

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gamenight.host.browser import LOOPBACK
from gamenight.web.render import redirect
from gamenight.web.site import is_forwarded
from gamenight.web.static_files import is_static

TICKET_LASTS = 300  # seconds
_REFUSAL = "This page is only for the host. To open it, start Game night again on this computer."
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "font-src 'self' data:; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Entrance:
    """The page's secret address, and the tickets that lead to it."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.host = f"{LOOPBACK}:{port}"
        self.prefix = f"/{secrets.token_urlsafe(24)}"
        self.address = f"http://{self.host}{self.prefix}/"
        self._tickets: dict[str, float] = {}  # when each was made

    def new_ticket(self) -> str:
        self._tickets[ticket := secrets.token_urlsafe(24)] = monotonic()
        return ticket

    def take_ticket(self, ticket: str) -> bool:
        made = self._tickets.pop(ticket, None)
        return made is not None and monotonic() - made < TICKET_LASTS


class HostOnly:
    def __init__(self, app: ASGIApp, entrance: Entrance) -> None:
        self._app, self._entrance = app, entrance

    def _is_from_elsewhere(self, scope: Scope) -> bool:
        headers, own = Headers(scope=scope), self._entrance.host
        other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return (
            # A site that points its own name at this computer still sends that name.
            headers.get("host") != own
            or is_forwarded(headers)
            or headers.get("origin", f"http://{own}") != f"http://{own}"
            or (other_site and scope["method"] != "GET")
        )

    def _turn_away(self, scope: Scope) -> Response | None:
        path, entrance = scope["path"], self._entrance
        if not self._is_from_elsewhere(scope):
            start = path[: len(entrance.prefix)].encode(errors="replace")
            if is_static(path) or secrets.compare_digest(start, entrance.prefix.encode()):
                return None
            if path.startswith("/open/") and entrance.take_ticket(path.removeprefix("/open/")):
                return redirect(entrance.address)
        return PlainTextResponse(_REFUSAL, HTTPStatus.FORBIDDEN)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # The last page needs its styles after the server has stopped.
                caching = "max-age=86400" if is_static(scope["path"]) else "no-store"
                MutableHeaders(scope=message).update(_HEADERS | {"cache-control": caching})
            await send(message)

        await (self._turn_away(scope) or self._app)(scope, receive, send_with_headers)
