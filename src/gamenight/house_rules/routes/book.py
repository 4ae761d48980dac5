"""The family's book: every game's usual rules under one cover, on screen and as a file."""

import re
from base64 import b64encode
from typing import Any

import fontpkg
from fastapi import APIRouter, Request, Response

from gamenight.house_rules.documents import BOOK_DOCUMENTS, DOCUMENTS, GAMES_WITH_RULES
from gamenight.house_rules.family_text import UNTITLED, read_cover
from gamenight.house_rules.routes.shared import document_of, usual_rule_sets
from gamenight.web.render import TEMPLATES, as_download, page
from gamenight.web.site import database_of
from gamenight.web.static_files import PACKAGE

router = APIRouter()
# Each style sheet of the book, with the media that it is for.
_STYLES = {"rules": "all", "book": "all", "rules_print": "print", "book_print": "print"}


def _book(request: Request) -> dict[str, Any]:
    with database_of(request).reading() as connection:
        cover = read_cover(connection)
    return {
        "cover": cover,
        "title": cover["title"] or UNTITLED,
        "games": GAMES_WITH_RULES,
        "chapters": [[document_of(one, kind) for kind in BOOK_DOCUMENTS] for one in usual_rule_sets(request)],
        "documents": DOCUMENTS,
    }


@router.get("/book")
def show(request: Request) -> Response:
    return page("house_rules/book.html", styles=_STYLES, **_book(request))


@router.get("/book/footers.css")
def footers() -> Response:
    css = TEMPLATES.get_template("house_rules/footers.css.jinja").render(games=GAMES_WITH_RULES)
    return Response(css, media_type="text/css")


def _standing_alone(sheet: str) -> str:
    """A style sheet with its fonts inside it, and no comments."""

    def font(match: re.Match[str]) -> str:
        return f"data:font/ttf;base64,{b64encode(fontpkg.path(match[1]).read_bytes()).decode()}"

    css = re.sub(r"/\*.*?\*/\n?", "", (PACKAGE / f"{sheet}.css").read_text("utf-8"), flags=re.DOTALL)
    return re.sub(r'/fonts/(\w+)/[^"]+', font, css)


@router.get("/book/download")
def download(request: Request) -> Response:
    book = _book(request)
    sheets = {f"web/static/{name}": "all" for name in ("base", "pieces", "suits")}
    sheets |= {f"house_rules/static/{name}": media for name, media in _STYLES.items()}
    styles = [(media, _standing_alone(sheet)) for sheet, media in sheets.items()]
    html = TEMPLATES.get_template("house_rules/book_file.html").render(styles=styles, **book)
    return as_download(html, "text/html", f"{book['title']}.html")
