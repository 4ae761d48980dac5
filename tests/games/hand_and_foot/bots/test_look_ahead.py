"""The compiled round is a second copy of the rules, so it is played beside the real one."""

import numpy as np
import pytest

from gamenight.bots.arena import play
from gamenight.bots.arrays import new_struct
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.bots import expert
from gamenight.games.hand_and_foot.bots.kernel import simulator
from gamenight.games.hand_and_foot.bots.kernel.look_ahead import finish_turn, margin_for
from gamenight.games.hand_and_foot.bots.kernel.network import load_network, point_values
from gamenight.games.hand_and_foot.bots.kernel.position import (
    JOKER,
    KIND,
    POSITION,
    RED_THREE,
    count_kinds,
    position_of,
)
from gamenight.games.hand_and_foot.bots.kernel.turn_state import TURN_STATE
from gamenight.games.hand_and_foot.rules.melds import MELD_RANKS, WILD_RANK, wilds_in
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw, Take
from tests.games.hand_and_foot.positions import CACHE, advice, decisions, house_rules
from tests.games.hand_and_foot.positions import table as position


def as_seen(state):
    return simulator.round_seen(position_of(state.view(state.turn)), state.pile)


def follow(table, move):
    if isinstance(move, Draw):
        return simulator.draw(table)
    if isinstance(move, Discard):
        return simulator.discard(table, KIND[move.card])
    ranks = MELD_RANKS + WILD_RANK
    groups = [(ranks.index(g.rank), len(g.cards) - wilds_in(g.cards), wilds_in(g.cards)) for g in move.groups]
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
        assert simulator.take(table, load_network(), new_struct(TURN_STATE), way)
        table["stock"] = stock
        # The move's melds come from the cards held before it, so hide any jokers that the pile brought.
        # `pick_up_foot` reads the whole hand again.
        table["position"]["hand"][JOKER] = jokers
        table["position"]["minimum"] = minimum
    for rank, naturals, wilds in groups:
        if ranks[rank] == WILD_RANK:
            simulator.lay_wilds(table, wilds)
        else:
            simulator.lay(table, rank, naturals, wilds)
    return simulator.pick_up_foot(table)


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 60), marks=pytest.mark.full)], ids=str)
def test_the_simulator_keeps_step_with_the_rules_and_scores_alike(seeds):
    for seed in seeds:
        changes = {"turned_card": False, "reshuffle": False, "red_three": 0, "draw": 1 + seed % 3}
        if seed % 2:
            changes |= {"wild_book": 1_500, "wild_books": 1, "sevens_book": 1_000, "black_three": 100}
        rules, players = GAME.rules(house_rules(seed).spec() | changes), 2 + seed % 5
        deal, *steps = play(rules, ["medium"] * players, seed, CACHE)
        table, start = as_seen(deal.after), deal.after
        table["stock"][: len(start.stock)] = [KIND[card] for card in reversed(start.stock)]
        table["hands"][:players] = [count_kinds(hand) for hand in start.hands]
        table["feet"][:players] = [count_kinds(foot) for foot in start.feet]
        for step in steps:
            assert not table["over"]
            real, copy = position_of(step.before.view(step.before.turn)), table["position"]
            for name in set(POSITION.names) - {"known", "hidden"}:
                assert np.array_equal(real[name], copy[name]), name
            # Suits can tell which of two like cards was played, so only the sum of these must agree.
            assert np.array_equal(*(each["hidden"] + each["known"].sum(axis=0) for each in (real, copy)))
            assert np.array_equal(table["hands"][:players], [count_kinds(hand) for hand in step.before.hands])
            follow(table, step.move)
        assert table["over"]
        turn, (ours, *theirs) = new_struct(TURN_STATE), [each.points for each in steps[-1].after.rounds[0]]
        turn["point_values"] = point_values(rules.options, 0)
        assert margin_for(table, load_network(), turn, 0) == pytest.approx(ours - np.mean(theirs))


@pytest.mark.parametrize("most", [1, 2])
def test_a_simulated_take_keeps_to_the_limit_on_wilds(most):
    table = as_seen(position("9 2 45", ours="992", pile="9", take_with_wild=True, most_wilds=most))
    assert simulator.may_take(table, simulator.TAKES.index((1, 1))) == (most == 2)


def test_a_simulated_turn_ends_even_on_a_table_that_the_rules_forbid():
    table = as_seen(position("9 45", ours="992", most_wilds=1))
    table["position"]["wilds"][0, KIND["9S"]] = 2
    simulator.deal_unseen(table)
    finish_turn(table, load_network(), new_struct(TURN_STATE), 0)
    assert table["position"]["seat"] == 1


def test_a_sampled_deal_fits_all_that_the_seat_knows():
    differs = []
    for step in decisions(GAME.rules({"minimums": [60]}), ["medium"] * 4, 1):
        state, table = step.before, as_seen(step.before)
        simulator.deal_unseen(table)
        hands, feet = table["hands"][:4], table["feet"][:4]
        stock = np.bincount(table["stock"][: len(state.stock)], minlength=RED_THREE + 1)
        assert table["position"]["stock"] == len(state.stock)
        assert [*hands.sum(axis=1), *feet.sum(axis=1)] == [*map(len, state.hands + state.feet)]
        assert np.array_equal(hands[state.seat], count_kinds(state.hands[state.seat]))
        assert (hands >= [count_kinds(held) for held in state.held]).all() and not hands[:, RED_THREE].any()
        everything = count_kinds(sum(state.hands + state.feet, state.stock))
        assert np.array_equal(hands.sum(axis=0) + feet.sum(axis=0) + stock, everything)
        differs.append(not np.array_equal(hands, [count_kinds(hand) for hand in state.hands]))
    assert np.mean(differs) > 0.9


def test_looking_ahead_overrules_the_network_in_some_close_turns(monkeypatch):
    steps = list(decisions(GAME.rules({"minimums": [90]}), ["expert"] * 4, 2))
    monkeypatch.setattr(expert, "BATCHES", 0)
    changed = [advice(step.before).move != step.move for step in steps if step.before.phase == "play"]
    assert 0.05 < np.mean(changed) < 0.5
