"""A person's record against each level of bot, and their mistakes."""

import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from gamenight.coach.mistakes import count_reviews_due
from gamenight.history.history import history_in
from gamenight.history.results import Placing
from gamenight.history.tallies import wins_against_bots
from gamenight.play.online.table import with_levels
from gamenight.storage.database import Database
from gamenight.storage.files import FILE_NAME
from tests.support.api_clients import ApiTable
from tests.support.past_games import person, result, store, store_reviewed, upload, words

FIRST_RELEASE = Path(__file__).parents[1] / "storage/released/0002.sqlite3"


def page_of(client, database, name="Ann", query=""):
    return client.get(f"/history/people/{person(database, name)}{query}")


def record_of(database, name="Ann"):
    key = person(database, name)
    return wins_against_bots(history_in(database).find(person=key), key)


def finished(client, seats, stand_in=None):
    table = ApiTable(client, "bid", seats, {"max_cards": 1})
    if stand_in is not None:
        assert table.act(stand_in, "stand-in", seat=stand_in, level="medium").is_success
    table.won = table.play()["winners"]
    return table


def test_the_strongest_bot_on_another_side_counts():
    seats = [Placing("", seat % 2, 0, False) for seat in range(4)]

    def levels(bots, stand_ins=()):
        return [one.against for one in with_levels(seats, bots, stand_ins)]

    assert levels([None, "easy", "expert", "medium"])[0] == "medium"
    assert levels([None, None, "expert", None]) == [None, "expert", None, "expert"]
    assert levels([None, "easy", None, "easy"], [2])[::2] == ["easy", None]


@pytest.fixture
def played(client, services, monkeypatch):
    """Ann's games and wins at each level, after tables of every sort."""
    advise = services.bot_pool.advise
    # How well the bots play makes no difference here, and the expert is slow to load.
    monkeypatch.setattr(
        services.bot_pool, "advise", lambda rules, view, _, seed: advise(rules, view, "easy", seed)
    )
    monkeypatch.setattr(services.bot_pool, "prepare", lambda rules, players: None)
    tables = {
        "easy": finished(client, [None, None, "easy"], stand_in=1),
        "medium": finished(client, [None, "easy", "medium"]),
        "expert": finished(client, [None, "expert", "easy"]),
        "other": finished(client, [None, "easy"], stand_in=0),
    }
    finished(client, [None, None])
    return tables, {level: (1, int(0 in table.won)) for level, table in tables.items()}


def test_finished_tables_count_at_their_levels_here_and_as_records_elsewhere(
    client, database, played, elsewhere
):
    tables, expected = played
    assert record_of(database) == expected
    assert list(record_of(database, "Ben")) == ["other"]
    for table in tables.values():
        assert upload(elsewhere, table.get("/record").text, "record").is_success
    assert record_of(elsewhere.app.state.registry.services.database) == expected


def as_first_released(database, folder, script=""):
    """The same games in the first release's schema, and then upgraded."""
    folder.mkdir()
    shutil.copy(FIRST_RELEASE, folder / FILE_NAME)
    with closing(sqlite3.connect(folder / FILE_NAME)) as old:
        old.execute("ATTACH ? AS new", [str(database.file)])
        for table in ("tables", "entries", "people", "spellings", "results", "placings"):
            columns = ", ".join(f'"{row[1]}"' for row in old.execute(f"PRAGMA main.table_info({table})"))
            columns = columns.replace('"feats"', '"stats"')
            old.executescript(
                f"DELETE FROM main.{table}; INSERT INTO main.{table} SELECT {columns} FROM new.{table}"
            )
        old.executescript(script)
    return closing(Database(folder))


def test_the_first_releases_games_get_their_levels_but_its_lessons_do_not(database, played, tmp_path):
    tables, expected = played
    lesson = f"""
        UPDATE main.tables SET setup = json_set(setup, '$.learning', json('true'))
        WHERE code = '{tables["expert"].code}'
    """
    del expected["expert"]
    with as_first_released(database, tmp_path / "old", lesson) as upgraded, upgraded.reading() as connection:
        assert record_of(upgraded) == expected
        assert count_reviews_due(connection, history_in(upgraded).find()) == 4


def test_only_each_persons_latest_games_are_caught_up(database, tmp_path):
    store_reviewed(database, [1], name="Ben")
    store_reviewed(database, [1] * 33)
    with as_first_released(database, tmp_path / "old") as upgraded, upgraded.reading() as connection:
        due = connection.exec_driver_sql("SELECT result FROM reviews_due ORDER BY 1").scalars().all()
    assert due == [1, *range(5, 35)]


def test_the_page_follows_its_period(client, database):
    store_reviewed(database, [5] * 6 + [2] * 6)
    store_reviewed(database, [9], first_day=31)
    store(
        database,
        result({"Ann": 9, "Ben": 1}),
        result({"Ann": 1, "Ben": 9}, 31),
        result({"Ann": 1, "Ben": 9}, 32),
    )
    january, february = (words(page_of(client, database, query=f"?period=2024-0{month}")) for month in (1, 2))
    assert "Easy 4 2 67% Medium 2 1 67% Hard 2 1 67%" in january
    assert "Fewer mistakes lately: about 4 in 100 decisions, down from 10." in january
    assert "100% of 1 game" in january and "Ben100" in january
    assert "Easy Not played Medium 1 0 100% Hard Not played" in february and "Too few games" in february
    assert "0% of 2 games" in february and "Ben020" in february
    assert "in this period" in words(page_of(client, database, query="?period=2023"))
    assert "not a period" in words(page_of(client, database, query="?period=soon"))


def test_the_page_opens_on_the_game_played_most_and_links_its_latest_reviews(client, database):
    store(database, result({"Ann": 9, "Ben": 1}))
    store_reviewed(database, [1] * 32, "bid")
    links = re.findall(r"/t/bidAnn(\d+)/review\?seat=0", page_of(client, database).text)
    assert links == [str(day) for day in range(31, 1, -1)]
    assert "Mistakes" not in words(page_of(client, database, query="?game=farkle"))


def test_both_follow_deletions_restores_merges_and_renames(client, database):
    def figures(name):
        return sum(games for games, _ in record_of(database, name).values()), page_of(
            client, database, name
        ).text.count("/review?")

    keys = store_reviewed(database, [1, 2, 3])
    store_reviewed(database, [4, 5], name="Annie")
    client.post(f"/history/game/{keys[0]}/delete")
    assert figures("Ann") == (2, 2)
    client.post(f"/history/game/{keys[0]}/restore")
    ann = person(database, "Ann")
    client.post(f"/history/people/{ann}/merge", data={"other": person(database, "Annie"), "keep": ann})
    client.post(f"/history/people/{ann}/name", data={"name": "Anne"})
    assert figures("Anne") == (5, 5)
    client.post(f"/history/people/{ann}/separate", data={"name": "Annie"})
    assert (figures("Anne"), figures("Annie")) == ((3, 3), (2, 2))


def test_two_seats_in_one_game_count_once_after_a_merge(client, database):
    game = result({"Ann": 1, "Annie": 9, "Robo": 5})
    store(database, replace(game, placings=tuple(replace(one, against="easy") for one in game.placings)))
    ann = person(database, "Ann")
    client.post(f"/history/people/{ann}/merge", data={"other": person(database, "Annie"), "keep": ann})
    assert record_of(database) == {"easy": (1, 1)}
