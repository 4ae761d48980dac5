import math

import pytest

from gamenight.bots.arena import contest, play
from gamenight.engine.registry import rule_warnings
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.bots import BOTS
from gamenight.games.hand_and_foot.bots.evaluation import MoveEvaluator
from gamenight.games.hand_and_foot.rules.notation import Draw, Take
from gamenight.games.hand_and_foot.rules.scoring import points_of, score_team
from tests.games.hand_and_foot.positions import (
    CACHE,
    advice,
    decisions,
    other_houses,
    table,
    turn,
    went_out,
)

LEVELS = ("easy", "medium", "expert")
READY = "KKKKKKK QQQQQ22 JJJJJ22"
WILD_BOOK = {"wild_book": 1_500, "wild_books": 1}
# The opponents may go out, so no level saves its wilds for later.
HURRIED = {"theirs": READY, "in_foot": (1, 3), "others": (2, 8, 2)}
every_level = pytest.mark.parametrize("level", LEVELS)


def our_melds(steps, rank):
    return [meld for meld in steps[-1].after.melds[0] if meld.rank == rank]


@every_level
@pytest.mark.parametrize("seeds", [range(14), pytest.param(range(14, 120), marks=pytest.mark.full)], ids=str)
def test_plays_whole_rounds_at_every_table(level, seeds, brief_look_ahead):
    for seed in seeds:
        rules, players = other_houses(seed)
        *_, last = decisions(rules, [level] * players, seed)
        assert last.after.finished


@every_level
def test_starts_the_wild_book_that_it_needs_though_a_dirty_book_could_be_closed(level):
    state = table("222 4 6 8 T", ours="KKKK QQQQ2", wild_book=100, wild_books=1)
    assert [len(meld.cards) for meld in our_melds(turn(state, level), "W")] == [3]
    assert "4 wilds short of the wild book that you need" in advice(state, level).reason


@every_level
def test_closes_a_wild_book_and_goes_out(level):
    state = table("2 * 4", ours=f"{READY} 222**", in_foot=range(4), stock=6, **WILD_BOOK)
    assert went_out(turn(state, level))


@every_level
def test_teams_that_need_a_wild_book_make_one_and_go_out(level):
    rules = GAME.rules({"minimums": [60], "dirty_books": 1} | WILD_BOOK)
    ends = [list(decisions(rules, [level] * 4, seed))[-1].after for seed in range(8)]
    tallies = [score.tally for end in ends for score in end.rounds[0]]
    assert sum(tally.wild_books > 0 for tally in tallies) >= 8
    assert any(tally.went_out for tally in tallies)


@every_level
def test_leaves_alone_a_wild_book_that_pays_less_than_dirty_ones(level):
    steps = turn(table("222 4 6 8 T", ours="KKKKKKK QQQQ2 JJJJJ2", wild_book=50), level)
    assert not our_melds(steps, "W")


@every_level
def test_keeps_sevens_clean_only_where_they_pay(level):
    def sevens(**rules):
        state = table("2 4", ours="KKKKKKK 777777", stock=30, **HURRIED, **rules)
        return our_melds(turn(state, level), "7")[0]

    assert sevens(sevens_book=3_000).is_clean
    assert not sevens().is_clean


@every_level
def test_does_not_throw_away_a_seven_that_pays(level):
    state = table("7 K", ours="999", sevens_book=5_000)
    assert {str(advice(state, level, seed).move)[:9] for seed in range(5)} == {"discard K"}


@every_level
def test_sheds_a_costly_black_three_before_a_dear_card(level):
    told = advice(table("3 A 4", ours="999", stock=0, black_three=100), level)
    assert str(told.move).startswith("discard 3") and "cost 100" in told.reason


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_leaves_a_pile_full_of_costly_black_threes(level):
    def move(cost):
        state = table(
            "KK 4 6 8", ours="KKKKK", pile="QQQQQQQ 3333 K", phase="draw", stock=16, black_three=cost
        )
        return advice(state, level).move

    assert isinstance(move(0), Take) and move(1_000) == Draw()


