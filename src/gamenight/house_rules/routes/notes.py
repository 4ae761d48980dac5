"""Writing the family's own note under a heading of its rules."""

from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game
from gamenight.engine.registry import game_named
from gamenight.engine.words import quoted
from gamenight.house_rules.documents import headings_of
from gamenight.house_rules.family_text import INTRODUCTION, NOTE, tidy_notes
from gamenight.house_rules.merging import both_texts, merge, read_opened
from gamenight.house_rules.routes.shared import chosen_rule_set, document_of, rule_set_links, set_for_writing
from gamenight.house_rules.rule_sets import RuleSet, as_saved, save_notes, set_to_write_in
from gamenight.web.render import page, redirect
from gamenight.web.site import database_of

router = APIRouter()
Text = Annotated[str, Form()]
Back = Literal["book", "document"]


def _kind(game: Game, heading: str) -> str:
    """The document that has this heading."""
    if heading not in headings_of(game):
        raise NotFound(f"{game.title} has no heading {quoted(heading)} to put a note under.")
    return "full" if heading == INTRODUCTION else heading.partition(".")[0]


def _way_back(rule_set: RuleSet, heading: str, back: Back) -> str:
    game = rule_set.rules.game
    address = "/book" if back == "book" else rule_set_links(rule_set).to(_kind(game, heading))
    return f"{address}#{game.key}.{heading}"


def _form(
    rule_set: RuleSet, heading: str, back: Back, status: int = HTTPStatus.OK, **shown: object
) -> Response:
    game, note = rule_set.rules.game, rule_set.notes.get(heading, "")
    sections = document_of(rule_set, _kind(game, heading)).sections
    values = {
        "rule_set": rule_set,
        "section": next((section for section in sections if section.heading == heading), None),
        "action": f"{rule_set_links(rule_set).note(heading)}&back={back}",
        "way_back": _way_back(rule_set, heading, back),
        "field": NOTE,
        "text": note,
        "opened": {"text": note},
        "reason": "",
        "clash": None,
    }
    return page("house_rules/note.html", status, **values | shown)


@router.get("/rules/{game}/note")
def edit(request: Request, game: str, heading: str, rules: str = "", back: Back = "document") -> Response:
    return _form(set_for_writing(request, game_named(game), rules), heading, back)


@router.post("/rules/{game}/note")
def save(
    request: Request,
    game: str,
    heading: str,
    rules: str,
    back: Back = "document",
    text: Text = "",
    opened: Text = "",
) -> Response:
    chosen, before = game_named(game), read_opened(opened)
    _kind(chosen, heading)
    try:
        mine = NOTE.tidy(text)
        with database_of(request).writing() as connection:
            rule_set = set_to_write_in(connection, chosen, rules)
            saved = rule_set.notes.get(heading, "")
            merged = merge(before, {"text": mine}, {"text": saved})
            if not merged.clashes and merged.fields["text"] != saved:
                notes = tidy_notes({**rule_set.notes, heading: mine})
                rule_set = save_notes(connection, as_saved(connection, rule_set), notes, rule_set.agreed)
    except NotFound as gone:
        usual = chosen_rule_set(request, chosen, "")
        reason = f"{gone.reason} Your note is still here, and Save now puts it in your usual rules."
        return _form(
            usual, heading, back, HTTPStatus.NOT_FOUND, reason=reason, text=text, opened={"text": ""}
        )
    except Refused as refusal:
        rule_set, status = set_for_writing(request, chosen, rules), HTTPStatus.UNPROCESSABLE_ENTITY
        return _form(rule_set, heading, back, status, reason=refusal.reason, text=text, opened=before)
    if merged.clashes:
        both = both_texts(before["text"], mine, saved)
        return _form(rule_set, heading, back, HTTPStatus.CONFLICT, clash=merged, text=both)
    return redirect(_way_back(rule_set, heading, back))
