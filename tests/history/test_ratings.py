from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamenight.history.history import history_in
from gamenight.history.ratings import Skill, rate
from tests.support.past_games import result, store

SIDES = st.lists(st.tuples(st.integers(1, 3), st.integers(0, 5)), min_size=2, max_size=24)
SKILLS = st.builds(Skill, st.floats(0, 50), st.floats(0.5, 25 / 3))


@given(SIDES, SKILLS)
def test_among_equals_finishing_ahead_gains_more_and_a_tie_gains_the_same(sides, skill):
    places = [place for _, place in sides]
    rated = rate(tuple((skill,) * size for size, _ in sides), tuple(places))
    gains = [(place, one.mu - skill.mu) for place, team in zip(places, rated, strict=True) for one in team]
    for (ahead, gain), (behind, less) in combinations(sorted(gains), 2):
        assert gain > less if ahead < behind else gain == pytest.approx(less, abs=1e-9)


@given(st.lists(st.lists(SKILLS, min_size=1, max_size=3), min_size=2, max_size=8))
def test_a_lone_winner_never_falls_and_the_last_never_rises(teams):
    rated = rate(tuple(map(tuple, teams)), tuple(range(len(teams))))
    assert all(new.mu >= old.mu for old, new in zip(teams[0], rated[0], strict=True))
    assert all(new.mu <= old.mu for old, new in zip(teams[-1], rated[-1], strict=True))


@pytest.mark.parametrize("games", [1, 10])
def test_those_who_share_wins_stay_on_top(database, games):
    scores = {"Ann": 90, "Ben": 90, "Cal": 80, "Dee": 70, "Eve": 60}
    store(database, *(result(scores, day) for day in range(games)))
    ann, ben, cal, dee, eve = (one.skill.rating for one in history_in(database).ratings("farkle").values())
    assert ann == ben > cal > dee > eve