@every_level
def test_puts_no_more_wilds_on_a_meld_than_the_limit(level):
    def wilds_laid(most):
        state = table("22 4", ours="KKKKKKK QQQQQ", most_wilds=most, **HURRIED)
        return len(our_melds(turn(state, level), "Q")[0].cards) - 5

    assert wilds_laid(2) == 2 and wilds_laid(1) <= 1


@every_level
def test_goes_out_without_a_discard(level):
    state = table("999", ours=READY, in_foot=range(4), stock=2, out_without_discard=True)
    told = advice(state, level)
    assert state.after(told.move).rounds[0][0].tally.went_out
    assert "without a discard" in told.reason


@every_level
def test_with_a_draw_of_one_a_foot_keeps_cards_to_take_the_pile_with(level):
    steps = turn(table("99 T J", ours="999 TTT JJJ", in_foot=range(4), draw=1), level)
    assert len(steps[-1].after.hands[0]) == 3


@pytest.mark.parametrize("draw", [1, 2, 3, 5])
def test_the_expert_plans_for_the_cards_that_it_will_draw(draw):
    state = table("KK 4", ours="999", pile="K", phase="draw", draw=draw)
    drawing = MoveEvaluator(state.view(0)).value_of(Draw())
    assert len(drawing.probabilities) in {1: [14], 2: [105], 3: [560]}.get(draw, range(400, 601))
    assert drawing.probabilities.sum() == pytest.approx(1)
    word = {1: "one", 2: "two", 3: "three", 5: "five"}[draw]
    assert advice(table("4 5", phase="draw", draw=draw)).reason.startswith(f"Draw {word}:")


def test_the_expert_values_going_out_by_the_real_scoring():
    rules = WILD_BOOK | {"sevens_book": 2_000, "dirty_books": 0, "out_without_discard": True}
    state = table("7 *", ours="777777 22222*", theirs="444", in_foot=range(4), **rules)
    (out,) = [value for value in MoveEvaluator(state.view(0)).best_moves() if value.may_go_out]
    before = score_team(state.options, state.tally(0)).points + points_of(state.hands[0])
    assert out.going_out[0] == pytest.approx(state.after(out.move).rounds[0][0].points - before)


def test_the_coach_says_what_it_has_not_practiced():
    assert "estimate" not in advice(table("4 5 6")).reason
    assert "estimate" not in advice(table("4 5 6", wild_book=500, sevens_book=1_000, draw=3)).reason
    assert advice(table("4 5 6", most_wilds=1, out_without_discard=True)).reason.endswith(
        "This is an estimate: the coach has not practiced with a limit on wilds "
        "or going out without a discard."
    )


@pytest.mark.parametrize(("players", "teams"), [(3, 2), (5, 2), (7, 3), (8, None)])
def test_a_review_at_uneven_and_large_tables(players, teams):
    rules = GAME.rules(
        {"minimums": [60], "teams": teams, "black_three": 50, "sevens_book": 1_000} | WILD_BOOK
    )
    review = BOTS.review(play(rules, ["easy"] * players, 1, CACHE, first=players - 1), CACHE)
    sides = rules.options.sides(players)
    assert all(math.isclose(sum(chances[side[0]] for side in sides), 1) for _, chances in review.chances)
    assert review.moments and "has not practiced with this size of table" in review.note


def test_the_arena_counts_uneven_teams_alike():
    rules = GAME.rules({"minimums": [60], "teams": 3})
    *_, (twice, once) = contest(rules, ["medium", "medium", "greedy"], 4, 1, 0, CACHE)
    scores = list(play(rules, ["medium", "medium", "greedy", "medium"], 0, CACHE))[-1].after.scores
    assert (twice.points, once.points) == ((scores[0] + scores[1]) / 2, scores[2])


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"draw": 1, "reshuffle": True}, "would never end"),
        ({"wild_book": 500, "wild_books": 2}, "a team would seldom go out"),
        (
            {"wild_book": 500, "wild_books": 3},
            "at least 23 wilds, and the decks for 2 players hold 18, so nobody",
        ),
    ],
)
def test_rules_that_stall_get_a_warning(changes, warning):
    assert warning in "".join(rule_warnings(GAME.rules(changes)))
    assert not rule_warnings(GAME.rules(WILD_BOOK | {"draw": 1}))
