from random import Random

import pytest

from gamenight.bots.arena import play
from gamenight.engine.registry import rule_warnings
from gamenight.engine.state import Chance
from gamenight.games.farkle.bots import BOTS
from gamenight.games.farkle.bots.max_points import farkle_costs, penalty_rate
from gamenight.games.farkle.bots.odds import odds
from gamenight.games.farkle.bots.solution_cache import path_for
from gamenight.games.farkle.bots.strategy import strategy_card
from gamenight.games.farkle.rules.notation import Bank, Keep, Roll
from tests.games.farkle.positions import rules, small, state_at, view_at

ALL_FOUR = {"full_house": 1_250, "short_straight": 750, "minimum_every_turn": True, "three_farkles": 500}
every_level = pytest.mark.parametrize("level", ["easy", "medium", "expert"])


@every_level
def test_banks_a_little_sooner_than_risk_a_third_farkle(level, unsolved):
    options = rules("standard", three_farkles=2_000).options

    def told(farkles):
        view = view_at(options, (3_000, 3_000), points=100, dice=4, farkles=farkles)
        return BOTS.advise(view, level, 0, unsolved)

    assert (told(0).move, told(2).move) == (Roll(), Bank())
    assert "third in a row, and cost 2,000" in told(2).reason and "third" not in told(0).reason


@every_level
def test_a_player_with_nothing_to_lose_does_not_fear_a_third_farkle(level, unsolved):
    view = view_at(rules("standard", three_farkles=2_000).options, (0, 0), points=100, dice=4, farkles=2)
    assert BOTS.advise(view, level, 0, unsolved).move == Roll()


@every_level
@pytest.mark.parametrize(
    ("roll", "kept"), [((2, 2, 2, 3, 3, 4), (2, 2, 2, 3, 3)), ((2, 3, 4, 5, 6, 6), (2, 3, 4, 5, 6))]
)
def test_keeps_a_full_house_and_a_short_straight(level, roll, kept, unsolved):
    view = view_at(rules(**ALL_FOUR).options, (1_000, 1_000), roll=roll)
    assert BOTS.advise(view, level, 0, unsolved).move == Keep(kept)


@pytest.mark.parametrize("level", ["points", "expert"])
def test_a_minimum_on_every_turn_makes_it_keep_fewer_dice(level, unsolved):
    def move(every_turn):
        options = rules("standard", minimum=1_000, minimum_every_turn=every_turn).options
        view = view_at(options, (2_000, 2_000), points=300, roll=(1, 1, 5, 2, 3))
        return BOTS.advise(view, level, 0, unsolved).move

    assert (move(False), move(True)) == (Keep((1, 1, 5)), Keep((1,)))


def test_each_farkle_in_a_row_costs_more_and_the_rate_matches_play(unsolved):
    options = rules(
        "standard", minimum=600, minimum_every_turn=True, three_farkles=100, target=100_000
    ).options
    first, second, third = farkle_costs(options, 100)
    assert 0 < first < second < third == 100
    chance, turns = Chance(Random(0)), []
    while len(turns) < 2_000:
        state = state_at(options, (5_000, 5_000))
        while not state.finished:
            state = state.after(state.resolve(BOTS.advise(state.view(0), "medium", 0, unsolved).move, chance))
        turns += state.race.turns
    thirds = sum(turn.penalty is not None for turn in turns) / len(turns)
    assert thirds == pytest.approx(penalty_rate(options), abs=0.015)


def test_a_third_farkle_is_never_passed_off_as_solved(cache):
    game = small(three_farkles=75)
    answer = odds(game.options, 225, 300, cache)
    assert answer.error is None and "three farkles" in answer.why_estimated and 0 < answer.win < 1
    assert "This is an estimate" in BOTS.advise(view_at(game.options, (200, 200)), "expert", 0, cache).reason
    assert "estimates" in BOTS.review(play(game, ["easy", "expert"], 0, cache), cache).note
    assert not path_for(game.options, cache.folder).exists()


def test_the_other_options_are_solved_exactly(cache):
    assert odds(small(full_house=150, short_straight=200, minimum_every_turn=True).options, 0, 0, cache).error


def test_the_strategy_card_has_a_column_for_two_farkles(unsolved):
    card = strategy_card(rules(**ALL_FOUR | {"minimum": 100, "three_farkles": 2_000}).options, unsolved)
    titles = [situation.title for situation in card.situations]
    three_dice = dict(zip(titles, card.rows[2].bank_from, strict=True))
    assert three_dice["After two farkles"] == 100 < three_dice["Even score"]
    assert not card.exact and any("Every bank must reach 100" in note for note in card.notes)


def test_a_penalty_that_outweighs_the_banks_gets_a_warning():
    hard = {"minimum": 2_000, "minimum_every_turn": True}
    assert not rule_warnings(rules(**hard)) and not rule_warnings(rules(**ALL_FOUR))
    assert "the cost of three farkles" in rule_warnings(rules(**hard, three_farkles=5_000))[0]


def test_each_option_has_a_solution_of_its_own(tmp_path):
    names = {path_for(rules(preset).options, tmp_path).stem for preset in ("house", "standard")}
    others = {path_for(rules(**{name: value}).options, tmp_path).stem for name, value in ALL_FOUR.items()}
    assert len(names | others) == 6
