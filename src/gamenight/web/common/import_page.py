"""The page where a file is chosen, to which both kinds of import return with a refusal."""

from http import HTTPStatus

from fastapi import Request, Response

from gamenight.family.imports.limits import LARGEST_FILE, MOST_ROWS
from gamenight.store.imports import standing_imports
from gamenight.web.common.render import page
from gamenight.web.common.site import database_of


def import_page(request: Request, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        earlier = standing_imports(connection)
    return page(
        "imports/import.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK,
        reason=reason,
        earlier=earlier,
        most_rows=MOST_ROWS,
        megabytes=LARGEST_FILE // 1_000_000,
    )
