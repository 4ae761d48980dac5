from http import HTTPStatus
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic_core import to_json
from starlette.responses import HTMLResponse, Response

from gamenight.games import GAMES
from gamenight.games.cards import SUIT_NAMES, rank_name
from gamenight.games.names import LONGEST_NAME
from gamenight.games.words import count, listing
from gamenight.web.charts import percent, whole

TEMPLATES = Environment(
    loader=PackageLoader("gamenight.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    GAMES=GAMES, LONGEST_NAME=LONGEST_NAME, SUIT_NAMES=SUIT_NAMES, count=count, rank_name=rank_name
)
TEMPLATES.filters.update(
    number=whole,
    percent=percent,
    day=lambda when: f"{when.day} {when:%b %Y}",
    listing=listing,
)


def page(template: str, status: int = HTTPStatus.OK, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(template).render(values), status)


def answer(value: object, status: int = HTTPStatus.OK) -> Response:
    return Response(to_json(value), status, media_type="application/json")
