"""Bots without numba. An expert that can estimate does so, and the medium bot stands in for the others."""

from collections.abc import Callable, Hashable
from pathlib import Path

from gamenight.bots.pool import BotPool
from gamenight.edition import EDITION
from gamenight.engine.bots import Advice, Cache, Hint, Level
from gamenight.engine.game import Rules
from gamenight.engine.state import View


def _level(rules: Rules, wanted: Level) -> Level:
    return "medium" if wanted == "expert" and not EDITION.has_expert(rules.game) else wanted


class PocketBots(BotPool):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.cache = Cache(folder, wait=False)

    async def advise(self, rules: Rules, view: View, level: Level, seed: int) -> Advice:
        return await super().advise(rules, view, _level(rules, level), seed)

    async def hint(self, rules: Rules, view: View, level: Level, seed: int) -> Hint:
        return await super().hint(rules, view, _level(rules, level), seed)

    async def _think(self, game: str, question: Callable[[], Advice], level: Level, is_hint: bool) -> Advice:
        return question()

    async def _prepare(self, key: Hashable, rules: Rules, players: int) -> None:
        """There is nothing to compile or solve."""
