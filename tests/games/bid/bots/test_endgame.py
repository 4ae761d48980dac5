"""Playing to win the game, and not only the round."""

import numpy as np
import pytest

from gamenight.games.bid.bots.win_chances import win_chances
from gamenight.games.bid.rules.options import BidOptions
from tests.games.bid.positions import advice, position


def with_scores(state, *scores):
    state._totals = scores
    return state


def test_with_its_own_bid_gone_it_spoils_the_leader():
    # Seat 0 has its one trick, and takes another if seat 2 ducks.
    deal = ("AC 9H 2D / 3C 4H 3D / 4C KH 2H / 2S", "1 0 3", "AC 3C 4C 9H 4H")
    given = advice(with_scores(position(*deal), 40, 10, 35), "expert")
    assert str(given.move) == "play 2H"
    assert "the leader's" in given.reason


def test_it_gives_up_its_bid_only_when_that_wins_the_game():
    # Ducking makes seat 2's bid for 10, and lets seat 1 go on to 12. Taking the trick sinks them both.
    def move(*scores):
        state = position("3H 4C / QH AS / KH 2H / 2S", "1 2 0", "3H QH")
        state.schedule = (2,)  # the last round
        return str(advice(with_scores(state, *scores), "expert").move)

    assert move(0, 40, 41) == "play KH"
    assert move(0, 40, 45) == "play 2H"
    assert move(0, 40, 0) == "play 2H"


def test_a_finished_game_is_certain_and_a_tie_is_shared():
    assert win_chances(np.array([30, 30, 29]), BidOptions(), ()).tolist() == [0.5, 0.5, 0]


def test_a_lead_is_worth_more_as_the_rounds_run_out():
    early, late = (
        win_chances(np.array([30, 20]), BidOptions(), tricks_left)[0]
        for tricks_left in ((5, 4, 3, 2, 1), (1,))
    )
    assert 0.5 < early < late < 1


def test_a_lead_that_cannot_be_caught_is_certain():
    assert win_chances(np.array([32, 20]), BidOptions(), (1,))[0] == pytest.approx(1)
