from random import Random

import pytest

from gamenight.engine.errors import IllegalMove
from gamenight.engine.registry import GAMES
from gamenight.engine.state import Chance
from gamenight.games.farkle.rules.race import Offer
from gamenight.games.farkle.rules.scoring import worth
from tests.support.records import play, refused, start

FARKLE = "roll 2 2 3 3 4 6;"
BANK_500 = "roll 5 5 5 2 3 4; keep 5 5 5; bank;"
BANK_1000 = "roll 4 4 4 4 2 3; keep 4 4 4 4; bank;"
HOT_DICE = "roll 1 2 3 4 5 6; keep 1 2 3 4 5 6;"
TWO_LEFT = "roll 4 4 4 4 2 3; keep 4 4 4 4;"
TABLES = range(2, 9)


def farkle(moves="", players=2, **options):
    return play(start("farkle", players, **options), moves)


def points(dice, **options):
    return worth(GAMES["farkle"].rules(options).options, map(int, dice))


class Loaded(Chance):
    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def roll(self, dice):
        assert len(self.rolls[0]) == dice
        return self.rolls.pop(0)


@pytest.mark.parametrize("players", TABLES)
def test_turns_go_clockwise_from_the_first_seat(players):
    state = start("farkle", players, first=players - 1)
    for seat in (players - 1, *range(players)):
        assert (state.turn, state.dice_left) == (seat, 6)
        state = play(state, FARKLE)


def test_the_highest_die_starts_and_only_those_tied_roll_again():
    first, rounds = GAMES["farkle"].choose_first(4, Loaded((5, 2, 5, 5), (3, 4, 4), (1, 2)))
    assert first == 3
    assert [list(dice) for dice in rounds] == [[0, 1, 2, 3], [0, 2, 3], [2, 3]]


@pytest.mark.parametrize(
    ("dice", "house", "standard"),
    [
        ("1", 100, 100),
        ("5", 50, 50),
        ("1155", 300, 300),
        ("111", 300, 1_000),
        *((str(face) * 3, 100 * face, 100 * face) for face in range(2, 7)),
        *((str(face) * 4, 1_000, 200 * face) for face in range(2, 7)),
        *((str(face) * 5, 2_000, 300 * face) for face in range(2, 7)),
        *((str(face) * 6, 3_000, 400 * face) for face in range(2, 7)),
        ("1111", 1_000, 2_000),
        ("11111", 2_000, 3_000),
        ("111111", 3_000, 4_000),
        ("123456", 1_500, 1_500),
        ("223344", 1_500, 1_500),
        ("115566", 1_500, 1_500),
        ("222333", 2_500, 2_500),
        ("111555", 2_500, 2_500),
        ("222233", 0, 0),
        ("222255", 1_100, 500),
        ("12345", 0, 0),
        ("22", 0, 0),
        ("12", 0, 0),
    ],
)
def test_what_dice_are_worth(dice, house, standard):
    assert (points(dice), points(dice, preset="standard")) == (house, standard)


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "bank", "turn"),
        ("", "keep 1", "turn"),
        ("", "stakes", "high-stakes"),
        ("", "roll 1 2 3 4 5", "turn"),
        ("roll 1 2 2 3 4 4", "roll 1 2 3 4 5 6", "turn"),
        ("roll 1 2 2 3 4 4", "bank", "turn"),
        ("roll 1 2 2 3 4 4", "keep", "turn"),
        ("roll 1 2 2 3 4 4", "keep 1 1", "turn"),
        ("roll 1 2 2 3 4 4", "keep 1 2", "scoring"),
        ("roll 1 1 2 3 4 4; keep 1", "keep 1", "turn"),
        ("roll 1 1 2 3 4 4; keep 1", "roll 1 2 3 4", "turn"),
        ("roll 4 4 4 5 2 3; keep 4 4 4 5", "bank", "getting-in"),
        (HOT_DICE, "bank", "hot-dice"),
        (TWO_LEFT + "roll 3 3", "bank", "free-roll"),
        (TWO_LEFT + "roll 3 3", "keep 3 3", "turn"),
        (BANK_500 * 2 + "stakes", "bank", "turn"),
        (BANK_500 * 2 + "stakes", "stakes", "high-stakes"),
        (BANK_500 * 2 + "stakes", "roll 1 2 3 4 5 6", "turn"),
    ],
)
def test_refusals(before, move, rule):
    assert refused(farkle(before), move) == rule


