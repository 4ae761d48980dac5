"""The family's book: every game's usual rules under one cover, on screen and as a file."""

import re
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from gamenight.engine.registry import GAMES
from gamenight.engine.rulebook import READING_MARK, READING_NOTE
from gamenight.house_rules.documents import BOOK_DOCUMENTS, DOCUMENTS, Document
from gamenight.house_rules.family_text import UNTITLED, read_cover
from gamenight.house_rules.routes.shared import Links, as_download, document_of, rule_set_links
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.web.render import TEMPLATES, page
from gamenight.web.site import database_of
from gamenight.web.static_files import PACKAGE

router = APIRouter()
# Each style sheet of the book, with the media that it is for.
_STYLES = {"rules": "all", "book": "all", "rules_print": "print", "book_print": "print"}


@dataclass(frozen=True)
class Chapter:
    documents: list[Document]
    links: Links


def _book(request: Request) -> dict[str, Any]:
    with database_of(request).reading() as connection:
        cover = read_cover(connection)
        usual = [rule_sets_for(connection, game)[0] for game in GAMES.values()]
    return {
        "cover": cover,
        "title": cover["title"] or UNTITLED,
        "chapters": [
            Chapter([document_of(rule_set, kind) for kind in BOOK_DOCUMENTS], rule_set_links(rule_set))
            for rule_set in usual
        ],
        "documents": DOCUMENTS,
        "legend": (READING_MARK, READING_NOTE),
    }


@router.get("/book")
def show(request: Request) -> Response:
    return page("house_rules/book.html", styles=_STYLES, **_book(request))


@router.get("/book/footers.css")
def footers() -> Response:
    return Response(TEMPLATES.get_template("house_rules/footers.css.jinja").render(), media_type="text/css")


@router.get("/book/download")
def download(request: Request) -> Response:
    book = _book(request)
    sheets = {f"web/static/{name}": "all" for name in ("base", "pieces", "suits")}
    sheets |= {f"house_rules/static/{name}": media for name, media in _STYLES.items()}
    styles = [
        (media, re.sub(r"/\*.*?\*/\n?", "", (PACKAGE / f"{sheet}.css").read_text("utf-8"), flags=re.DOTALL))
        for sheet, media in sheets.items()
    ]
    html = TEMPLATES.get_template("house_rules/book_file.html").render(styles=styles, **book)
    return as_download(html, "text/html", f"{book['title']}.html")
