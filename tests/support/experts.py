"""Experts for tests that are about their advice, and not about processes or waiting."""

from gamenight.bots import pool as bot_pool
from gamenight.workers import in_thread


def think_in_this_process(services, monkeypatch):
    """Always ready and never cut short. A worker's low priority would starve it on a busy machine."""

    async def run_expert(game, job, urgent):
        return await in_thread(job)

    monkeypatch.setattr(bot_pool, "HINT_TIMEOUT", 600)
    monkeypatch.setattr(services.bot_pool._experts, "run", run_expert)
    monkeypatch.setattr(bot_pool, "in_process", lambda job, limit: in_thread(job))
    monkeypatch.setattr(services.bot_pool, "prepare", lambda rules, players: None)
