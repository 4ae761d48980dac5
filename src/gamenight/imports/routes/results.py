"""The CSV export, the import of past results through its questions and preview, and undoing an import."""

import sys
from dataclasses import replace
from datetime import date
from functools import partial
from http import HTTPStatus
from math import ceil
from typing import Annotated

from fastapi import APIRouter, File, Form, Request, Response, UploadFile

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import listing, quoted
from gamenight.history.csv_export import write_csv
from gamenight.history.history import history_in
from gamenight.imports.choices import ImportChoices, PairsAre, Question, RepeatsAre
from gamenight.imports.columns import ROLES
from gamenight.imports.dates import DateOrder
from gamenight.imports.faults import BadRows
from gamenight.imports.limits import LARGEST_FILE, MOST_FAULTS, MOST_ROWS
from gamenight.imports.matching import Plan, plan_import
from gamenight.imports.reading import read_file
from gamenight.imports.report import Report
from gamenight.imports.routes import form as import_form
from gamenight.imports.saving import save_games
from gamenight.imports.stored import import_by_id, span_of_import, standing_imports, undo_import
from gamenight.imports.titles import game_mentioned, game_titled
from gamenight.web.render import page, redirect
from gamenight.web.site import FormFields, database_of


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


router = APIRouter(prefix="/history")
GAMES_A_PAGE = 60


@router.get("/export.csv")
def export(request: Request) -> Response:
    games = history_in(database_of(request)).find()
    headers = {"content-disposition": f'attachment; filename="game-night-{date.today()}.csv"'}
    return Response(write_csv(games), media_type="text/csv", headers=headers)


@router.get("/import")
def choose_file(request: Request) -> Response:
    return import_page(request)


@router.post("/import/csv")
def import_results(
    request: Request,
    fields: FormFields,
    file: Annotated[UploadFile | None, File()] = None,
    carried: Annotated[list[str] | None, Form()] = None,
    order: Annotated[DateOrder | None, Form()] = None,
    repeats: Annotated[RepeatsAre | None, Form()] = None,
    game: Annotated[str, Form()] = "",
    pairs: Annotated[PairsAre | None, Form()] = None,
    offered: Annotated[int, Form()] = 0,
    number: Annotated[int, Form(alias="page")] = 1,
    confirm: Annotated[bool, Form()] = False,
) -> Response:
    """Takes every kind of file. Each step reads it again from the form."""
    database, report = database_of(request), Report()
    try:
        sent = import_form.carried_file(carried) if carried else import_form.chosen_file(file)
        columns, sheets = import_form.prefixed(fields, "column_"), import_form.numbered(fields, "sheet_")
        choices = ImportChoices(order, repeats, _game_chosen(game), pairs, columns, sheets)
    except Refused as refusal:
        return import_page(request, refusal.reason)
    chosen, decisions = import_form.fields_of(choices), import_form.decisions_from(fields, offered)
    step = partial(page, file=sent, chosen=chosen, report=report, ROLES=ROLES)
    # Nothing is imported by a reading that the preview did not show.
    changed = fields.get("shown", shown := import_form.stamp(chosen)) != shown
    try:
        games = read_file(sent.data, choices, date.today(), report)
        if changed or not confirm:
            with database.reading() as connection:
                plan = plan_import(connection, games, replace(decisions, offered=sys.maxsize))
            return step("imports/preview.html", shown=shown, changed=changed, **_page_of(plan, number))
        form = f"{sent.token} {import_form.stamp(chosen, decisions.by_stored_id)}"
        made, plan = save_games(database, games, decisions, sent.name, form)
    except Question as question:
        return step(f"imports/ask_{question.choice}.html", question=question, game_mentioned=game_mentioned)
    except Refused as refusal:
        if not report.columns and not isinstance(refusal, BadRows):
            return import_page(request, refusal.reason)
        return step("imports/faults.html", HTTPStatus.UNPROCESSABLE_ENTITY, refusal=refusal, most=MOST_FAULTS)
    return page("imports/imported.html", made=made, notes=report.notes(), differing=len(plan.doing("skip")))


def _game_chosen(title: str) -> str | None:
    if title and not game_titled(title):
        raise Refused(
            f"The game {quoted(title)} is not {listing((one.title for one in GAMES.values()), 'or')}."
        )
    return game_titled(title)


def _page_of(plan: Plan, number: int) -> dict[str, object]:
    matches = plan.doubtful_first()
    pages = max(ceil(len(matches) / GAMES_A_PAGE), 1)
    number = min(max(number, 1), pages)
    offers = [(match.stored.id, match) for match in matches if match.stored]
    return {
        "plan": plan,
        "matches": matches,
        "on_page": matches[(number - 1) * GAMES_A_PAGE : number * GAMES_A_PAGE],
        "number": number,
        "pages": pages,
        "offered": max((key for key, _ in offers), default=0),
        "decided": " ".join(f"{key}:{one.action}" for key, one in offers if one.action != one.suggested),
    }


@router.get("/imports/{key}")
def one_import(request: Request, key: int) -> Response:
    with database_of(request).reading() as connection:
        return page(
            "imports/undo.html", made=import_by_id(connection, key), span=span_of_import(connection, key)
        )


@router.post("/imports/{key}/undo")
def undo(request: Request, key: int) -> Response:
    with database_of(request).writing() as connection:
        undo_import(connection, key)
    return redirect(f"/history/imports/{key}")
