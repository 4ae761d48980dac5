"""Whatever a bot advises, it can say in a few words with no odds."""

import re

import pytest

from gamenight.bots.arena import play
from gamenight.engine.bots import LEVELS, Cache
from gamenight.engine.registry import GAMES, bots_for
from tests.support.api_clients import SHORT


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_plain_words_are_short_sentences_without_figures(tmp_path, game, level):
    cache, bots = Cache(tmp_path, wait=False), bots_for(GAMES[game])
    steps = play(GAMES[game].rules(SHORT[game]), ["medium"] * 3, 1, cache)
    states = [step.before for step in steps if not step.move.shuffled()][: 12 if level == "expert" else None]
    assert len(states) >= 12
    for state in states:
        advice = bots.advise(state.view(state.turn), level, 0, cache)
        assert re.fullmatch(r"[A-Z][^%:]{2,90}\.", advice.plain), advice
        assert "estimate" not in advice.plain
