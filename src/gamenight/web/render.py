"""Pages, JSON answers, redirects and QR codes."""

import re
from functools import cache
from http import HTTPStatus
from io import BytesIO
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from lucide.jinja import lucide
from markupsafe import Markup
from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.edition import EDITION
from gamenight.engine.cards import SUIT_NAMES, rank_name
from gamenight.engine.names import LONGEST_NAME
from gamenight.engine.registry import GAMES
from gamenight.engine.words import count, day, listing, number_text, percent
from gamenight.play.online.company import phrases
from gamenight.web.static_files import folders_named

# A template goes by its feature or game and its file, such as "events/draw.html".
TEMPLATES = Environment(
    loader=PrefixLoader(
        {folder.parent.name: FileSystemLoader(folder) for folder in folders_named("templates")}
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def _sprites() -> Markup:
    return Markup(TEMPLATES.get_template("web/sprites.html").render(lucide=lucide))


def _icon(name: str) -> Markup:
    """One of those that sprites.html lists."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>').format(name)


TEMPLATES.globals.update(
    sprites=_sprites,
    icon=_icon,
    edition=EDITION,
    phrases=phrases,
    GAMES=GAMES,
    LONGEST_NAME=LONGEST_NAME,
    SUIT_NAMES=SUIT_NAMES,
    count=count,
    rank_name=rank_name,
)
TEMPLATES.filters.update(
    number=number_text,
    percent=percent,
    day=day,
    listing=listing,
    jsonable=to_jsonable_python,
)


def page(template: str, status: int = HTTPStatus.OK, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(template).render(values, template=template), status)


def answer(message: BaseModel, status: int = HTTPStatus.OK) -> Response:
    return Response(message.model_dump_json(), status, media_type="application/json")


def as_download(text: str, media_type: str, file_name: str) -> Response:
    name = re.sub(r'[\\/:*?"<>|]', "", file_name)
    how = f'filename="{name}"' if name.isascii() else f"filename*=UTF-8''{quote(name)}"
    return Response(text, media_type=media_type, headers={"content-disposition": f"attachment; {how}"})


def redirect(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


def own_path(address: str) -> str:
    """The address if it is a path on this site, and otherwise the home page."""
    is_own = address.startswith("/") and address[1:2] not in ("/", "\\") and address.isprintable()
    return address if is_own else "/"


def qr_code_of(link: str) -> Response:
    import segno  # the pocket edition has none

    image = BytesIO()
    segno.make(link, micro=False).save(image, kind="svg", border=3, light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
