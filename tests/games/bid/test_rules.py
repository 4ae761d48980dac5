from random import Random

import pytest

from gamenight.engine.registry import GAMES
from gamenight.engine.state import Chance
from tests.support.random_play import random_game
from tests.support.records import play, refused, start

TABLES = range(2, 9)
DEAL = "deal AS 2C / KS 9H / 4C 4D / 7H;"
BIDS = "bid 1; bid 1; bid 1;"
ONE_CARD = "deal AS / KS / 2H;"


def bid(moves="", players=3, max_cards=2, **options):
    return play(start("bid", players, max_cards=max_cards, **options), moves)


@pytest.mark.parametrize(("players", "most"), list(zip(TABLES, (10, 10, 10, 10, 8, 7, 6), strict=True)))
def test_the_deals_shrink_to_one_card_and_move_left(players, most):
    steps = list(random_game(GAMES["bid"].rules(), players, seed=1, first=1))
    deals = [step.after for step in steps if step.move.shuffled()]
    assert [{len(hand) for hand in deal.hands} for deal in deals] == [{n} for n in range(most, 0, -1)]
    assert [deal.dealer for deal in deals] == [index % players for index in range(most)]
    assert all(deal.turn == (deal.dealer + 1) % players and deal.trump == deal.turned[1] for deal in deals)


@pytest.mark.parametrize("players", TABLES)
def test_any_seat_can_be_drawn_to_start(players):
    draws = {GAMES["bid"].choose_first(players, Chance(Random(seed)))[0] for seed in range(80)}
    assert draws == set(range(players))


@pytest.mark.parametrize(("players", "cards"), [(4, 13), (2, 26)])
def test_there_is_no_trump_when_no_card_is_left(players, cards):
    state = bid(players=players, max_cards=cards)
    assert state.after(state.chance_move(Chance(Random(1)))).trump is None


@pytest.mark.parametrize("players", TABLES)
def test_the_dealer_bids_last_and_may_not_make_the_bids_add_up(players):
    state = bid(players=players, max_cards=3)
    state = state.after(state.chance_move(Chance(Random(1))))
    for seat in range(players - 1):
        assert state.turn == seat
        state = play(state, "bid 0" if seat else "bid 1")
    assert refused(state, "bid 2") == "dealer"
    assert state.view(state.turn).legal_bids() == [0, 1, 3]
    assert (play(state, "bid 3").phase, play(state, "bid 3").turn) == ("play", 0)


def test_the_dealer_is_free_once_the_others_have_overbid():
    assert bid(DEAL + "bid 2; bid 1").view(2).legal_bids() == [0, 1, 2]
    assert bid(DEAL + "bid 2; bid 0").view(2).legal_bids() == [1, 2]


@pytest.mark.parametrize(
    ("restriction", "with_two", "with_one"),
    [("always", 1, 0), ("not_one_card", 1, None), ("never", None, None)],
)
def test_when_the_dealer_is_restricted(restriction, with_two, with_one):
    assert bid(DEAL + "bid 1; bid 0", dealer_restriction=restriction).barred == with_two
    assert bid(ONE_CARD + "bid 1", 2, 1, dealer_restriction=restriction).barred == with_one


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "bid 1", "bidding"),
        ("", "deal AS 2C / KS 9H / 4C 4D", "deal"),
        ("", "deal AS / KS / 4C / 7H", "deal"),
        ("", "deal AS 2C / KS 9H / 4C 4D / AS", "deal"),
        ("", "deal AS 2C / KS 9H / 4C 4D / JK", "deal"),
        (DEAL, DEAL, "bidding"),
        (DEAL, "bid 3", "bidding"),
        (DEAL, "bid -1", "bidding"),
        (DEAL, "play AS", "bidding"),
        (DEAL + BIDS, "bid 0", "bidding"),
        (DEAL + BIDS, "play KS", "play"),
        (DEAL + BIDS + "play AS", "play 9H", "play"),
    ],
)
def test_refusals(before, move, rule):
    assert refused(bid(before), move) == rule


@pytest.mark.parametrize(
    ("hands", "taker"),
    [
        ("KS / AS / 2S", 1),
        ("TS / 9S / JS", 2),
        ("3S / AD / AC", 0),
        ("AS / 2H / KS", 1),
        ("AS / 2H / 3H", 2),
        ("2H / AS / AD", 0),
    ],
)
def test_who_takes_a_trick_when_hearts_are_trump(hands, taker):
    plays = "".join(f"play {card};" for card in hands.split("/"))
    state = bid(f"deal {hands} / 7H;" + BIDS + plays, max_cards=1)
    assert state.scores == tuple(11 * (seat == taker) for seat in range(3))


def test_a_trump_may_be_led_at_once_and_nobody_has_to_trump():
    assert bid("deal AH 2C / KS 9H / 4C 4D / 7H;" + BIDS + "play AH").turn == 1
    assert bid(DEAL + BIDS + "play 2C; play KS").turn == 2


def test_the_taker_leads_next():
    assert bid(DEAL + BIDS + "play 2C; play KS; play 4C").turn == 2


ROUND = DEAL + "bid 1; bid 0; bid 0; play AS; play KS; play 4D; play 2C; play 9H; play 4C"


@pytest.mark.parametrize(
    ("options", "scores"),
    [({}, (11, 0, 10)), ({"bonus": 5}, (6, 0, 5)), ({"missed_trick_points": 2}, (11, 2, 10))],
)
def test_only_an_exact_bid_earns_the_bonus(options, scores):
    assert bid(ROUND, **options).scores == scores


def test_the_highest_total_wins_and_a_tie_is_shared():
    assert bid(ONE_CARD + "bid 1; bid 1; play AS; play KS", 2, 1).winners == (0,)
    tied = bid("deal AS / KS / QS / 2H; bid 0; bid 0; bid 0; play AS; play KS; play QS", max_cards=1)
    assert tied.winners == (1, 2)
    assert refused(tied, "bid 0") is None


def test_down_and_up_plays_the_one_card_round_once():
    assert bid(max_cards=3).schedule == (3, 2, 1)
    assert bid(max_cards=3, down_and_up=True).schedule == (3, 2, 1, 2, 3)
