"""The trainer's compiled round is a second copy of the rules, so it is played beside the real one."""

from importlib import import_module

import numpy as np
import pytest

from gamenight.bots.arena import play
from gamenight.bots.hand_and_foot.kernel.compiler import blank
from gamenight.bots.hand_and_foot.kernel.position import KIND, POSITION, counted, empty_table, position_of
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.melds import MELD_RANKS, wilds_in
from gamenight.games.hand_and_foot.notation import Discard, Draw, Take
from tests.bots.hand_and_foot.tables import CACHE, house_rules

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
        assert simulator.take(table, way)
        table["position"]["minimum"] = minimum
    for group in groups:
        simulator.lay(table, *group)
    return simulator.pick_up_foot(table)


@pytest.mark.parametrize("seed", range(40))
def test_the_simulator_keeps_step_with_the_rules(seed):
    simulator, players = import_module("benchmarks.hand_and_foot_simulator"), 2 + seed % 5
    rules = GAME.rules(house_rules(seed).spec() | {"turned_card": False, "reshuffle": False})
    deal, *steps = play(rules, ["medium"] * players, seed, CACHE)
    table, order = blank(simulator.ROUND), [KIND[card] for card in reversed(deal.move.shuffled())]
    table["position"] = empty_table(rules.options, players, rules.options.minimums[0])
    table["stock"][: len(order)], table["position"]["stock"] = order, len(order)
    simulator.deal(table, rules.options.hand_size)
    for step in steps:
        assert not table["over"]
        real, copy = position_of(step.before.view(step.before.turn)), table["position"]
        for name in set(POSITION.names) - {"known", "hidden"}:
            assert np.array_equal(real[name], copy[name]), name
        # Suits can tell which of two like cards was played, so only the sum of these must agree.
        assert np.array_equal(*(each["hidden"] + each["known"].sum(axis=0) for each in (real, copy)))
        assert np.array_equal(table["hands"][:players], [counted(hand) for hand in step.before.hands])
        if isinstance(step.move, Take) and len(step.move.groups) > 1 and step.before.options.take_with_wild:
            return  # the pile may bring a joker, which the simulator would spend before the 2 in the move
        follow(simulator, table, step.move)
    assert table["over"]


def test_a_short_training_learns_to_beat_greedy(tmp_path, capsys):
    import_module("benchmarks.hand_and_foot_train").train(steps=8, seed=0, out=tmp_path / "weights.npz")
    margin = capsys.readouterr().out.splitlines()[-1].split(", ")[-1].split()[0]
    assert int(margin.replace(",", "")) > 500
    assert (tmp_path / "weights.npz").exists()