def test_a_farkle_loses_the_turns_points_and_never_banked_ones():
    state = farkle(BANK_500 + FARKLE + TWO_LEFT + "roll 2 3")
    assert (state.scores, state.turn, state.points) == ((500, 0), 1, 0)


def test_hot_dice_carry_the_points_on_with_all_six():
    assert farkle(HOT_DICE + BANK_500).scores == (2_000, 0)
    assert farkle(HOT_DICE + FARKLE).scores == (0, 0)


def test_a_later_roll_never_extends_a_combination():
    assert farkle("roll 6 6 6 2 3 4; keep 6 6 6; roll 6 2 3").turn == 1
    assert farkle("roll 1 1 2 3 4 4; keep 1 1; roll 1 2 3 4; keep 1", preset="standard").points == 300


def test_fewer_dice_may_be_kept_than_could_score():
    state = farkle("roll 1 1 1 5 2 3; keep 1", preset="standard")
    assert (state.points, state.dice_left) == (100, 5)


def test_only_the_first_bank_needs_the_minimum():
    assert farkle("roll 4 4 4 5 2 3; keep 4 4 4 5").phase == "roll"
    assert farkle(BANK_500 + FARKLE + "roll 5 2 2 3 3 4; keep 5; bank").scores == (550, 0)


@pytest.mark.parametrize("face", "2346")
def test_doubles_are_rolled_again_as_often_as_they_come(face):
    assert farkle(TWO_LEFT + f"roll {face} {face};" * 3 + "roll 1 2; keep 1; bank").scores == (1_100, 0)


def test_a_free_roll_needs_exactly_two_dice_that_do_not_score():
    assert farkle("roll 5 5 5 2 3 4; keep 5 5 5; roll 3 3 2").turn == 1
    assert farkle(TWO_LEFT + "roll 5 5").phase == "keep"
    assert farkle(TWO_LEFT + "roll 5 5", five=0).phase == "roll"


def test_the_free_roll_holds_on_a_high_stakes_roll():
    assert farkle(BANK_1000 * 2 + "stakes; roll 6 6; roll 5 2; keep 5; bank").scores == (2_050, 1_000)


@pytest.mark.parametrize("players", TABLES)
def test_offers_begin_with_the_bank_that_gets_the_last_player_in(players):
    state = farkle(BANK_500 * (players - 1), players)
    assert refused(state, "stakes") == "high-stakes"
    assert play(state, BANK_1000).race.offer == Offer(1_000, 2)


def test_stakes_go_round_the_table():
    ann = (
        "roll 5 5 5 2 3 4; keep 5 5 5; roll 1 2 3; keep 1; roll 5 5; keep 5 5; roll 4 4 4 2 3 3; keep 4 4 4;"
    )
    state = farkle(BANK_500 * 3 + ann + "roll 1 2 3; keep 1; bank; stakes; roll 1 4; keep 1; bank", 3)
    assert (state.scores, state.race.offer) == ((1_700, 1_800, 500), Offer(1_300, 1))


def test_a_farkle_on_the_stakes_costs_nobody_and_leaves_no_offer():
    state = farkle(BANK_1000 * 2 + "stakes; roll 2 3")
    assert (state.scores, state.turn, state.race.offer) == ((1_000, 1_000), 1, None)


def test_an_offer_lapses_when_the_next_player_starts_afresh():
    state = farkle(BANK_1000 * 2 + "roll 1 2 2 3 3 4; keep 1")
    assert state.points == 100
    assert refused(state, "stakes") == "high-stakes"


def test_a_bank_on_hot_dice_leaves_no_offer():
    assert farkle(BANK_500 + HOT_DICE + "bank", must_roll_hot_dice=False).race.offer is None


@pytest.mark.parametrize("players", TABLES)
def test_everyone_else_has_one_more_turn(players):
    ten_thousand = HOT_DICE * 6 + BANK_1000
    state = farkle(FARKLE + ten_thousand + FARKLE * (players - 2), players)
    assert (state.finished, state.turn) == (False, 0)
    assert play(state, BANK_500).scores[0] == 500
    assert play(state, BANK_500).winners == (1,)
    assert play(state, HOT_DICE + ten_thousand).winners == (0,)
    assert refused(play(state, FARKLE), FARKLE) is None


