import json
from dataclasses import replace
from random import Random

import pytest

from gamenight.engine.errors import Refused
from gamenight.engine.game import Feat
from gamenight.engine.registry import GAMES
from gamenight.history import stats_cache
from gamenight.history.checkpoints import latest_checkpoint
from gamenight.history.head_to_head import HeadToHead, head_to_head
from gamenight.history.past_games import family_games
from gamenight.history.periods import Period
from gamenight.history.records import leaderboards
from gamenight.history.results import add_results, set_deleted, withdraw_result
from gamenight.history.stats import STATS_VERSION, FamilyStats
from gamenight.history.stats_cache import stats_for
from gamenight.history.tally_cache import tally_for
from gamenight.people import merges, people
from tests.support.past_games import person, result, store, stored


def stats_of(database, name, game="farkle"):
    return stats_for(database, game).by_person[person(database, name)]


def rating_of(database, name, game="farkle"):
    return stats_for(database, game).ratings[person(database, name)]


def pairs_of(database, name, game="farkle"):
    with database.reading() as connection:
        return head_to_head(connection, person(database, name), game)


def from_scratch(database):
    stats = FamilyStats()
    with database.reading() as connection:
        for past in family_games(connection, "farkle", None):
            stats.add(past)
    return stats


def test_wins_streaks_and_head_to_head_follow_the_dates(database):
    scores = {3: (9, 1), 0: (9, 1), 1: (5, 5), 2: (1, 9)}
    store(database, *(result({"Ann": ann, "ben": ben}, day) for day, (ann, ben) in scores.items()))
    ann = stats_of(database, "Ann")
    assert (ann.games, ann.wins, ann.points, ann.streak, ann.bests["streak"].value) == (4, 3, 24, 1, 2)
    assert pairs_of(database, "Ann") == {person(database, "Ben"): HeadToHead(ahead=2, behind=1, tied=1)}


def test_partners_are_rated_as_a_team(database):
    store(database, result({"Ann&Cy": 900, "Ben&Dee": 100}, game="hand-and-foot"))
    ann = rating_of(database, "Ann", "hand-and-foot")
    assert ann == rating_of(database, "Cy", "hand-and-foot")
    assert pairs_of(database, "Ann", "hand-and-foot")[person(database, "Cy")] == HeadToHead(
        partnered=1, won_together=1
    )
    assert rating_of(database, "Dee", "hand-and-foot").skill.rating < 1000 < ann.skill.rating


def test_the_winner_is_ahead_of_a_leaver_with_more_points(database):
    game = result({"Ann": 900, "Ben": 500})
    store(database, replace(game, placings=tuple(replace(one, won=not one.won) for one in game.placings)))
    ben = rating_of(database, "Ben")
    assert ben.skill.rating > 1000
    assert pairs_of(database, "Ben")[person(database, "Ann")].ahead == 1


def test_games_with_bots_stay_out(database):
    store(database, result({"Ann": 9, "Robo": 1}), result({"Ann": 9, "Ben": 1}, with_bots=True))
    assert stats_for(database, "farkle") == FamilyStats()
    assert person(database, "Robo") is None and pairs_of(database, "Ann") == {}


def test_leaderboards(database):
    feats = {"Ann": {"bids": 10, "bids_made": 4, "slams": 2}, "Ben": {"bids": 10, "bids_made": 7, "slams": 0}}
    lucky = {"Cy": {"bids": 1, "bids_made": 1}}
    games = result({"Ben": 1, "Ann": 50}, 0, "bid", feats), result({"Cy": 50, "Ben": 2}, 1, "bid", lucky)
    store(database, *games)
    bid = replace(GAMES["bid"], feats=(*GAMES["bid"].feats, Feat("slams", "Slams")))
    found = {
        board.title: [(best.person, best.value) for best in board.bests]
        for board in leaderboards(bid, stats_for(database, "bid"))
    }
    ann, ben, cy = (person(database, name) for name in ("Ann", "Ben", "Cy"))
    assert found == {
        "Highest score": [(ann, 50), (cy, 50), (ben, 2)],
        "Most wins in a row": [(ann, 1), (cy, 1)],
        "Share of bids made": [(ben, 0.7), (ann, 0.4)],
        "Slams": [(ann, 2)],
    }


def test_two_merged_seats_in_one_game_count_once_until_separated(database):
    store(database, result({"Ann": 1, "Ben": 5, "Annie": 9}), result({"Ann": 3, "Annie": 2}, 1))
    before, ann, annie = rating_of(database, "Ann"), person(database, "Ann"), person(database, "Annie")
    with database.writing() as connection:
        merges.merge(connection, annie, into=ann)
    merged = stats_of(database, "Annie")
    assert (merged.games, merged.wins, merged.points) == (2, 2, 12)
    assert pairs_of(database, "Annie") == {person(database, "Ben"): HeadToHead(ahead=1)}
    with database.writing() as connection:
        merges.separate(connection, ann, "annie")
    assert rating_of(database, "Ann").skill == before.skill
    assert stats_of(database, "Annie").points == 11


def test_head_to_head_leaves_out_deleted_games_and_counts_equal_merged_seats_once(database):
    keys = store(database, result({"Ann": 5, "Annie": 5, "Ben": 9}), result({"Ann": 9, "Ben": 1}, 1))
    store(database, result({"Ann": 9, "Ben": 1}, 2, "bid"))
    ann, annie = person(database, "Ann"), person(database, "Annie")
    with database.writing() as connection:
        merges.merge(connection, annie, into=ann)
        set_deleted(connection, keys[1], deleted=True)
    assert pairs_of(database, "Ben") == {ann: HeadToHead(ahead=1)}


