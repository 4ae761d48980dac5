"""The CSV export, the import of a record or of past results, and undoing an import."""

import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import date
from hashlib import sha256
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, File, Form, Request, Response, UploadFile

from gamenight.engine.errors import BadRecord, Refused
from gamenight.engine.names import DIRECTION_OVERRIDES, spelling_of
from gamenight.history.csv_export import write_csv
from gamenight.history.history import HISTORY_TABLES, history_in
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.house_rules.titles import family_titles
from gamenight.imports import limits, stored
from gamenight.imports.cells import game_titled
from gamenight.imports.grid import BadRows
from gamenight.imports.plan import Plan
from gamenight.imports.reading import Reading
from gamenight.imports.record_import import import_record
from gamenight.imports.results_file import ResultsFile
from gamenight.imports.sheets import AS_NAMED
from gamenight.web.render import page, redirect
from gamenight.web.site import FormFields, database_of
from gamenight.workers import in_thread

router = APIRouter(prefix="/history")
Upload = Annotated[UploadFile | None, File()]
_NOT_ANSWERS = ("carried", "file_name", "token", "confirm", "shown")


@router.get("/export.csv")
def export(request: Request) -> Response:
    games = history_in(database_of(request)).find()
    headers = {"content-disposition": f'attachment; filename="game-night-{date.today()}.csv"'}
    return Response(write_csv(games), media_type="text/csv", headers=headers)


@router.get("/import")
def choose_file(request: Request) -> Response:
    return _import_page(request)


def _import_page(request: Request, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        earlier = stored.standing_imports(connection)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK
    return page("imports/import.html", status, reason=reason, earlier=earlier, limits=limits)


def _content(file: UploadFile | None, carried: list[str] | None = None) -> bytes:
    """Nothing is stored before the last step, so the preview carries the file from one to the next."""
    if file:
        return file.file.read()
    if not carried:
        raise Refused("Choose a file first.")
    try:
        return urlsafe_b64decode("".join(carried))
    except ValueError:
        raise Refused("The file did not arrive whole. Choose it again.") from None


@router.post("/import/record")
async def import_record_file(request: Request, file: Upload = None) -> Response:
    try:
        code = await import_record(database_of(request), await in_thread(_content, file))
    except Refused as refusal:
        at = refusal.at if isinstance(refusal, BadRecord) else None
        reason = refusal.reason if at is None else f"Move {at + 1} cannot be played. {refusal.reason}"
        return await in_thread(_import_page, request, reason)
    return redirect(f"/history/table/{code}") if code else page("imports/imported.html", made=None, notes=[])


@router.post("/import/csv")
def import_results(
    request: Request,
    fields: FormFields,
    file: Upload = None,
    carried: Annotated[list[str] | None, Form()] = None,
    confirm: Annotated[bool, Form()] = False,
) -> Response:
    """Takes every kind of file, and reads it again at each step. One page has questions, faults and games."""
    database, plan, refusal = database_of(request), None, None
    with database.reading() as connection:
        remembered = {one.layout: one.answers for one in reversed(stored.standing_imports(connection))}
        own = [rule_sets_for(connection, game)[0].rules for game in family_titles(connection)]
    titles = {spelling_of(rules.game.title): rules.game.key for rules in own}
    ways = {rules.game.key: rules.options.lowest_wins() for rules in own}
    name = ((file and file.filename) or fields.get("file_name", ""))[:100].translate(DIRECTION_OVERRIDES)
    answers = {name: value for name, value in fields.items() if value and name not in _NOT_ANSWERS}
    said = answers.pop("game", "")
    if game := said if said in ways else titles.get(spelling_of(said)) or game_titled(said):
        answers["game"] = game
    elif said == AS_NAMED:
        answers["others"] = "keep"
    name = "".join(filter(str.isprintable, name)) or "A file"
    reading = Reading(date.today(), answers, remembered, name, titles, ways)
    try:
        data = _content(file, carried)
        opened = ResultsFile(data, reading)
    except Refused as error:
        return _import_page(request, error.reason)
    try:
        games = opened.games()
        # Comparing is slow in a long history, so it is done before the write lock, which blocks every table.
        seen = database.revision(HISTORY_TABLES)
        with database.reading() as connection:
            plan = Plan(connection, games, reading)
    except Refused as error:
        if not reading.questions and not isinstance(error, BadRows):
            return _import_page(request, error.reason)
        refusal = error
    if confirm and plan and not reading.open_questions():
        # The same preview with the same answers is a second tap, and not a second import.
        form = _stamp((fields.get("token") or secrets.token_hex(), sorted(reading.answers.items())))
        with database.writing() as connection:
            if made := stored.import_by_form(connection, form):
                return page("imports/imported.html", made=made, notes=reading.notes())
            if database.revision(HISTORY_TABLES) != seen:
                plan = Plan(connection, games, reading)
            # Nothing is stored that the preview did not show.
            as_shown = "shown" not in fields or fields["shown"] == _what_is_shown(plan)
            if as_shown and not plan.decisions.open_questions():
                return page("imports/imported.html", made=plan.save(connection, form), notes=reading.notes())
    return page(
        "imports/preview.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if refusal and not reading.open_questions() else HTTPStatus.OK,
        carried=urlsafe_b64encode(data).decode(),
        token=secrets.token_hex(8),
        reading=reading,
        sheets=opened.sheets,
        games_at={match.game.place: match.game.result for match in plan.matches} if plan else {},
        refusal=refusal,
        most_faults=limits.MOST_FAULTS,
        stopped=confirm,
        plan=plan,
        shown=plan and _what_is_shown(plan),
    )


def _stamp(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def _what_is_shown(plan: Plan) -> str:
    pairs = [(match.game.result, match.stored and match.stored.id) for match in plan.matches]
    return _stamp((pairs, [past.id for past in plan.gone]))


@router.get("/imports/{key}")
def one_import(request: Request, key: int) -> Response:
    with database_of(request).reading() as connection:
        return page("imports/undo.html", made=stored.import_by_id(connection, key))


@router.post("/imports/{key}/undo")
def undo(request: Request, key: int) -> Response:
    with database_of(request).writing() as connection:
        stored.undo_import(connection, key)
    return redirect(f"/history/imports/{key}")
