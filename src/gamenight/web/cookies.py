"""Cookies are set by the server, since Safari drops what a script stores after a week away."""

import json
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response

from gamenight.web.site import device_of, site_of

DEVICE_COOKIE = "gamenight"
PASS_COOKIE = "gamenight_pass"
PREFS_COOKIE = "gamenight_prefs"
LONGEST = 400 * 86_400  # seconds that browsers allow


def set_cookie(
    request: HTTPConnection,
    headers: MutableHeaders,
    name: str,
    value: str,
    seconds: int = LONGEST,
    for_scripts: bool = False,
) -> None:
    public = urlsplit(site_of(request).public_url or "")
    by_proxy = public.scheme == "https" and public.netloc == request.headers.get("host")
    secure = by_proxy or request.scope["scheme"] == "https"
    # Starlette sets cookies only on a response, and middleware has just the headers.
    response = Response()
    # Scripts read the value with decodeURIComponent.
    response.set_cookie(name, quote(value, safe=""), seconds, secure=secure, httponly=not for_scripts)
    headers.append("set-cookie", response.headers["set-cookie"])


def set_prefs_cookie(request: HTTPConnection, headers: MutableHeaders) -> None:
    """theme.js reads it before the first paint."""
    if prefs := device_of(request).prefs:
        set_cookie(request, headers, PREFS_COOKIE, json.dumps(prefs), for_scripts=True)


def set_pass_cookie(request: HTTPConnection, headers: MutableHeaders) -> None:
    set_cookie(request, headers, PASS_COOKIE, site_of(request).door.pass_for(request.headers["host"]))


def has_pass(request: HTTPConnection) -> bool:
    return site_of(request).door.is_pass(request.cookies.get(PASS_COOKIE, ""), request.headers["host"])
