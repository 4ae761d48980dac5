"""The compiled rules against the real ones."""

import numpy as np
import pytest
from numba.core.caching import CacheImpl

from gamenight.bots.bid.imagination import Imagination, number_of
from gamenight.bots.bid.kernel import position as kernel
from gamenight.bots.bid.kernel.bitboards import bitboard
from gamenight.bots.bid.kernel.compiling import compiled
from gamenight.bots.bid.kernel.features import auction_features, card_features, hand_features, table_features
from gamenight.bots.bid.kernel.instinct import weigh_bids, weigh_cards
from gamenight.bots.bid.kernel.network import judge, look, trained
from gamenight.bots.bid.outlook import Outlook
from tests.bots.bid.tables import TABLES, position, random_round


def in_kernel(state):
    now = Imagination(Outlook(state.view(state.seat)), 0).now
    now["hands"][: state.players] = [bitboard(hand) for hand in state.hands]
    return now


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_the_kernel_follows_the_real_rules(players, options):
    bidding, playing = trained()
    for seed in range(8):
        steps = list(random_round(players, options, seed))
        now = in_kernel(steps[0].before)
        for step in steps:
            view = step.before.view(step.before.seat)
            assert (now["seat"], tuple(now["taken"][:players])) == (view.seat, view.taken)
            assert kernel.unseen(now) == bitboard(sum(Outlook(view).unseen.values(), ()))
            if view.phase == "bid":
                assert weigh_bids(now, bidding, 0.5) == sum(1 << bid for bid in view.legal_bids())
            else:
                assert kernel.playable(now) == bitboard(view.playable)
                assert 0 < weigh_cards(now, playing) == weigh_cards(now, playing) & bitboard(view.playable)
            kernel.make_move(now, number_of(step.move))
        score = steps[-1].after.rounds[0]
        assert now["left"] == 0
        assert (tuple(now["bids"][:players]), tuple(now["taken"][:players])) == (score.bids, score.taken)


def test_a_card_on_the_table_splits_a_run_of_equals():
    now = in_kernel(position("8H 2C 3C 4C / 6H 7H 9H JH / TH", "1 1", "8H"))
    assert weigh_cards(now, trained()[1]) == bitboard(["7H", "JH"])


def test_a_seat_in_a_playout_never_looks_at_other_hands():
    for step in random_round(4, {}, 1):
        seeing, blind = (
            in_kernel(step.before),
            Imagination(Outlook(step.before.view(step.before.seat)), 0).now,
        )
        for features in (hand_features, auction_features if step.before.phase == "bid" else table_features):
            assert features(seeing) == features(blind)
        assert card_features(seeing, number_of(step.move)) == card_features(blind, number_of(step.move))


def test_the_vector_code_agrees_with_numpy():
    network = trained()[1]
    now = in_kernel(position("8H 2C 3C 4C / 6H 7H 9H JH / TH", "1 1", "8H"))
    shared, own = hand_features(now) + table_features(now), card_features(now, 30)
    inner = np.maximum(np.array(shared + own) @ network["first"] + network["first_bias"], 0)
    outer = np.maximum(inner @ network["second"] + network["second_bias"], 0)
    look(network, shared)
    assert judge(network, own) == pytest.approx(outer @ network["last"], abs=1e-3)


def test_kernels_compile_with_nowhere_to_cache(monkeypatch):
    monkeypatch.setattr(CacheImpl, "_locator_classes", [])
    double = compiled(lambda number: 2 * number)
    assert double(21) == 42
    assert double.stats.cache_path is None
