"""Taking in a parcel, which is always shown first, and giving out the family's rules and names."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from gamenight.edition import EDITION
from gamenight.engine.errors import Refused
from gamenight.send_home.delivery import Delivery
from gamenight.send_home.parcel import (
    ADDRESS,
    HOME_ADDRESS,
    LONGEST_LINK,
    Parcel,
    data_in_link,
    pack_family,
    read_parcel,
    site_at,
)
from gamenight.web.render import as_download, page
from gamenight.web.site import address_for_phones, database_of

MOST_SHOWN = 100

router = APIRouter(prefix=ADDRESS)


@router.get("")
def choose() -> Response:
    """A link's parcel is after its `#`, so the page's script sends it on."""
    return page("send_home/parcel.html", reason="")


@router.get("/family")
def family(request: Request) -> Response:
    with database_of(request).reading() as connection:
        parcel = pack_family(connection, address_for_phones(request))
    return as_download(parcel.as_text(), "application/json", "Rules and names.json")


def _way_back(request: Request, parcel: Parcel) -> str:
    """A link that takes the family's rules and names to the phone that sent these games."""
    if not (EDITION.other_screens and parcel.games and (phone := site_at(parcel.sender))):
        return ""
    with database_of(request).reading() as connection:
        ending = pack_family(connection, address_for_phones(request)).as_link_ending()
    return f"{phone}#{ADDRESS}#{ending}" if len(ending) <= LONGEST_LINK else ""


@router.post("")
def receive(
    request: Request,
    file: UploadFile | None = None,
    carried: Annotated[list[str] | None, Form()] = None,
    confirm: Annotated[bool, Form()] = False,
) -> Response:
    database, made = database_of(request), None
    try:
        if not file and not carried:
            raise Refused("Choose a file first.")
        parcel = read_parcel(file.file.read() if file else data_in_link("".join(carried or ())))
        with database.writing() if confirm else database.reading() as connection:
            delivery = Delivery(connection, parcel)
            if confirm:
                made = delivery.save(connection)
                if not (EDITION.other_screens or parcel.games) and (home := site_at(parcel.sender)):
                    HOME_ADDRESS.write(connection, home)
    except Refused as refusal:
        return page("send_home/parcel.html", HTTPStatus.UNPROCESSABLE_ENTITY, reason=refusal.reason)
    is_done = confirm or bool(parcel.games and not delivery.games)
    return page(
        "send_home/delivered.html" if is_done else "send_home/delivery.html",
        parcel=parcel,
        delivery=delivery,
        made=made,
        most_shown=MOST_SHOWN,
        way_back=is_done and _way_back(request, parcel),
    )
