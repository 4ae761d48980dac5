from random import Random

import pytest

from gamenight.bots.arena import play
from gamenight.engine.state import Step, with_item
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.bots import BOTS
from gamenight.games.hand_and_foot.bots.review import review_move
from gamenight.games.hand_and_foot.bots.stalls import STALLED
from gamenight.games.hand_and_foot.rules.notation import Draw, parse
from tests.games.hand_and_foot.positions import CACHE, cards, house_rules, redealt, table


@pytest.fixture(scope="module")
def game():
    """One that the experts win by far, as they do most."""
    rules = GAME.rules({"minimums": [60, 90]})
    games = (list(play(rules, ["expert", "easy"] * 2, seed, CACHE)) for seed in range(5))
    steps = next(steps for steps in games if steps[-1].after.scores[0] > steps[-1].after.scores[1] + 3_000)
    return steps, BOTS.review(steps, CACHE)


def test_faults_the_beginners_and_not_the_experts(game):
    steps, review = game
    assert {moment.seat for moment in review.moments} == {1, 3}
    assert [moment.cost for moment in review.moments] == sorted(
        (m.cost for m in review.moments), reverse=True
    )
    for moment in review.moments:
        assert steps[moment.index].before.turn == moment.seat
        assert moment.played != moment.better and moment.reason.startswith(moment.better)


def test_chances_run_from_even_to_the_result(game):
    steps, review = game
    assert review.chances[0] == (0, (0.5,) * 4)
    assert review.chances[-1] == (len(steps), (1, 0, 1, 0))
    assert review.chances[-2][1][0] > 0.9
    for _, chances in review.chances:
        assert chances[:2] == chances[2:] and sum(chances[:2]) == pytest.approx(1)


def test_hidden_cards_make_no_difference(game):
    steps, review = game
    rng = Random(0)
    blind = [Step(redealt(step.before, rng), step.move, step.after) for step in steps]
    assert BOTS.review(blind, CACHE) == review


@pytest.mark.parametrize("players", [2, 3, 5, 6])
def test_reviews_other_tables(players):
    steps = list(play(house_rules(players), ["medium"] * players, players, CACHE))
    teams = len(steps[0].before.teams)
    chances = BOTS.review(steps, CACHE).chances
    assert len(chances) > 5
    assert all(sum(each[:teams]) == pytest.approx(1) for _, each in chances)


def test_leaves_a_stalled_round_alone():
    state = table("KK 4 6 8", ours="KKKK", pile="QQQQQQQ K", phase="draw", draw=1, reshuffle=True)
    draw = Draw()
    assert BOTS.review([Step(state, draw, state)], CACHE).moments
    state.discards = with_item(state.discards, 0, cards("4" * STALLED))
    assert not BOTS.review([Step(state, draw, state)], CACHE).moments


def test_points_out_a_rich_pile_left_lying():
    view = table("99 45", ours="KKKK", pile="KK456TJQ45TA9", phase="draw").view(0)
    moment = review_move(view, parse("draw"), 0)
    assert moment.better.startswith("Take the pile") and moment.cost > 300


def test_points_out_a_gift_of_the_pile_but_not_a_toss_up():
    state = table("8 9 7 AA KK", ours="4444", theirs="666", pile="456TJQ45TA", held={1: "88"})
    verdicts = {card[0]: review_move(state.view(0), parse(f"discard {card}"), 0) for card in state.hands[0]}
    assert "took 8s with the pile" in verdicts["8"].reason
    assert verdicts["9"] is None and verdicts["7"] is None


def test_points_out_going_out_into_a_lost_game():
    state = table(
        "99 4",
        ours="KKKKKKK QQQQQ22 JJJJJ22 999 888888 777777",
        theirs="666",
        in_foot=range(4),
        last_round_lead=-1_900,
    )
    nines = " ".join(card for card in state.hands[0] if card[0] == "9")
    assert "wins the game" in review_move(state.view(0), parse(f"meld 9: {nines}"), 0).reason
