import numpy as np
import pytest

from gamenight.bots.arena import play
from gamenight.games.bid import GAME
from gamenight.games.bid.bots import BOTS, expert
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.win_chances import win_chances
from gamenight.games.bid.rules.notation import Bid, Play
from tests.games.bid.positions import CACHE, advice, position, random_round

ALL_FOUR = {"start_low": True, "trump": "rotating", "made_trick_points": 5, "miss_penalty": 5}


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_counts_on_a_trump_that_no_card_shows(level):
    assert advice(position("AS KS QS / 2H 3H 4H / 5D 6D 7D /", trump="spades"), level).move == Bid(3)


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_ducks_once_each_trick_over_costs_points(level):
    state = position("3H 5D 2C / AH KD 4D / 4H 6D 3C / 2S", "1 0 1", "3H AH 4H", miss_penalty=10)
    told = advice(state, level)
    assert told.move == Play("4D") and "each trick over your bid costs 10 points" in told.reason


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_bids_higher_where_made_tricks_pay_well(level):
    seeds = range(12 if level == "expert" else 60)

    def bids(**options):
        states = (next(random_round(4, {"max_cards": 5} | options, seed)).before for seed in seeds)
        if level == "expert":
            return sum(expert.advise(SeatKnowledge(s.view(s.seat)), 0, work=0).move.tricks for s in states)
        return sum(advice(state, level, seed).move.tricks for seed, state in enumerate(states))

    assert bids(made_trick_points=50) > bids()


@pytest.mark.parametrize("level", ["medium", "expert"])
@pytest.mark.parametrize("scoring", [{"miss_penalty": 100}, {}], ids=["every bid loses", "nothing scores"])
def test_plays_on_where_no_bid_gains(level, scoring):
    rules = GAME.rules({"max_cards": 2, "bonus": 0, "made_trick_points": 0} | scoring)
    *_, last = play(rules, [level, "easy", "easy"], 0, CACHE)
    assert last.after.finished and max(last.after.scores) <= 0


def test_a_leader_who_can_lose_points_can_still_be_caught():
    def trailer(**options):
        return win_chances(np.array([15.0, 0.0]), GAME.rules(options).options, [1])[1]

    assert trailer() == 0 < trailer(miss_penalty=5)


def test_hints_and_the_review_say_what_the_coach_has_not_practiced():
    deal = "AS 2C / KD 9H / 4C 4D / 7S"
    assert "estimate" not in advice(position(deal), "expert").reason
    assert "has not practiced with this scoring" in advice(position(deal, miss_penalty=1), "expert").reason
    steps = list(play(GAME.rules(ALL_FOUR | {"max_cards": 3, "down_and_up": True}), ["easy"] * 2, 0, CACHE))
    review = BOTS.review(steps, CACHE)
    assert "this scoring or these no-trump rounds" in review.note
    assert [sum(chances) for _, chances in review.chances] == pytest.approx([1] * 6)
