"""The trainer's compiled round is a second copy of the rules, so it is played beside the real one."""

from importlib import import_module

import numpy as np
import pytest

from gamenight.bots.arena import play
from gamenight.bots.arrays import new_struct
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.bots.kernel.position import (
    JOKER,
    KIND,
    POSITION,
    count_kinds,
    empty_position,
    position_of,
)
from gamenight.games.hand_and_foot.rules.melds import MELD_RANKS, wilds_in
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, Take
from tests.games.hand_and_foot.positions import CACHE, house_rules

pytestmark = pytest.mark.full


def follow(simulator, table, move):
    if isinstance(move, Draw):
        return simulator.draw(table)
    if isinstance(move, Discard):
        return simulator.discard(table, KIND[move.card])
    groups = [
        (MELD_RANKS.index(g.rank), len(g.cards) - wilds_in(g.cards), wilds_in(g.cards)) for g in move.groups
    ]
    if isinstance(move, Take):
        rank, naturals, wilds = groups[0]
        way = next(
            way
            for way, cards in enumerate(simulator.TAKES)
            if simulator.may_take(table, way) and cards[0] <= naturals and cards[1] <= wilds
        )
        groups[0] = (rank, naturals - simulator.TAKES[way][0], wilds - simulator.TAKES[way][1])
        # The simulator would choose an opening of its own.
        minimum, table["position"]["minimum"] = table["position"]["minimum"], 0
        jokers = max(0, table["position"]["hand"][JOKER] - simulator.TAKES[way][1])
        stock = table["stock"].copy()  # which a take reorders
        assert simulator.take(table, way)
        table["stock"] = stock
        # The move's melds come from the cards held before it, so hide any jokers that the pile brought.
        # `pick_up_foot` reads the whole hand again.
        table["position"]["hand"][JOKER] = jokers
        table["position"]["minimum"] = minimum
    for group in groups:
        simulator.lay(table, *group)
    return simulator.pick_up_foot(table)


@pytest.mark.parametrize("seed", range(40))
def test_the_simulator_keeps_step_with_the_rules(seed):
    simulator, players = import_module("training.hand_and_foot.simulator"), 2 + seed % 5
    rules = GAME.rules(house_rules(seed).spec() | {"turned_card": False, "reshuffle": False})
    deal, *steps = play(rules, ["medium"] * players, seed, CACHE)
    table, order = (
        new_struct(simulator.SIMULATED_ROUND),
        [KIND[card] for card in reversed(deal.move.shuffled())],
    )
    table["position"] = empty_position(rules.options, players, rules.options.minimums[0])
    table["stock"][: len(order)], table["position"]["stock"] = order, len(order)
    simulator.deal(table, rules.options.hand_size)
    for step in steps:
        assert not table["over"]
        real, copy = position_of(step.before.view(step.before.turn)), table["position"]
        for name in set(POSITION.names) - {"known", "hidden"}:
            assert np.array_equal(real[name], copy[name]), name
        # Suits can tell which of two like cards was played, so only the sum of these must agree.
        assert np.array_equal(*(each["hidden"] + each["known"].sum(axis=0) for each in (real, copy)))
        assert np.array_equal(table["hands"][:players], [count_kinds(hand) for hand in step.before.hands])
        follow(simulator, table, step.move)
    assert table["over"]


def test_a_short_training_learns_to_beat_greedy(tmp_path, capsys):
    import_module("training.hand_and_foot.train").train(steps=24, seed=0, out=tmp_path / "weights.npz")
    margin = capsys.readouterr().out.splitlines()[-1].split(": ")[-1].split()[0]
    assert int(margin.replace(",", "")) > 500
    assert (tmp_path / "weights.npz").exists()