def test_a_checkpoint_grows_with_the_people_and_not_with_their_pairs(database):
    def size_with(people_in_game, game):
        store(database, result({f"Person {number}": number for number in range(people_in_game)}, game=game))
        stats_for(database, game)
        with database.reading() as connection:
            return len(latest_checkpoint(connection, game, STATS_VERSION).body)

    assert size_with(24, "farkle") < 4.4 * size_with(6, "bid")


def test_an_old_name_still_means_the_renamed_person(database):
    store(database, result({"Gran": 9, "Ben": 1}))
    with database.writing() as connection:
        people.rename(connection, people.find_person(connection, "Gran"), "Rose")
        with pytest.raises(Refused, match="Rose was once called Gran"):
            people.rename(connection, people.find_person(connection, "Ben"), "Gran")
    store(database, result({"GRAN": 9, "Ben": 1}, 1))
    assert stats_of(database, "Rose").games == 2


def test_a_name_is_the_same_from_any_keyboard(database):
    store(database, result({"D'Arcy": 9, "Ben": 1}), result({"d’arcy": 9, "Ｂｅｎ": 1}))
    assert [one.games for one in stats_for(database, "farkle").by_person.values()] == [2, 2]


def test_a_reopened_scorepad_comes_back_under_its_own_date(database):
    first = result({"Ann": 9, "Ben": 1}, code="ABCD")
    [key] = store(database, first)
    with database.writing() as connection:
        withdraw_result(connection, "ABCD")
    assert stored(database) == []
    store(database, result({"Ann": 1, "Ben": 9}, day=7, code="ABCD"))
    assert [(game.id, game.played, game.players[1].won) for game in stored(database)] == [
        (key, first.played, True)
    ]


def test_checkpoints_follow_every_kind_of_change(database, monkeypatch):
    monkeypatch.setattr(stats_cache, "SPACING", 2)
    random, names = Random(1), [f"Person {letter}" for letter in "ABCDEFGH"]

    def game(code):
        scores = {name: random.randrange(5) for name in random.sample(names, 3)}
        return result(scores, random.randrange(30) * 20, code=str(code))

    keys = store(database, *map(game, range(40)))
    for step in range(70):
        kind, code = step % 7, random.randrange(40)
        if kind < 2:
            store(database, game(code if kind else 100 + step))
        with database.writing() as connection:
            one, other = random.sample(sorted(people.names_by_person(connection)), 2)
            if kind in (2, 3):
                set_deleted(connection, keys[code % 8], deleted=kind == 2)
            elif kind == 4:
                withdraw_result(connection, str(code))
            elif kind == 5:
                parted = other, people.name_of(connection, one)
                merges.merge(connection, one, into=other)
            elif kind == 6:
                merges.separate(connection, *parted)
        expected = from_scratch(database)
        assert stats_for(database, "farkle") == expected, step
        assert tally_for(database, "farkle", Period()).by_person == expected.by_person, step


def test_a_recent_change_adds_up_only_recent_games(database, monkeypatch):
    with database.writing() as connection:
        keys = add_results(connection, [result({"Ann": day % 3, "Ben": 1}, day) for day in range(500)])
    ratings = rating_of(database, "Ann").over_time()
    assert len(ratings) <= 201
    assert (ratings[0], ratings[-1][0]) == ((0, 1000), 500)
    added, add = [], FamilyStats.add
    monkeypatch.setattr(FamilyStats, "add", lambda stats, past: (added.append(past), add(stats, past)))
    stats_for(database, "farkle")
    assert added == []
    with database.writing() as connection:
        set_deleted(connection, keys[-10], deleted=True)
    assert stats_for(database, "farkle").games == 499
    assert len(added) < 2 * stats_cache.SPACING


def test_stats_overtaken_by_a_change_are_not_saved(database, monkeypatch):
    store(database, result({"Ann": 9, "Ben": 1}, day=5))
    add = FamilyStats.add

    def add_during_an_import(stats, past):
        monkeypatch.undo()
        store(database, result({"Ann": 1, "Ben": 9}, day=0))
        add(stats, past)

    monkeypatch.setattr(FamilyStats, "add", add_during_an_import)
    assert stats_for(database, "farkle").games == 1
    assert stats_for(database, "farkle").games == 2


def test_checkpoints_keep_the_keys_of_their_version(database, monkeypatch):
    store(database, result({"Ann": 5, "Ben": 5}))
    stats = stats_for(database, "farkle")
    with database.reading() as connection:
        body = json.loads(latest_checkpoint(connection, "farkle", STATS_VERSION).body)
    assert (STATS_VERSION, list(body)) == (3, ["games", "by_person", "ratings"])
    best = [[value, "2024-01-01T12:00:00", 1] for value in (5, 1)]
    assert body["by_person"]["1"] == {
        "games": 1,
        "wins": 1,
        "points": 5,
        "streak": 1,
        "first_streak": best[1],
        "bests": {"score": best[0], "streak": best[1]},
        "totals": {},
    }
    skill = pytest.approx([25, 8.0659], abs=1e-4)
    assert body["ratings"]["1"] == {"games": 1, "skill": skill, "past_ratings": [1000, 1000], "stride": 1}
    monkeypatch.delattr(FamilyStats, "add")
    assert stats_for(database, "farkle") == stats
