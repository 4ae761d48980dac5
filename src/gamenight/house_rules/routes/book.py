"""The family's book: every game's usual rules under one cover, on screen and as a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.rulebook import READING_MARK, READING_NOTE
from gamenight.house_rules.documents import BOOK_DOCUMENTS, DOCUMENTS, Document
from gamenight.house_rules.family_text import COVER, read_cover, tidy_cover, write_cover
from gamenight.house_rules.merging import Merge, both_texts, merge, read_opened
from gamenight.house_rules.routes.shared import Links, as_download, document_of, rule_set_links
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.web.render import TEMPLATES, page, redirect
from gamenight.web.site import FormFields, database_of
from gamenight.web.static_files import PACKAGE

router = APIRouter()
UNTITLED = "Our Game Night Rules"
# Each style sheet of the book, with the media that it is for.
_STYLES = {"rules": "all", "book": "all", "rules_print": "print", "book_print": "print"}


@dataclass(frozen=True)
class Chapter:
    documents: list[Document]
    links: Links


def _book(request: Request) -> dict[str, Any]:
    with database_of(request).reading() as connection:
        cover, usual = read_cover(connection), [rule_sets_for(connection, game)[0] for game in GAMES.values()]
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
def show(request: Request, merged: bool = False) -> Response:
    return page("house_rules/book.html", styles=_STYLES, merged=merged, **_book(request))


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


def _cover_form(
    typed: Mapping[str, str], opened: Mapping[str, str], status: int = HTTPStatus.OK, **shown: object
) -> Response:
    values: dict[str, object] = {"reason": "", "clash": None, "fields": COVER, "untitled": UNTITLED}
    return page("house_rules/cover.html", status, typed=typed, opened=opened, **values | shown)


@router.get("/book/cover")
def edit_cover(request: Request) -> Response:
    with database_of(request).reading() as connection:
        cover = read_cover(connection)
    return _cover_form(cover, cover)


def _ask_about(clash: Merge, opened: Mapping[str, str]) -> Response:
    both = {
        name: both_texts(opened[name], clash.fields[name], clash.saved[name])
        for name in clash.clashes
        if COVER[name].has_lines
    }
    return _cover_form(clash.fields | both, clash.saved, HTTPStatus.CONFLICT, clash=clash)


@router.post("/book/cover")
def save_cover(request: Request, form: FormFields, opened: Annotated[str, Form()] = "") -> Response:
    before, typed = read_opened(opened), {name: form.get(name, "") for name in COVER}
    try:
        mine = tidy_cover(typed)
        with database_of(request).writing() as connection:
            merged = merge(before, mine, read_cover(connection))
            if not merged.clashes:
                write_cover(connection, merged.fields)
    except Refused as refusal:
        return _cover_form(typed, before, HTTPStatus.UNPROCESSABLE_ENTITY, reason=refusal.reason)
    return (
        _ask_about(merged, before)
        if merged.clashes
        else redirect("/book" + "?merged=true" * bool(merged.theirs))
    )
