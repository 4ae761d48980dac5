"""The printable strategy card, for games whose bots can write one."""

from functools import partial

from fastapi import APIRouter, Request, Response

from gamenight.bots import bots_for
from gamenight.games import game_named
from gamenight.games.errors import NotFound
from gamenight.games.game import Rules
from gamenight.store.rule_sets import find_rule_set
from gamenight.web.common.render import page
from gamenight.web.common.site import registry_of
from gamenight.web.common.slow_pages import METHODS, slow_page

router = APIRouter()


async def _card_page(request: Request, rules: Rules, rules_name: str, back: str) -> Response:
    game, bot_pool = rules.game, registry_of(request).services.bot_pool
    write_card = bots_for(game).strategy_card
    if write_card is None:
        raise NotFound(f"{game.title} has no strategy card.")
    return await slow_page(
        request,
        ("strategy", rules.options),
        partial(write_card, rules.options, bot_pool.cache),
        lambda card: page(f"games/{game.folder}/strategy.html", card=card, rules_name=rules_name, back=back),
        f"solving {game.title} for these rules",
        back,
    )


@router.api_route("/strategy/{game}", methods=METHODS)
async def for_rule_set(request: Request, game: str, rules: str = "") -> Response:
    chosen = game_named(game)
    rule_set = await registry_of(request).services.read(
        lambda connection: find_rule_set(connection, chosen, rules or next(iter(chosen.presets)))
    )
    return await _card_page(request, rule_set.rules, rule_set.name, "/rules")


@router.api_route("/t/{code}/strategy", methods=METHODS)
async def for_table(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    return await _card_page(request, table.rules, table.rules_name, f"/t/{table.code}")
