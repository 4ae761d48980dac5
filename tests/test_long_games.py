"""Memory must grow no faster than a game does."""

import json
import tracemalloc
import weakref
from functools import partial

import pytest
from typer.testing import CliRunner

from gamenight.bots import arena
from gamenight.bots import jobs as bot_jobs
from gamenight.cli import app
from gamenight.engine.bots import Cache
from gamenight.engine.record import steps
from gamenight.engine.registry import GAMES, bots_for
from tests.support.api_clients import SHORT
from tests.support.long_games import ONE_POINT, long_record

ENDLESS = ONE_POINT | {"target": 100_000}


def bytes_a_move(work):
    """What each further move adds to the peak. A state takes over 1,000, and a copy of the turns far more."""

    def peak(moves):
        tracemalloc.start()
        try:
            work(moves)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    work(20)  # fills the caches
    return (peak(1_200) - peak(400)) / 800


def test_states_share_their_turns():
    assert bytes_a_move(lambda moves: list(steps(long_record(moves)))) < 2_000


def test_importing_opening_and_stepping_through_take_linear_memory(client):
    def work(moves):
        answer = client.post(
            "/history/import/record",
            files={"file": long_record(moves).model_dump_json()},
            follow_redirects=False,
        )
        code = answer.headers["location"].split("/")[-1]
        assert client.get(f"/api/tables/{code}/steps/{moves}").json()["view"]["turn"] is None

    assert bytes_a_move(work) < 2_500


def test_the_arena_keeps_no_states(tmp_path, monkeypatch):
    def work(moves):
        monkeypatch.setattr(arena, "MOST_MOVES", moves)
        arena.final_state(GAMES["farkle"].rules(ENDLESS), ["easy", "easy"], 0, Cache(tmp_path))

    assert bytes_a_move(work) < 600


@pytest.mark.parametrize("game", ["farkle", "hand-and-foot"])
def test_a_review_keeps_no_states(tmp_path, game):
    alive, counts, cache = weakref.WeakSet(), [], Cache(tmp_path, wait=False)

    def watched():
        for step in arena.play(GAMES[game].rules(SHORT[game]), ["easy", "easy"], 3, cache):
            alive.add(step.after)
            counts.append(len(alive))
            yield step

    review = bots_for(GAMES[game]).review(watched(), cache)
    assert review.chances[-1][0] == len(counts) > 20
    assert max(counts) <= 6


def test_a_long_reviews_chances_are_thinned_to_fit_the_chart(tmp_path, monkeypatch):
    review = partial(bot_jobs.review, long_record(100), Cache(tmp_path, wait=False))
    whole = review().chances
    monkeypatch.setattr(bot_jobs, "MOST_CHANCES", 10)
    thinned = review().chances
    assert len(whole) > 80 and 9 <= len(thinned) <= 11
    assert set(thinned) < set(whole) and (thinned[0], thinned[-1]) == (whole[0], whole[-1])


def test_the_arena_warns_of_endless_rules_and_abandons_their_games(tmp_path, monkeypatch):
    monkeypatch.setattr(arena, "MOST_MOVES", 50)
    options = [f"--option={name}={value}" for name, value in ENDLESS.items()]
    command = ["arena", "farkle", "easy", "medium", "--games=2", f"--data={tmp_path}", *options]
    result = CliRunner().invoke(app, [*command, "--json"])
    answer = json.loads(result.stdout)
    assert answer["abandoned"] == 2 and [each["win_rate"] for each in answer["results"]] == [0, 0]
    assert "would probably be abandoned" in result.stderr
    assert "2 abandoned" in CliRunner().invoke(app, command).stdout
