"""The CSV export, the import of past results through its questions and preview, and undoing an import."""

from datetime import date
from hashlib import sha256
from http import HTTPStatus
from math import ceil
from typing import Annotated

from fastapi import APIRouter, File, Form, Request, Response, UploadFile

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import listing, quoted
from gamenight.history.csv_export import write_csv
from gamenight.history.history import HISTORY_TABLES, history_in
from gamenight.imports.cells import game_titled
from gamenight.imports.limits import LARGEST_FILE, MOST_FAULTS, MOST_ROWS
from gamenight.imports.plan import Plan, plan_import
from gamenight.imports.reading import BadRows, Reading
from gamenight.imports.results_file import ResultsFile
from gamenight.imports.routes.carried import CarriedFile, carried_file, chosen_file
from gamenight.imports.saving import moved_games, save_plan, with_times
from gamenight.imports.sheets import Sheet
from gamenight.imports.stored import Import, import_by_form, import_by_id, standing_imports, undo_import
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
_NOT_ANSWERS = ("carried", "page", "confirm", "shown")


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
    number: Annotated[int, Form(alias="page")] = 1,
    confirm: Annotated[bool, Form()] = False,
) -> Response:
    """Takes every kind of file. Each step reads it again from the form."""
    database = database_of(request)
    with database.reading() as connection:
        remembered = {one.layout: one.answers for one in reversed(standing_imports(connection))}
    try:
        sent = carried_file(carried) if carried else chosen_file(file)
        reading = Reading(date.today(), _answers(fields), remembered, sent.name)
        opened = ResultsFile(sent.data, reading)
    except Refused as refusal:
        return import_page(request, refusal.reason)
    form = f"{sent.token} {_stamp(sorted(reading.answers.items()))}"
    try:
        games = opened.games()
        # Comparing is slow in a long history, so it is done before the write lock, which blocks every table.
        seen = database.revision(HISTORY_TABLES)
        with database.reading() as connection:
            plan = plan_import(connection, games, reading)
    except Refused as refusal:
        if not opened.sheets and not reading.questions and not isinstance(refusal, BadRows):
            return import_page(request, refusal.reason)
        return _preview(sent, reading, opened.sheets, None, refusal=refusal, stopped=confirm)
    if confirm:
        with database.writing() as connection:
            if made := import_by_form(connection, form):
                return _imported(made, reading)
            if database.revision(HISTORY_TABLES) != seen:
                plan = plan_import(connection, games, reading)
            # Nothing is stored that the preview did not show.
            as_shown = "shown" not in fields or fields["shown"] == _what_is_shown(plan)
            if as_shown and not reading.open_questions() and not plan.decisions.open_questions():
                return _imported(save_plan(connection, plan, reading, form), reading)
    return _preview(sent, reading, opened.sheets, plan, number, stopped=confirm)


def _answers(fields: dict[str, str]) -> dict[str, str]:
    answers = {name: value for name, value in fields.items() if value and name not in _NOT_ANSWERS}
    if title := answers.get("game"):
        if not (game := game_titled(title)):
            raise Refused(
                f"The game {quoted(title)} is not {listing((one.title for one in GAMES.values()), 'or')}."
            )
        answers["game"] = game
    return answers


def _stamp(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def _what_is_shown(plan: Plan) -> str:
    pairs = [(match.game.result, match.stored and match.stored.id) for match in plan.matches]
    return _stamp((pairs, [past.id for past in plan.gone]))


def _imported(made: Import | None, reading: Reading) -> Response:
    return page("imports/imported.html", made=made, notes=reading.notes())


def _preview(
    sent: CarriedFile,
    reading: Reading,
    sheets: list[Sheet],
    plan: Plan | None,
    number: int = 1,
    refusal: Refused | None = None,
    stopped: bool = False,
) -> Response:
    """One page for the questions, the faults and the games. Questions about the file come before the rest."""
    asked = reading.open_questions() or (plan.decisions.open_questions() if plan else [])
    listed = [*plan.changed(), *plan.new()] if plan and not asked else []
    pages = max(ceil(len(listed) / GAMES_A_PAGE), 1)
    number = min(max(number, 1), pages)
    return page(
        "imports/preview.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if refusal and not asked else HTTPStatus.OK,
        file=sent,
        reading=reading,
        sheets=sheets,
        games_at={match.game.place: match.game.result for match in plan.matches} if plan else {},
        asked=asked[:MOST_FAULTS],
        refusal=refusal,
        most_faults=MOST_FAULTS,
        stopped=stopped,
        plan=plan,
        shown=plan and _what_is_shown(plan),
        reordered=bool(plan and moved_games(with_times(plan))),
        on_page=listed[(number - 1) * GAMES_A_PAGE : number * GAMES_A_PAGE],
        number=number,
        pages=pages,
    )


@router.get("/imports/{key}")
def one_import(request: Request, key: int) -> Response:
    with database_of(request).reading() as connection:
        return page("imports/undo.html", made=import_by_id(connection, key))


@router.post("/imports/{key}/undo")
def undo(request: Request, key: int) -> Response:
    with database_of(request).writing() as connection:
        undo_import(connection, key)
    return redirect(f"/history/imports/{key}")
