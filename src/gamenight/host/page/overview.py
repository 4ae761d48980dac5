"""The main page, and its public address, passphrase, log-in and Stop controls."""

from functools import partial
from http import HTTPStatus
from sys import platform
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response
from starlette.responses import PlainTextResponse

from gamenight.engine.errors import Refused
from gamenight.host.autostart import autostart_for
from gamenight.host.flags import EVERY_ADAPTER
from gamenight.host.funnel import SHORTEST_PASSPHRASE
from gamenight.host.page.state import State
from gamenight.host.private_files import ANYWHERE, PASSPHRASE, write_private
from gamenight.storage.backup_files import kept_copies
from gamenight.storage.files import spare_copy_path
from gamenight.web.door import new_passphrase
from gamenight.web.render import page, qr_code_of, redirect
from gamenight.web.site import is_loopback

router = APIRouter()
LONGEST_PASSPHRASE = 100
Ticked = Annotated[bool, Form()]


@router.get("/")
def overview(state: State, refresh: bool = False) -> Response:
    server, flags = state.server, state.server.flags
    with server.lock:
        notice = None
        if not refresh:
            notice, state.notice = state.notice, None
        if funnel := server.funnel:
            funnel.look_again()
        return page(
            "host/overview.html",
            server=server,
            notice=notice,
            platform=platform,
            kept_to_itself=is_loopback(flags.host) and not flags.public_url,
            offline=flags.host == EVERY_ADAPTER and len(server.links) == 1,
            playing=server.games_being_played(),
            warning=server.services and server.services.storage_warning(),
            daily=[copy for copy in kept_copies(flags.folder) if copy.kind == "daily"],
            spare=spare_copy_path(flags.folder),
            autostart=autostart_for(flags).state,
            longest_passphrase=LONGEST_PASSPHRASE,
            shortest_passphrase=SHORTEST_PASSPHRASE,
            wanted=server.wants_funnel,
            funnel=funnel,
        )


@router.get("/qr.svg")
def qr_code(state: State) -> Response:
    return qr_code_of(state.server.invitation_link)


@router.get("/public-qr.svg")
def public_qr_code(state: State) -> Response:
    site = state.server.site
    if not (address := site.funnel_url):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return qr_code_of(site.door.with_key(f"{address}/"))


@router.post("/anywhere")
def change_anywhere(state: State, on: Ticked = False) -> Response:
    server = state.server
    if server.flags.public_url:
        raise Refused("The public address was given by --public-url, so it cannot be changed here.")
    with server.lock:
        if on != server.wants_funnel:
            # This also ends the live connections from afar, which outlast their route.
            server.restart(partial(write_private, server.flags.folder / ANYWHERE, "on" if on else None))
        if server.funnel:
            server.funnel.try_again()
    return redirect(f"{state.entrance.address}#anywhere")


@router.post("/ticket")
def ticket(state: State) -> Response:
    return PlainTextResponse(state.entrance.new_ticket())


@router.post("/passphrase")
def change_passphrase(
    state: State, passphrase: Annotated[str, Form()] = "", pick: Ticked = False
) -> Response:
    server, phrase = state.server, new_passphrase() if pick else " ".join(passphrase.split())
    if server.flags.passphrase:
        raise Refused("The passphrase was given when Game night was started, so it cannot be changed here.")
    if not phrase:
        raise Refused("Type a passphrase first.")
    if len(phrase) > LONGEST_PASSPHRASE or not phrase.isprintable():
        raise Refused(f"A passphrase is up to {LONGEST_PASSPHRASE} letters, digits, spaces and signs.")
    with server.lock:
        write_private(server.flags.folder / PASSPHRASE, phrase)
        if phrase != server.site.door.passphrase:
            # This also ends the live connections that the old passphrase let in.
            server.restart()
    return state.back("The passphrase is changed. Each phone scans the new code once, and keeps its seat.")


@router.post("/autostart")
def change_autostart(state: State, on: Ticked = False) -> Response:
    with state.server.lock:
        autostart_for(state.server.flags).turn(on)
    return state.back(f"Game night will {'' if on else 'not '}start when you log in.")


@router.post("/retry")
def retry(state: State) -> Response:
    server = state.server
    with server.lock:
        if server.fault:
            server.restart()
        return state.back("That did not help.", False) if server.fault else state.back("Game night is on.")


@router.post("/stop")
def stop(state: State, sure: Ticked = False) -> Response:
    server = state.server
    with server.lock:
        if not (sure or server.stopping) and (playing := server.games_being_played()):
            return page("host/stop.html", playing=playing)
        server.stop()
    return page("host/stopped.html")
