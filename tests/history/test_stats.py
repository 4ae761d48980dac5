from dataclasses import replace
from random import Random

import pytest

from gamenight.engine.errors import Refused
from gamenight.engine.game import Stat
from gamenight.engine.registry import GAMES
from gamenight.history import history
from gamenight.history.history import History, history_in
from gamenight.history.ratings import rate
from gamenight.history.records import leaderboards
from gamenight.history.results import add_results, set_deleted, withdraw_result
from gamenight.history.tallies import HeadToHead, head_to_head
from gamenight.people import names, people
from tests.support.past_games import person, result, store, stored


def stats_for(database, game):
    return history_in(database).tally(game)


def stats_of(database, name, game="farkle"):
    return stats_for(database, game).by_person[person(database, name)]


def rating_of(database, name, game="farkle"):
    return history_in(database).ratings(game)[person(database, name)]


def pairs_of(database, name, game="farkle"):
    key = person(database, name)
    return head_to_head(history_in(database).find(game, person=key), key)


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
    assert stats_for(database, "farkle").by_person == history_in(database).ratings("farkle") == {}
    assert person(database, "Robo") is None and pairs_of(database, "Ann") == {}


def test_leaderboards(database):
    stats = {"Ann": {"bids": 10, "bids_made": 4, "slams": 2}, "Ben": {"bids": 10, "bids_made": 7, "slams": 0}}
    lucky = {"Cy": {"bids": 1, "bids_made": 1}}
    games = result({"Ben": 1, "Ann": 50}, 0, "bid", stats), result({"Cy": 50, "Ben": 2}, 1, "bid", lucky)
    store(database, *games)
    bid = replace(GAMES["bid"], stats=(*GAMES["bid"].stats, Stat("slams", "Slams")))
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
        names.merge(connection, annie, into=ann)
    merged = stats_of(database, "Annie")
    assert (merged.games, merged.wins, merged.points) == (2, 2, 12)
    assert pairs_of(database, "Annie") == {person(database, "Ben"): HeadToHead(ahead=1)}
    with database.writing() as connection:
        names.separate(connection, ann, "annie")
    assert rating_of(database, "Ann").skill == before.skill
    assert stats_of(database, "Annie").points == 11


def test_head_to_head_leaves_out_deleted_games_and_counts_equal_merged_seats_once(database):
    keys = store(database, result({"Ann": 5, "Annie": 5, "Ben": 9}), result({"Ann": 9, "Ben": 1}, 1))
    store(database, result({"Ann": 9, "Ben": 1}, 2, "bid"))
    ann, annie = person(database, "Ann"), person(database, "Annie")
    with database.writing() as connection:
        names.merge(connection, annie, into=ann)
        set_deleted(connection, keys[1], deleted=True)
    assert pairs_of(database, "Ben") == {ann: HeadToHead(ahead=1)}


def test_an_old_name_still_means_the_renamed_person(database):
    store(database, result({"Gran": 9, "Ben": 1}))
    with database.writing() as connection:
        names.rename(connection, person(database, "Gran"), "Rose")
        with pytest.raises(Refused, match="Rose was once called Gran"):
            names.rename(connection, person(database, "Ben"), "Gran")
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


def test_the_cache_follows_every_kind_of_change(database):
    random, family = Random(1), [f"Person {letter}" for letter in "ABCDEFGH"]

    def game(code):
        scores = {name: random.randrange(5) for name in random.sample(family, 3)}
        return result(scores, random.randrange(30) * 20, code=str(code))

    keys = store(database, *map(game, range(40)))
    for step in range(70):
        kind, code = step % 7, random.randrange(40)
        if kind < 2:
            store(database, game(code if kind else 100 + step))
        with database.writing() as connection:
            one, other = random.sample(sorted(people.listed_people(connection)), 2)
            if kind in (2, 3):
                set_deleted(connection, keys[code % 8], deleted=kind == 2)
            elif kind == 4:
                withdraw_result(connection, str(code))
            elif kind == 5:
                parted = other, people.name_of(connection, one)
                names.merge(connection, one, into=other)
            elif kind == 6:
                names.separate(connection, *parted)
        with database.reading() as connection:
            fresh, cached = History(connection), history_in(database)
        assert cached.tally("farkle").by_person == fresh.tally("farkle").by_person, step
        assert cached.ratings("farkle") == fresh.ratings("farkle") and cached is history_in(database), step


def test_a_recent_change_rates_only_the_games_after_it_again(database):
    with database.writing() as connection:
        keys = add_results(connection, [result({"Ann": day % 3, "Ben": 1}, day) for day in range(500)])
    ratings = rating_of(database, "Ann").over_time()
    assert (ratings[0], ratings[-1][0]) == ((0, 1000), 500)
    rated = rate.cache_info().misses
    with database.writing() as connection:
        set_deleted(connection, keys[-10], deleted=True)
    assert rating_of(database, "Ann").over_time()[-1][0] == 499
    assert rate.cache_info().misses - rated < 10


def test_a_reading_that_a_change_overtakes_is_not_kept(database, monkeypatch):
    store(database, result({"Ann": 9, "Ben": 1}, day=5))
    read = history.every_game

    def read_during_an_import(*arguments):
        monkeypatch.undo()
        games = read(*arguments)
        store(database, result({"Ann": 1, "Ben": 9}, day=0))
        return games

    monkeypatch.setattr(history, "every_game", read_during_an_import)
    assert stats_for(database, "farkle").games == 1
    assert stats_for(database, "farkle").games == 2
