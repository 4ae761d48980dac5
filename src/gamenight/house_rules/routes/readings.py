"""Going through a rule set's readings, to agree to each or change it."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from gamenight.engine.registry import game_named
from gamenight.house_rules.readings import points_to_settle
from gamenight.house_rules.routes.shared import Text, chosen_set_for_notes, rule_set_links
from gamenight.house_rules.rule_sets import RuleSet, save_notes, save_rule_set, saved_or_copied, set_for_notes
from gamenight.web.render import page, redirect
from gamenight.web.site import database_of

router = APIRouter()


def _page(
    rule_set: RuleSet, status: int = HTTPStatus.OK, clash: str | None = None, wanted: str = ""
) -> Response:
    return page(
        "house_rules/readings.html",
        status,
        rule_set=rule_set,
        links=rule_set_links(rule_set),
        points=points_to_settle(rule_set.rules, rule_set.agreed),
        clash=clash,
        wanted=wanted,
    )


@router.get("/rules/{game}/readings")
def show(request: Request, game: str, rules: str = "") -> Response:
    return _page(chosen_set_for_notes(request, game_named(game), rules))


@router.post("/rules/{game}/readings")
def settle(
    request: Request,
    game: str,
    rules: str,
    reading: Text,
    seen: Text,
    way: Text = "",
    reopen: Annotated[bool, Form()] = False,
) -> Response:
    with database_of(request).writing() as connection:
        rule_set = set_for_notes(connection, game_named(game), rules)
        point = points_to_settle(rule_set.rules, rule_set.agreed).get(reading)
        # Two people who settle a reading in the same way are not at odds.
        if point is None or way not in point.ways or (seen != point.state and way != point.value):
            return _page(rule_set, HTTPStatus.CONFLICT, reading, way)
        agreed = rule_set.agreed - {reading} if reopen else rule_set.agreed | {reading}
        rules_now = rule_set.rules if reopen else point.ways[way].rules
        rule_set = saved_or_copied(connection, rule_set)
        save_rule_set(connection, rule_set.name, rules_now, rule_set.key)
        save_notes(connection, rule_set, rule_set.notes, agreed)
    return redirect(f"{rule_set_links(rule_set).to('readings')}#reading-{reading}")