def test_offers_go_on_in_the_last_round():
    state = farkle(BANK_500 * 2 + BANK_1000 + "stakes; roll 5 2; keep 5; bank", target=1_500)
    assert (state.scores, state.winners) == ((1_500, 1_550), (1,))


def test_a_house_tie_goes_to_whoever_got_there_first_not_to_the_lower_seat():
    assert farkle(FARKLE + BANK_1000 * 2, target=1_000).winners == (1,)


def test_standard_has_none_of_the_house_extras():
    assert farkle("roll 5 2 2 3 3 4; keep 5; bank", preset="standard").scores == (50, 0)
    assert farkle(HOT_DICE + "bank", preset="standard").scores == (1_500, 0)
    assert farkle(TWO_LEFT + "roll 3 3", preset="standard").turn == 1
    assert refused(farkle(BANK_500 * 2, preset="standard"), "stakes") == "high-stakes"
    assert farkle(BANK_500 * 2, preset="standard", target=500).winners == (0, 1)


def test_the_table_rolls_and_not_the_player():
    state, parse = farkle(TWO_LEFT), GAMES["farkle"].parse
    assert len(state.resolve(parse("roll"), Chance(Random(1))).dice) == 2
    with pytest.raises(IllegalMove, match="The table rolls"):
        state.resolve(parse("roll 1 1"), Chance(Random(1)))


@pytest.mark.parametrize(
    ("option", "dice"),
    {
        "one": "1",
        "five": "5",
        "three_twos": "222",
        "three_threes": "333",
        "three_fours": "444",
        "three_sixes": "666",
        "four_of_a_kind": "3333",
        "five_of_a_kind": "33333",
        "straight": "123456",
        "three_pairs": "223344",
    }.items(),
)
def test_a_combination_can_be_changed_or_left_out(option, dice):
    assert (points(dice, **{option: 1_250}), points(dice, **{option: 0})) == (1_250, 0)


@pytest.mark.parametrize(
    ("option", "dice", "in_parts"),
    [
        ("three_ones", "111", 300),
        ("three_fives", "555", 150),
        ("six_of_a_kind", "333333", 600),
        ("two_triplets", "222333", 500),
    ],
)
def test_a_combination_left_out_still_scores_by_its_parts(option, dice, in_parts):
    assert (points(dice, **{option: 1_250}), points(dice, **{option: 0})) == (1_250, in_parts)


def test_how_four_to_six_of_a_kind_grow():
    assert [points("3" * n, of_a_kind="multiplied") for n in (4, 5, 6)] == [600, 900, 1_200]
    assert [points("3" * n, of_a_kind="doubled") for n in (4, 5, 6)] == [600, 1_200, 2_400]


def test_kinds_as_pairs_count_when_they_are_the_best_reading():
    assert points("222233", kinds_as_pairs=True) == 1_500
    assert points("222222", kinds_as_pairs=True, preset="standard") == 1_500
    assert points("222222", kinds_as_pairs=True) == 3_000


@pytest.mark.parametrize(
    ("change", "moves", "outcome", "usual", "changed"),
    [
        ({"target": 500}, BANK_500 + FARKLE, "finished", False, True),
        ({"minimum": 1_000}, "roll 5 5 5 2 3 4; keep 5 5 5", "phase", "decide", "roll"),
        ({"must_roll_hot_dice": False}, HOT_DICE, "phase", "roll", "decide"),
        ({"free_roll": False}, TWO_LEFT + "roll 3 3", "turn", 0, 1),
        ({"last_round": False}, HOT_DICE * 6 + BANK_1000, "winners", (), (0,)),
        ({"ties": "shared"}, (HOT_DICE * 6 + BANK_1000) * 2, "winners", (0,), (0, 1)),
    ],
)
def test_an_option_changes_the_outcome(change, moves, outcome, usual, changed):
    assert (getattr(farkle(moves), outcome), getattr(farkle(moves, **change), outcome)) == (usual, changed)


def test_high_stakes_can_be_switched_off_and_on():
    assert refused(farkle(BANK_500 * 2, high_stakes=False), "stakes") == "high-stakes"
    assert farkle(BANK_500 + "stakes", preset="standard", high_stakes=True).points == 500
