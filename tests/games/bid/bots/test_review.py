"""The review after a game."""

import pytest

from gamenight.bots import arena
from gamenight.engine.record import Record, steps
from gamenight.games.bid import GAME
from gamenight.games.bid.bots import BOTS
from gamenight.games.bid.bots import review as bid_review
from tests.games.bid.positions import CACHE

LAST_ROUND = ["deal 3C / AH / 2H", "bid 1", "bid 1", "play AH", "play 3C"]


def reviewed(*first_round):
    moves = [*first_round, *LAST_ROUND]
    record = Record(game="bid", rules={"max_cards": 2}, players=["Ann", "Ben"], moves=moves)
    return BOTS.review(list(steps(record)), CACHE)


def moment_at(review, index):
    return next((moment for moment in review.moments if moment.index == index), None)


def test_a_blunder_is_found_with_the_better_move():
    review = reviewed("deal AS KS / 2C 3D / 2S", "bid 0", "bid 0", "play AS", "play 2C", "play KS", "play 3D")
    worst = review.moments[0]
    assert (worst.index, worst.seat, worst.played, worst.better) == (1, 0, "Bid 0", "Bid 2")
    assert worst.reason.startswith("Bid 2: you make it over 99% of the time.")
    assert 0.2 < worst.cost < 1


def test_short_of_time_it_looks_into_the_most_surprising_moves(monkeypatch):
    monkeypatch.setattr(bid_review, "MAX_SCREENING_WORK", 15_000)
    review = reviewed("deal AS KS / 2C 3D / 2S", "bid 0", "bid 0", "play AS", "play 2C", "play KS", "play 3D")
    assert review.moments[0].index == 1
    assert review.note.endswith(bid_review.LONG_NOTE)


def test_a_sound_bid_that_fails_is_not_blamed():
    review = reviewed("deal KS QS / AS 3D / 2S", "bid 2", "bid 1", "play KS", "play AS", "play 3D", "play QS")
    assert moment_at(review, 1) is None


def test_a_verdict_does_not_depend_on_cards_the_player_could_not_see():
    lucky = reviewed("deal KS QS / AS JS / 2S", "bid 1", "bid 0", "play KS", "play AS", "play JS", "play QS")
    unlucky = reviewed(
        "deal KS QS / 2C 3D / 2S", "bid 1", "bid 0", "play KS", "play 2C", "play QS", "play 3D"
    )
    assert moment_at(lucky, 1) is not None
    assert moment_at(lucky, 1) == moment_at(unlucky, 1)


def test_chances_run_from_even_to_the_result():
    game = list(arena.play(GAME.rules({"max_cards": 3}), ["easy"] * 3, 2, CACHE))
    review = BOTS.review(game, CACHE)
    assert [moves for moves, _ in review.chances] == [0, 13, 23, 30]
    assert review.chances[0][1] == pytest.approx([1 / 3] * 3)
    assert (
        tuple(seat for seat, chance in enumerate(review.chances[-1][1]) if chance) == game[-1].after.winners
    )
    costs = [moment.cost for moment in review.moments]
    assert len(costs) > 1
    assert costs == sorted(costs, reverse=True)


def test_the_experts_own_game_draws_no_serious_complaint():
    game = list(arena.play(GAME.rules({"max_cards": 3}), ["expert"] * 3, 2, CACHE))
    assert all(moment.cost < 0.03 for moment in BOTS.review(game, CACHE).moments)


def test_a_game_with_no_moves_has_nothing_to_say():
    assert BOTS.review([], CACHE).moments == ()
