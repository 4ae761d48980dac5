"""The server's addresses, who is asking, and what they sent."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from itertools import chain
from typing import Annotated, TypeVar, cast
from urllib.parse import urlsplit

from fastapi import Depends
from pydantic import BaseModel, TypeAdapter
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection, Request

from gamenight.engine.errors import Refused
from gamenight.engine.names import tidy_name
from gamenight.people.devices import Device
from gamenight.play.registry import Registry
from gamenight.play.setup import key_of
from gamenight.storage.database import Database
from gamenight.web.door import Door

M = TypeVar("M", bound=BaseModel)
_FORWARDING_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip", "tailscale-", "cf-connecting-ip")


@dataclass
class Site:
    lan_url: str | None = None  # for QR codes on pages opened as localhost; it follows the network
    public_url: str | None = None  # behind a reverse proxy
    door: Door = field(default_factory=Door)
    local_url: str | None = None  # the `.local` name
    funnel_url: str | None = None  # while "Reach us from anywhere" works

    @property
    def away_url(self) -> str | None:
        """The address that works away from home."""
        return self.public_url or self.funnel_url


class Invitation(BaseModel):
    """What is sent to someone who is not in the room."""

    link: str
    only_at_home: bool


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_forwarded(headers: Headers) -> bool:
    return any(name.startswith(_FORWARDING_HEADERS) for name in headers)


def site_of(request: HTTPConnection) -> Site:
    return cast(Site, request.app.state.site)


def registry_of(request: HTTPConnection) -> Registry:
    return cast(Registry, request.app.state.registry)


def database_of(request: HTTPConnection) -> Database:
    return registry_of(request).database


def _own_key(request: HTTPConnection) -> str:
    """Who is asking: a program's seat token, or else the browser's own."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return key_of(token.strip() if scheme.lower() == "bearer" else request.state.device)


def device_of(request: HTTPConnection) -> Device:
    return registry_of(request).services.devices.of(_own_key(request))


def key_from(request: HTTPConnection) -> str:
    """The asker's key. At a table that the route has loaded, it is whichever of their keys it knows."""
    keys = device_of(request).keys
    if len(keys) > 1 and (table := registry_of(request).loaded(request.path_params.get("code", "").upper())):
        # One phone may have taken a seat at each address, and each then keeps its own.
        seated = filter(table.setup.held_by, [_own_key(request), *keys])
        return next(chain(seated, filter(table.setup.keys.__contains__, keys)), keys[0])
    return keys[0]


def other_addresses(request: HTTPConnection) -> dict[str, str]:
    """For a request to the QR code's address or the `.local` name: the other of them, and the public one.

    No other name has any. Nor has the public address, since an HTTPS page may load nothing from home.
    """
    site, here = site_of(request), f"http://{request.headers.get('host')}"
    at_home = [url.removesuffix(":80") for url in (site.lan_url, site.local_url) if url]
    if here not in at_home:
        return {}
    others = {"home": next((url for url in at_home if url != here), None), "away": site.away_url}
    return {where: url for where, url in others.items() if url and url != here}


def address_for_phones(request: Request) -> str:
    """For people in the room. With the switch on, those at home still need no internet."""
    site = site_of(request)
    if site.public_url:
        return site.public_url
    host = request.url.hostname or ""
    if site.lan_url and (is_loopback(host) or host == "0.0.0.0"):
        is_off_wifi = is_loopback(urlsplit(site.lan_url).hostname or "")
        return site.funnel_url if is_off_wifi and site.funnel_url else site.lan_url
    return str(request.base_url).rstrip("/")


def invitation_link(request: Request, path: str) -> str:
    """It lets whoever opens it in."""
    return site_of(request).door.with_key(address_for_phones(request) + path)


def invitation_to_send(request: Request, path: str) -> Invitation:
    site = site_of(request)
    address = site.away_url or address_for_phones(request)
    # HTTPS means a proxy, even if the server was not told of it.
    only_at_home = not (site.away_url or address.startswith("https:"))
    return Invitation(link=site.door.with_key(address + path), only_at_home=only_at_home)


async def body_of(request: Request, shape: type[M] | TypeAdapter[M]) -> M:
    """The request's JSON, whatever its content type says."""
    body = await request.body()
    return shape.validate_json(body) if isinstance(shape, TypeAdapter) else shape.model_validate_json(body)


async def _text_fields(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


# For forms whose fields depend on the game. Their routes must also declare a `Form` field, so that
# FastAPI has already refused a broken body.
FormFields = Annotated[dict[str, str], Depends(_text_fields)]


def name_from(text: str) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise Refused(f"{str(error).capitalize()}.") from None
