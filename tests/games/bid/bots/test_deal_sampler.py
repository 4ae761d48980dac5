"""The deals that the expert samples."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from gamenight.engine.cards import DECK
from gamenight.games.bid.bots.kernel.bitboards import bitboard
from gamenight.games.bid.bots.kernel.mcmc import likelihood
from gamenight.games.bid.bots.kernel.network import load_networks
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.search import DealSampler
from tests.games.bid.positions import TABLES, position, random_round


def sampled_deals(state, chains):
    return DealSampler(SeatKnowledge(state.view(state.seat)), 0).sample(chains)[0]


def cards_in(hand):
    return {card for number, card in enumerate(DECK) if hand >> number & 1}


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_every_deal_fits_what_was_seen(players, options):
    for seed in range(2):
        gone, lacks = set(), set()
        for step in random_round(players, options, seed):
            state = step.before
            for deal in sampled_deals(state, 1)[::8]:
                hands = [cards_in(hand) for hand in deal[:players]]
                assert hands[state.seat] == set(state.hands[state.seat])
                assert list(map(len, hands)) == list(map(len, state.hands))
                assert len(set().union(*hands) - gone - {state.turned}) == sum(map(len, hands))
                assert not lacks & {(seat, card[1]) for seat, hand in enumerate(hands) for card in hand}
            if state.phase == "play":
                gone.add(step.move.card)
                if state.trick.cards and state.trick.cards[0][1] != step.move.card[1]:
                    lacks.add((state.seat, state.trick.cards[0][1]))


def test_cards_never_dealt_are_as_likely_as_any():
    deals = sampled_deals(position("AS / KS / QS / 2H"), 400)
    held = Counter(card for hand in deals[:, 1] for card in cards_in(hand))
    assert set(held) == set(DECK) - {"AS", "2H"}
    assert max(held.values()) < 2 * min(held.values())


def test_a_high_bid_suggests_trumps():
    def trumps_expected(bid):
        deals = sampled_deals(position("2C 3C 4C 5C / 2D 3D 4D 5D / 6D 7D 8D 9D / 2S", bid), 20)
        return np.mean([sum(card[1] == "S" for card in cards_in(hand)) for hand in deals[:, 0]])

    assert trumps_expected("3") > trumps_expected("0") + 1


def test_the_sampler_agrees_with_counting_every_hand():
    state = position("9H KS 4D / 2H 3C 5D / 2S", "2 0", "9H")
    knowledge = SeatKnowledge(state.view(1))
    sampler, networks = DealSampler(knowledge, 0), load_networks()
    hands = list(combinations(sum(knowledge.unseen.values(), ()), 2))
    weights = [likelihood(sampler.history, sampler.moves, 0, bitboard(hand), *networks) for hand in hands]
    exact = np.average([sum(card[1] == "S" for card in hand) for hand in hands], weights=weights)
    sampled = np.mean(
        [sum(card[1] == "S" for card in cards_in(hand)) for hand in sampled_deals(state, 400)[:, 0]]
    )
    assert sampled == pytest.approx(exact, abs=0.05)
