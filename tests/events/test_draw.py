from collections import Counter
from itertools import permutations
from random import Random

import pytest

from gamenight.engine.registry import GAMES
from gamenight.events.draw import Layout, Meetings, draw_round, layouts

FOURTEEN = list(range(1, 15))
PARTNERS = GAMES["hand-and-foot"].rules()


def drawn(rules, layout, names, rounds, seed=0):
    before, random = [], Random(seed)
    for _ in range(rounds):
        before.append(draw_round(rules, layout, names, before, random))
    return before


@pytest.mark.parametrize("game", GAMES)
def test_every_layout_seats_everyone_at_tables_that_the_rules_allow(game):
    rules = GAMES[game].rules()
    assert layouts(rules, 0) == layouts(rules, 1) == []
    for people in (*range(2, 30), 100):
        offered = layouts(rules, people)
        assert offered
        for layout in offered:
            assert sum(layout.sizes) + layout.sitting_out == people and all(map(rules.seats, layout.sizes))


def test_the_first_layouts_for_fourteen():
    assert layouts(GAMES["farkle"].rules(), 14)[0].title == "2 tables of 5 and 1 table of 4"
    titles = [layout.title for layout in layouts(PARTNERS, 14)[:2]]
    assert titles == ["1 table of 6 and 2 tables of 4", "3 tables of 4, with 2 sitting out"]


def test_fourteen_play_seven_rounds_with_no_partner_twice_and_one_rest_each():
    rounds = drawn(PARTNERS, Layout((4, 4, 4), 2), FOURTEEN, 7)
    for one in rounds:
        assert (
            sorted([*one.sitting_out, *(name for table in one.tables for name in table.people)]) == FOURTEEN
        )
    assert Counter(name for one in rounds for name in one.sitting_out) == Counter(FOURTEEN)
    met = Meetings(rounds)
    assert max(met.partners.values()) == 1 and max(met.together.values()) <= 3


@pytest.mark.parametrize("seed", range(3))
def test_a_draw_has_as_few_repeats_as_any_seating(seed):
    names, sides = FOURTEEN[:8], PARTNERS.options.sides(4)
    *before, last = drawn(PARTNERS, Layout((4, 4), 0), names, 4 + seed, seed)
    met = Meetings(before)
    seatings = ((names[0], *others) for others in permutations(names[1:]))
    least = min(met.repeats(seats[:4], sides) + met.repeats(seats[4:], sides) for seats in seatings)
    assert sum(met.repeats(table.people, sides) for table in last.tables) == least > 0


def test_turns_at_sitting_out_stay_even_and_a_newcomer_plays_first():
    names, random, rounds = FOURTEEN[:5], Random(1), []
    for _ in range(12):
        rounds.append(draw_round(PARTNERS, Layout((3,), 2), names, rounds, random))
        rests = [sum(name in one.sitting_out for one in rounds) for name in names]
        assert max(rests) - min(rests) <= 1
    for _ in range(6):
        rounds.append(draw_round(PARTNERS, Layout((4,), 2), [*names, 99], rounds, random))
    rested = [99 in one.sitting_out for one in rounds[12:]]
    assert not rested[0] and 1 <= sum(rested) <= 2
