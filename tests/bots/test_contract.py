import pickle
from importlib import import_module

import pytest

from gamenight.engine.registry import GAMES, bots_for


@pytest.mark.parametrize("key", GAMES)
def test_every_game_has_bots_that_can_be_sent_to_a_worker(key):
    bots = bots_for(GAMES[key])
    assert pickle.loads(pickle.dumps(bots)) == bots


def test_another_games_bots_are_refused(monkeypatch):
    game, other, *_ = GAMES.values()
    monkeypatch.setattr(import_module(f"gamenight.games.{game.folder}.bots"), "BOTS", bots_for(other))
    with pytest.raises(TypeError, match=game.title):
        bots_for(game)
