"""Finished games are reviewed unasked, once, and only while nobody needs the server."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from gamenight.bots import jobs as bot_jobs
from gamenight.bots import pool as bot_pool
from gamenight.coach import background_reviews
from gamenight.coach.background_reviews import count_mistakes, review_finished_games
from gamenight.coach.mistakes import MOST_FAILURES, count_reviews_due, next_review_due, reviewed_games
from gamenight.engine.bots import Review
from gamenight.engine.registry import GAMES
from gamenight.history.history import history_in
from gamenight.play.stored import read_entries, read_table, update_table
from gamenight.storage.errors import StorageFault
from gamenight.storage.settings import Setting
from gamenight.workers import in_thread
from tests.support.api_clients import SHORT, ApiTable
from tests.support.past_games import person, stored, upload, words

QUIET_FOR = 0.01


@pytest.fixture(autouse=True)
def no_long_waits(monkeypatch):
    monkeypatch.setattr(background_reviews, "QUIET_FOR", QUIET_FOR)
    monkeypatch.setattr(background_reviews, "REST_AFTER_GIVING_WAY", 0)


class Coach:
    """In place of the worker. It finds 2 mistakes in 10 decisions, unless it is told to hang or fail."""

    def __init__(self):
        self.started, self.stopped, self.hangs, self.fails_at = [], 0, False, None

    async def run(self, job, limit):
        row = job.args[0]
        self.started.append(row.code)
        try:
            if self.hangs:
                await asyncio.Future()
        finally:
            self.stopped += 1
        if row.code == self.fails_at:
            raise RuntimeError
        return {0: (10, 2)}


@pytest.fixture
def coach(monkeypatch):
    monkeypatch.setattr(background_reviews, "in_process", (coach := Coach()).run)
    return coach


def finished(client, seats=(None, "easy"), game="bid"):
    table = ApiTable(client, game, seats, {"max_cards": 1} if game == "bid" else SHORT[game])
    table.play()
    return table


@asynccontextmanager
async def reviewing(services):
    task = asyncio.create_task(review_finished_games(services))
    async with asyncio.timeout(120):
        yield
    assert not task.done()
    task.cancel()
    await asyncio.wait([task])


async def until(condition):
    while not condition():
        await asyncio.sleep(QUIET_FOR / 2)


async def catch_up(services):
    async with reviewing(services):
        while await services.database.read(next_review_due):
            await asyncio.sleep(QUIET_FOR)
        await asyncio.sleep(5 * QUIET_FOR)


def counted(database, name="Ann"):
    with database.reading() as connection:
        return reviewed_games(
            connection, history_in(database).find(person=(key := person(database, name))), key
        )


def count_at(services, code):
    with services.database.reading() as connection:
        game = read_table(connection, code), read_entries(connection, code)
    return count_mistakes(*game, services.bot_pool.cache)


@pytest.mark.parametrize("where", ["thread", pytest.param("process", marks=pytest.mark.full)])
def test_a_game_that_nobody_opened_is_counted(where, client, services, database, monkeypatch):
    if where == "thread":
        monkeypatch.setattr(background_reviews, "in_process", lambda job, limit: in_thread(job))
    table = finished(client, [None, "easy", "easy"], "farkle")
    path = f"/history/people/{person(database, 'Ann')}"
    assert "The coach will go over 1 game" in words(client.get(path))
    client.portal.call(catch_up, services)
    (game,) = counted(database)
    assert {0: (game.decisions, game.mistakes)} == count_at(services, table.code)
    page = client.get(path)
    assert f"/t/{table.code}/review?seat=0" in page.text and "will go over" not in words(page)


def test_newest_first_and_once_and_not_those_of_bots_alone_or_deleted(client, services, database, coach):
    first, deleted, last = (finished(client).code for _ in range(3))
    finished(client, ["easy", "easy"])
    key = stored(database)[1].id
    client.post(f"/history/game/{key}/delete")
    for _ in range(2):
        client.portal.call(catch_up, services)
    assert coach.started == [last, first]
    client.post(f"/history/game/{key}/restore")
    client.portal.call(catch_up, services)
    assert coach.started == [last, first, deleted]


def test_a_review_that_fails_goes_to_the_back_and_is_given_up(client, services, database, coach):
    good, coach.fails_at = (finished(client).code for _ in range(2))
    client.portal.call(catch_up, services)
    assert coach.started == [coach.fails_at, good, *[coach.fails_at] * (MOST_FAILURES - 1)]
    assert [game.code for game in counted(database)] == [good]


def test_it_gives_way_to_hints_and_to_a_restart_and_loses_nothing(client, services, database, coach):
    finished(client)
    rules, coach.hangs = GAMES["farkle"].rules(), True

    async def interrupt():
        async with reviewing(services):
            for times in range(1, MOST_FAILURES + 1):
                await until(lambda: len(coach.started) > coach.stopped)
                await services.bot_pool.hint(rules, rules.start(2, 0).view(0), "easy", 0)
                await until(lambda times=times: coach.stopped == times)
            await until(lambda: len(coach.started) > coach.stopped)
        await until(lambda: len(coach.started) == coach.stopped)

    client.portal.call(interrupt)
    coach.hangs = False
    client.portal.call(catch_up, services)
    assert len(counted(database)) == 1


def test_it_gives_way_to_a_review_that_someone_waits_for_until_that_ends(
    client, services, coach, monkeypatch
):
    finished(client)
    coach.hangs = True

    async def wait_for_review():
        over = asyncio.Event()
        monkeypatch.setattr(bot_pool, "in_process", lambda job, limit: over.wait())
        async with reviewing(services):
            await until(lambda: coach.started)
            services.bot_pool.long_job("review", print)
            await until(lambda: coach.stopped)
            await asyncio.sleep(10 * QUIET_FOR)
            assert len(coach.started) == 1
            over.set()
            await until(lambda: len(coach.started) == 2)

    client.portal.call(wait_for_review)


def test_nothing_starts_while_people_play(client, services, coach, monkeypatch):
    finished(client)
    read, moves = services.database.read, []

    async def read_after_a_move(work, **named):
        await services.database.write(lambda connection: Setting("move", int).write(connection, len(moves)))
        moves.append(work)
        return await read(work, **named)

    async def play():
        async with reviewing(services):
            await until(lambda: len(moves) > 8)

    monkeypatch.setattr(services.database, "read", read_after_a_move)
    client.portal.call(play)
    assert not coach.started


def test_a_full_disk_keeps_the_game_waiting_without_reviewing_it_over_and_over(
    client, services, coach, monkeypatch
):
    finished(client)

    async def refuse(work, **_):
        raise StorageFault("The disk is full.")

    async def try_once():
        async with reviewing(services):
            await until(lambda: coach.stopped)
            await asyncio.sleep(10 * QUIET_FOR)

    monkeypatch.setattr(services.database, "write", refuse)
    client.portal.call(try_once)
    with services.database.reading() as connection:
        assert (len(coach.started), count_reviews_due(connection, history_in(services.database).find())) == (
            1,
            1,
        )


def test_bots_and_stand_ins_moves_are_nobodys(client, services, monkeypatch):
    def fault_every_move(record, cache):
        every = tuple(index for index, move in enumerate(record.moves) if not move.startswith("deal"))
        return Review("chance", (), (), decisions=every, mistakes=every)

    monkeypatch.setattr(bot_jobs, "review", fault_every_move)
    table = ApiTable(client, "bid", [None, None, "easy"], SHORT["bid"])
    table.play(2)
    assert table.act(1, "stand-in", seat=1, level="easy").is_success
    table.play()
    own = len(table.get("/record").json()["moves"]) - 2
    counts = count_at(services, table.code)
    assert counts == {0: (own // 3, own // 3), 1: (1, 1)}
    # As a record, it no longer says which of the second seat's moves were the stand-in's.
    record = table.get("/record").text.replace("Ann", "Amy")
    assert upload(client, record, "record").is_success
    (imported,) = (game.code for game in stored(services.database) if game.source == "record")
    assert count_at(services, imported) == {0: counts[0]}


def test_a_game_by_other_rules_is_not_replayed(client, services):
    table = finished(client)
    with services.database.writing() as connection:
        update_table(connection, table.code, rules_version=0)
    with pytest.raises(LookupError):
        count_at(services, table.code)
