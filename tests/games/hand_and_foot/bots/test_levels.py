import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.rules.melds import books, open_meld
from gamenight.games.hand_and_foot.rules.notation import Draw, Meld, Take
from tests.games.hand_and_foot.positions import (
    advice,
    decisions,
    house_rules,
    redealt,
    table,
    turn,
    went_out,
)

LEVELS = ("easy", "medium", "greedy", "expert")
ONE_ROUND = GAME.rules({"minimums": [90]})
READY = "KKKKKKK QQQQQ22 JJJJJ22"


def play_legally(level, seeds):
    for seed in seeds:
        *_, last = decisions(house_rules(seed), [level] * (2 + seed % 5), seed)
        assert last.after.finished or last.after.phase == "shuffle"


@pytest.mark.parametrize("level", LEVELS)
def test_plays_whole_rounds_at_every_table_size_under_house_rules(level, brief_look_ahead):
    play_legally(level, range(10))


@pytest.mark.full
@pytest.mark.parametrize("level", LEVELS)
def test_plays_under_many_more_house_rules(level, brief_look_ahead):
    play_legally(level, range(10, 160))


@pytest.mark.parametrize("level", LEVELS)
def test_redealing_unseen_cards_changes_neither_move_nor_reason(level, brief_look_ahead):
    rng = Random(1)
    for seed, step in enumerate(decisions(ONE_ROUND, [level] * 4, 5)):
        other = redealt(step.before, rng)
        assert other.stock != step.before.stock or len(other.stock) < 5
        assert advice(other, level, seed) == advice(step.before, level, seed)


@pytest.mark.parametrize("level", LEVELS)
def test_every_move_has_a_reason_in_words(level, brief_look_ahead):
    for step in decisions(ONE_ROUND, [level] * 4, 6):
        told = advice(step.before, level)
        action, why = told.reason.split(": ", 1)
        assert action.lower().startswith(str(told.move).split()[0])
        assert len(why.split()) >= 3 and why.endswith(".")


@pytest.mark.parametrize("level", LEVELS)
def test_lays_a_turns_melds_together(level):
    steps = list(decisions(ONE_ROUND, [level] * 4, 7))
    runs = Counter(
        (step.before.discards, step.before.in_foot) for step in steps if isinstance(step.move, Meld)
    )
    assert len(runs) > 4
    assert sum(runs.values()) <= 1.2 * len(runs)


@pytest.mark.parametrize("level", LEVELS)
def test_opens_with_a_wild_when_naturals_fall_short(level):
    assert turn(table("AAA KKK * 4", minimums=[120]), level)[-1].after.melds[0]


@pytest.mark.parametrize("level", LEVELS)
def test_never_spoils_the_only_clean_meld(level):
    # A wild on the kings would close a book and leave one card to discard before the Foot.
    after = turn(table("2 4", ours="KKKKKK 9922"), level)[-1].after
    assert after.melds[0][0].is_clean


@pytest.mark.parametrize("level", LEVELS)
def test_closes_the_last_book_and_goes_out(level):
    state = table(
        "2 4", ours="KKKKKKK QQQQQ22 JJJJJ2", in_foot=(0, 2), others=(12, 2, 12), last_round_lead=500
    )
    assert went_out(turn(state, level))


@pytest.mark.parametrize("level", ["medium", "greedy", "expert"])
@pytest.mark.parametrize(("rule", "hand"), [("take_with_wild", "9 2 456"), ("take_onto_meld", "456 7")])
def test_uses_an_easier_way_to_take_the_pile(level, rule, hand):
    position = {"hand": hand, "ours": "KKKK 992", "pile": "KK4455KK9", "phase": "draw"}
    assert isinstance(advice(table(**position, **{rule: True}), level).move, Take)
    assert advice(table(**position), level).move == Draw()


@pytest.mark.parametrize("level", LEVELS)
def test_adds_to_a_book_where_the_house_allows(level):
    position = {
        "hand": "K 4",
        "ours": READY,
        "in_foot": (0, 2),
        "others": (12, 2, 12),
        "last_round_lead": 500,
    }
    assert went_out(turn(table(**position, add_to_books=True), level))
    assert not went_out(turn(table(**position), level))


def test_medium_keeps_a_pair_for_the_pile_unless_it_closes_a_book():
    assert not isinstance(advice(table("99 457 3", ours="KKKK 992"), "medium").move, Meld)
    assert isinstance(advice(table("99 457 3", ours="KKKK 99992"), "medium").move, Meld)


def test_medium_keeps_its_wilds_until_the_others_may_go_out():
    position = {"hand": "2 457 8", "ours": "KKKKK 999992", "theirs": READY}
    assert books(turn(table(**position), "medium")[-1].after.melds[0]) == (0, 0)
    assert books(turn(table(**position, in_foot=(1, 3)), "medium")[-1].after.melds[0]) == (0, 1)


@pytest.mark.parametrize(("taken", "safe"), [("8", "9"), ("9", "8")])
def test_medium_remembers_what_the_next_player_took(taken, safe):
    state = table("8 9 AA KK", ours="7777", pile="456TJQ45TA", held={1: taken * 2})
    assert advice(state, "medium").move.card[0] == safe


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_spends_a_wild_on_a_pair_once_its_team_waits_only_for_its_foot(level):
    assert open_meld(turn(table("99 2 457", ours=READY), level)[-1].after.melds[0], "9")
    assert not open_meld(turn(table("99 2 457", ours="KKKK"), level)[-1].after.melds[0], "9")


def test_medium_leaves_a_pile_that_would_keep_its_team_waiting():
    position = {"hand": "99 4", "pile": "35678T9", "phase": "draw", "in_foot": (2,), "theirs": READY}
    told = advice(table(**position, ours=READY), "medium")
    assert told.move == Draw() and "keep you from your Foot" in told.reason
    assert isinstance(advice(table(**position, ours="KKKK"), "medium").move, Take)


def test_greedy_finishes_books_but_spares_its_longest_clean_meld():
    after = turn(table("222 45678", ours="KKKKKK QQQQQ"), "greedy")[-1].after
    assert books(after.melds[0]) == (0, 1) and after.melds[0][0].is_clean
    after = turn(table("222 45678", ours="AAAAAAA KKKKKK QQQQQ"), "greedy")[-1].after
    assert books(after.melds[0]) == (1, 2)


def test_greedy_spends_wilds_freely_only_at_three_other_cards():
    assert isinstance(advice(table("2 455", ours="KKK"), "greedy").move, Meld)
    assert not isinstance(advice(table("2 4556", ours="KKK"), "greedy").move, Meld)


@pytest.mark.parametrize(("hand", "rank"), [("3 4 KK", "3"), ("44 K A", "K"), ("44 KK 2", "4")])
def test_greedy_discards_a_three_or_else_its_cheapest_loneliest_card(hand, rank):
    assert advice(table(hand, minimums=[150]), "greedy").move.card[0] == rank


def test_easy_and_medium_never_load_numba():
    script = (
        "import sys; from tests.games.hand_and_foot.positions import *;"
        "list(decisions(house_rules(0), ['easy', 'medium'], 0)); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=__file__.rsplit("tests", 1)[0]).returncode == 0
