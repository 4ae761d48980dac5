"""The pocket edition's one page of its own: sending games home, and the backup file."""

from http import HTTPStatus
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Form, Request, Response
from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.engine.words import quoted
from gamenight.imports.limits import LARGEST_FILE
from gamenight.send_home.parcel import (
    ADDRESS,
    HOME_ADDRESS,
    LONGEST_LINK,
    MOST_GAMES,
    games_to_send,
    pack_games,
    site_at,
)
from gamenight.web.render import as_download, page, redirect
from gamenight.web.site import database_of

MOST_IN_LINK = 100

router = APIRouter(prefix="/phone")


def _link_ending(connection: Connection, sender: str) -> tuple[str, int]:
    """And how many of the latest games fit in it."""
    parcel = pack_games(connection, games_to_send(connection)[-MOST_IN_LINK:], sender)
    while len(ending := parcel.as_link_ending()) > LONGEST_LINK:
        parcel.games = parcel.games[len(parcel.games) // 4 + 1 :]
    return ending, len(parcel.games)


def _page(request: Request, typed: str = "", reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        home, games = HOME_ADDRESS.read(connection), len(games_to_send(connection))
        ending, in_link = _link_ending(connection, request.app.state.pocket_address) if home else ("", 0)
    return page(
        "pocket/phone.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK,
        home=home,
        games=games,
        link=f"{home}{ADDRESS}#{ending}",
        in_link=in_link,
        typed=typed or home or "",
        reason=reason,
    )


@router.get("")
def show(request: Request) -> Response:
    return _page(request)


@router.post("")
def save_address(request: Request, address: Annotated[str, Form(max_length=200)] = "") -> Response:
    """People paste an invitation's whole link, or type the address as the home page shows it."""
    typed = address.strip()
    if not (site := site_at(typed if "://" in typed else f"http://{typed}")):
        return _page(request, typed, f"{quoted(typed)} is not an address. It looks like 192.168.1.20:8000.")
    with database_of(request).writing() as connection:
        HOME_ADDRESS.write(connection, urlsplit(site)._replace(path="").geturl())
    return redirect("/phone")


@router.get("/games")
def games_file(request: Request) -> Response:
    with database_of(request).reading() as connection:
        games = games_to_send(connection)
        text = len(games) <= MOST_GAMES and pack_games(connection, games).as_text()
    if not text or len(text.encode()) > LARGEST_FILE:
        raise Refused("There are too many games for one file. Send the latest by the link, or save a backup.")
    return as_download(text, "application/json", f"Games to send home {clock.today()}.json")
