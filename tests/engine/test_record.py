import json
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamenight import BadRecord, read_record, replay
from gamenight.engine.registry import GAMES
from tests.support.random_json import broken
from tests.support.random_play import random_game
from tests.support.shares import assert_mixed


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_damaged_record_is_replayed_or_refused_with_a_reason(game):
    random, rules, accepted = Random(0), game.rules(), []
    moves = [str(step.move) for step in islice(random_game(rules, 2, seed=0), 6)]
    record = {
        "game": game.key,
        "rules": rules.resolved(),
        "players": ["Ann", "Ben"],
        "first": 0,
        "moves": moves,
    }
    for _ in range(400):
        try:
            assert not replay(read_record(json.dumps(broken(record, random)))).finished
            accepted.append(True)
        except BadRecord as fault:
            assert fault.reason.encode()
            accepted.append(False)
    assert_mixed(accepted)


@given(st.binary())
def test_bytes_that_are_no_record_are_refused_with_a_reason(data):
    with pytest.raises(BadRecord) as refusal:
        read_record(data)
    assert refusal.value.reason.encode()
