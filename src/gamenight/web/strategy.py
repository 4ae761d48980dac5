"""Farkle's printable strategy card."""

from fastapi import APIRouter, Request, Response

from gamenight.games import GAMES
from gamenight.games.errors import NotFound
from gamenight.games.game import Rules
from gamenight.store.rule_sets import find_rule_set
from gamenight.web.render import page
from gamenight.web.site import hall_of
from gamenight.web.slow_pages import when_ready

router = APIRouter()
FARKLE = GAMES["farkle"]


async def _card_page(request: Request, rules: Rules, rules_name: str, back: str) -> Response:
    from gamenight.bots.farkle.strategy import strategy_card

    thinkers = hall_of(request).services.thinkers
    job = thinkers.long_job(("strategy", rules.options), strategy_card, rules.options, thinkers.cache)
    return await when_ready(
        job,
        "solving Farkle for these rules",
        lambda card: page("farkle/strategy.html", card=card, rules_name=rules_name, back=back),
    )


@router.get("/strategy/farkle")
async def for_rule_set(request: Request, rules: str = "house") -> Response:
    rule_set = await hall_of(request).services.read(
        lambda connection: find_rule_set(connection, FARKLE, rules)
    )
    return await _card_page(request, rule_set.rules, rule_set.name, "/rules")


@router.get("/t/{code}/strategy")
async def for_table(request: Request, code: str) -> Response:
    table = await hall_of(request).table(code)
    if table.rules.game is not FARKLE:
        raise NotFound("Only Farkle has a strategy card.")
    return await _card_page(request, table.rules, table.rules_name, f"/t/{table.code}")
