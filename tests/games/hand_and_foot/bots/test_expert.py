"""The expert's habits. Where it can, a test changes one fact and sees the move change with it."""

from random import Random

import pytest

from gamenight.games.hand_and_foot.rules.melds import books, open_meld
from gamenight.games.hand_and_foot.rules.notation import Draw, Take
from tests.games.hand_and_foot.positions import advice, redealt, table, turn, went_out

READY = "KKKKKKK QQQQQ22 JJJJJ22"
RICH_PILE = "456TJQ45TA"


def discarded_rank(state):
    return turn(state)[-1].move.card[0]


@pytest.mark.parametrize(("taken", "safe"), [("8", "9"), ("9", "8")])
def test_remembers_what_the_next_player_took_from_the_pile(taken, safe):
    state = table("8 9 AA KK", ours="7777", theirs="666", pile=RICH_PILE, held={1: taken * 2})
    assert discarded_rank(state) == safe
    assert f"took {taken}s with the pile" in turn_reason(state)


def turn_reason(state):
    return advice(turn(state)[-1].before).reason


def test_blocks_a_rich_pile_with_a_black_three():
    state = table("3 8 9 AA KK 55 TT", ours="7777", theirs="666", pile=RICH_PILE, others=(12, 8, 8))
    assert discarded_rank(state) == "3"
    assert "blocks" in turn_reason(state)


def test_saves_its_black_three_while_the_pile_is_worthless():
    assert (
        discarded_rank(table("3 4 6 8 9 Q AA KK 55", theirs="666 444", others=(4, 11, 8), minimums=[150] * 4))
        != "3"
    )


def test_closes_a_dirty_book_and_protects_the_clean_one_before_the_others_go_out():
    theirs = READY + " 444 555 666 777 888 999 AAA"
    state = table("22 4 5 8", ours="KKKKK TTTT2", theirs=theirs, others=(1, 8, 1), in_foot=(0, 1, 3))
    melds = turn(state)[-1].after.melds[0]
    assert books(melds) == (0, 1)
    assert open_meld(melds, "K").is_clean


def test_does_not_throw_away_the_card_that_closes_a_book():
    # The 9 is the safest discard, on a pile that its pairs might win.
    state = table(
        "3333 444 7 88 9 TTT JJ",
        ours="999999 444 66666 TTTTT 777",
        theirs="999",
        pile="3TQ39AQ4",
        in_foot=(0,),
    )
    assert discarded_rank(state) != "9"


def test_spoils_the_only_clean_meld_when_no_turn_is_left_to_finish_it():
    position = {"hand": "2 4 5", "ours": "KKKKKK"}
    assert books(turn(table(**position, stock=0))[-1].before.melds[0]) == (0, 1)
    assert books(turn(table(**position, stock=40))[-1].after.melds[0]) == (0, 0)


def test_does_not_take_the_pile_by_spoiling_the_only_clean_meld():
    told = advice(table("K 2 456", ours="KKKKK", pile="45K", phase="draw", take_with_wild=True))
    assert told.move == Draw() and "stay clean" in told.reason


def test_starts_the_meld_that_takes_its_partner_into_their_foot():
    position = {
        "hand": "99 2 4 5 77",
        "ours": READY,
        "theirs": "666 TTT",
        "in_foot": (0,),
        "others": (8, 2, 8),
    }
    state = table(**position, held={2: "99"})
    assert open_meld(turn(state)[-1].after.melds[0], "9")
    assert "your partner play their 9s" in advice(state).reason
    assert not open_meld(turn(table(**position, held={2: "77"}))[-1].after.melds[0], "9")


def test_takes_a_rich_pile_but_not_one_of_black_threes_when_about_to_go_out():
    assert isinstance(advice(table("99 45", ours="KKKK", pile=RICH_PILE + "9", phase="draw")).move, Take)
    state = table(
        "99",
        ours=READY + " 999 888 777 AAA",
        theirs="444444 555555 666666 TTTTT2",
        pile="333339",
        phase="draw",
        in_foot=(0, 2),
        others=(16, 2, 16),
    )
    assert advice(state).move == Draw()


def test_goes_out_on_opponents_who_are_about_to_cash_in():
    state = table(
        "99 4", ours=READY + " 999", theirs="444444 555555 666666 TTTTT2", in_foot=(0, 2), others=(16, 2, 16)
    )
    assert went_out(turn(state))


def test_plays_on_when_its_own_team_has_the_books_to_come():
    state = table(
        "99 4",
        ours=READY + " 999 888888 777777 AAAAAA 555555",
        in_foot=(0, 2),
        theirs="666",
        others=(4, 16, 4),
    )
    assert not went_out(turn(state))
    assert "more than going out now" in advice(state).reason


def test_goes_out_of_the_last_round_to_win_though_more_points_are_to_be_had():
    state = table(
        "99 4",
        ours=READY + " 999 888888 777777 AAAAAA 555555",
        in_foot=(0, 2),
        theirs="666",
        others=(4, 16, 4),
        last_round_lead=0,
    )
    assert went_out(turn(state))
    assert "wins the game about 100%" in advice(state).reason


def test_does_not_go_out_into_a_lost_game_while_there_is_hope():
    position = {
        "hand": "99 4",
        "ours": READY + " 999",
        "theirs": "444444 555555 666666 TTTTT2",
        "in_foot": (0, 1, 2, 3),
        "others": (9, 2, 9),
    }
    assert went_out(turn(table(**position, last_round_lead=0)))
    state = table(**position, last_round_lead=-1_800)
    assert not went_out(turn(state))
    assert advice(redealt(state, Random(0))) == advice(state)


@pytest.mark.parametrize("lead", [-30_000, 30_000])
def test_does_not_drag_out_a_game_that_is_decided(lead):
    state = table(
        "99 4",
        ours=READY + " 999",
        theirs="444444 555555",
        in_foot=(0, 2),
        others=(12, 2, 12),
        last_round_lead=lead,
    )
    assert went_out(turn(state))


def test_prices_the_going_out_bonus_of_the_house():
    position = {
        "hand": "99 4",
        "ours": READY + " 999 888888 777777",
        "theirs": "4444444 55555 66666 TTTTT22 AAAAA22",
        "in_foot": (0, 1, 2, 3),
        "others": (5, 12, 5),
    }
    assert went_out(turn(table(**position, going_out_bonus=3_000)))
    assert not went_out(turn(table(**position, going_out_bonus=0)))


def test_prices_the_book_bonuses_of_the_house():
    position = {"hand": "2 4 5 8 9", "ours": "AAAAAAA QQQQQ22 JJJJJ22 KKKKKK", "theirs": "666"}
    assert books(turn(table(**position, clean_bonus=300, dirty_bonus=1_000))[-1].after.melds[0]) == (1, 3)
    assert books(turn(table(**position, clean_bonus=2_000, dirty_bonus=100))[-1].after.melds[0]) == (1, 2)
