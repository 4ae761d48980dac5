"""The experts get ready in the background: when the server starts, and when a table opens."""

import asyncio
from queue import Queue

from gamenight.engine.bots import Cache
from gamenight.engine.registry import GAMES
from gamenight.games.farkle.bots.solution_cache import solution_for
from gamenight.web import housekeeping
from tests.support.api_clients import ApiTable, Lobby
from tests.support.browser.playing import save_rules
from tests.support.serving import client_of


def test_a_farkle_table_for_two_is_solved_after_one_for_three_with_the_same_rules(client, services):
    spec, pool = {"target": 1_050}, services.bot_pool  # rules that no other test solves

    async def finish_jobs():
        await asyncio.gather(*pool._preparing.values())

    def solution_after_opening(seats):
        ApiTable(client, "farkle", seats, spec)
        client.portal.call(finish_jobs)
        return solution_for(GAMES["farkle"].rules(spec).options, Cache(pool.cache.folder, wait=False))

    assert solution_after_opening([None, None, "expert"]) is None
    assert solution_after_opening([None, "expert"]) is not None


def test_a_lobby_that_shrinks_has_its_expert_prepare_for_the_table_that_starts(client, services, monkeypatch):
    sizes = []
    monkeypatch.setattr(services.bot_pool, "prepare", lambda rules, players: sizes.append(players))
    monkeypatch.setattr("gamenight.play.broadcast.wake_bots", lambda table: None)
    lobby = Lobby(client, "farkle", "house")
    lobby.act("ann", "add-seat")
    lobby.act("ann", "seat-bot", seat=1, level="expert")
    while len(lobby.state()["players"]) > 2:
        lobby.act("ann", "remove-seat", seat=2)
    sizes.clear()
    lobby.act("ann", "start")
    assert sizes == [2]


def test_a_real_server_prepares_the_familys_usual_rules_and_then_reviews(database, services, monkeypatch):
    prepared = Queue()

    async def prepare(rules, players):
        prepared.put((rules, players))

    async def review(services):
        prepared.put("reviews")

    save_rules(database, "farkle", {"target": 5_000})
    monkeypatch.setattr(housekeeping, "review_finished_games", review)
    services.works_ahead = True
    monkeypatch.setattr(housekeeping, "PREPARE_AFTER", 0)
    monkeypatch.setattr(services.bot_pool, "prepare", prepare)
    with client_of(services):
        found = [prepared.get(timeout=60) for _ in GAMES]
        assert prepared.get(timeout=60) == "reviews"
    assert [rules.game for rules, _ in found] == list(GAMES.values())
    assert (found[0][0].options.target, found[0][1]) == (5_000, 2)
