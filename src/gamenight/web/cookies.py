"""Cookies are set by the server, since Safari drops what a script stores after a week away."""

import json
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import Message

from gamenight.web.site import device_of, site_of

DEVICE_COOKIE = "gamenight"
PASS_COOKIE = "gamenight_pass"
PREFS_COOKIE = "gamenight_prefs"
LONGEST = 400 * 86_400  # seconds that browsers allow


def cookie(
    request: HTTPConnection, name: str, value: str, seconds: int = LONGEST, for_scripts: bool = False
) -> str:
    """A Set-Cookie value."""
    public = urlsplit(site_of(request).public_url or "")
    by_proxy = public.scheme == "https" and public.netloc == request.headers.get("host")
    secure = "; Secure" if by_proxy or request.scope["scheme"] == "https" else ""
    hidden = "" if for_scripts else "; HttpOnly"
    return f"{name}={quote(value, safe='')}; Path=/; Max-Age={seconds}{hidden}; SameSite=Lax{secure}"


def add_prefs_cookie(request: HTTPConnection, headers: MutableHeaders) -> None:
    """theme.js reads it before the first paint."""
    if prefs := device_of(request).prefs:
        headers.append("set-cookie", cookie(request, PREFS_COOKIE, json.dumps(prefs), for_scripts=True))


def page_headers(message: Message) -> MutableHeaders | None:
    """The headers, if this message begins a page."""
    if message["type"] == "http.response.start":
        headers = MutableHeaders(scope=message)
        if headers.get("content-type", "").startswith("text/html"):
            return headers
    return None
