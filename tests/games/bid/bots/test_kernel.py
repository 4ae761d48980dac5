"""The compiled rules against the real ones."""

import numpy as np
import pytest

from gamenight.games.bid.bots.kernel import position as kernel
from gamenight.games.bid.bots.kernel.bitboards import bitboard
from gamenight.games.bid.bots.kernel.features import (
    auction_features,
    card_features,
    hand_features,
    table_features,
)
from gamenight.games.bid.bots.kernel.network import evaluate, load_networks, set_shared_inputs
from gamenight.games.bid.bots.kernel.policy import evaluate_bids, evaluate_cards
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.search import DealSampler, move_number
from tests.games.bid.positions import TABLES, position, random_round


def in_kernel(state):
    current = DealSampler(SeatKnowledge(state.view(state.seat)), 0).position
    current["hands"][: state.players] = [bitboard(hand) for hand in state.hands]
    return current


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_the_kernel_follows_the_real_rules(players, options):
    bidding, playing = load_networks()
    for seed in range(8):
        steps = list(random_round(players, options, seed))
        current = in_kernel(steps[0].before)
        for step in steps:
            view = step.before.view(step.before.seat)
            assert (current["seat"], tuple(current["taken"][:players])) == (view.seat, view.taken)
            assert kernel.unseen(current) == bitboard(sum(SeatKnowledge(view).unseen.values(), ()))
            if view.phase == "bid":
                assert evaluate_bids(current, bidding, 0.5) == sum(1 << bid for bid in view.legal_bids())
            else:
                assert kernel.playable(current) == bitboard(view.playable)
                assert (
                    0
                    < evaluate_cards(current, playing)
                    == evaluate_cards(current, playing) & bitboard(view.playable)
                )
            kernel.make_move(current, move_number(step.move))
        score = steps[-1].after.rounds[0]
        assert current["tricks_left"] == 0
        assert (tuple(current["bids"][:players]), tuple(current["taken"][:players])) == (
            score.bids,
            score.taken,
        )


def test_a_card_on_the_table_splits_a_run_of_equals():
    current = in_kernel(position("8H 2C 3C 4C / 6H 7H 9H JH / TH", "1 1", "8H"))
    assert evaluate_cards(current, load_networks()[1]) == bitboard(["7H", "JH"])


def test_a_seat_in_a_playout_never_looks_at_other_hands():
    for step in random_round(4, {}, 1):
        seeing, blind = (
            in_kernel(step.before),
            DealSampler(SeatKnowledge(step.before.view(step.before.seat)), 0).position,
        )
        for features in (hand_features, auction_features if step.before.phase == "bid" else table_features):
            assert features(seeing) == features(blind)
        assert card_features(seeing, move_number(step.move)) == card_features(blind, move_number(step.move))


def test_the_vector_code_agrees_with_numpy():
    network = load_networks()[1]
    current = in_kernel(position("8H 2C 3C 4C / 6H 7H 9H JH / TH", "1 1", "8H"))
    shared, own = hand_features(current) + table_features(current), card_features(current, 30)
    hidden1 = np.maximum(np.array(shared + own) @ network["first"] + network["first_bias"], 0)
    hidden2 = np.maximum(hidden1 @ network["second"] + network["second_bias"], 0)
    set_shared_inputs(network, shared)
    assert evaluate(network, own) == pytest.approx(hidden2 @ network["last"], abs=1e-3)
