import json

import pytest
from typer.testing import CliRunner

from gamenight.cli import app
from gamenight.engine.errors import Refused
from gamenight.games.farkle.bots.odds import odds
from tests.games.farkle.positions import rules


@pytest.fixture
def run(tmp_path):
    def invoke(line):
        arguments = ["odds", "--data", str(tmp_path), *line.split()]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    return invoke


def test_json_and_table_agree_and_keep_the_solution_in_the_data_folder(run, tmp_path, cache):
    line = "--preset standard -o target=500 --scores 100 300"
    answer = json.loads(run(f"{line} --json"))
    assert answer["win"] == odds(rules("standard", target=500).options, 100, 300, cache).win
    assert answer["exact"]
    assert f"{answer['win']:.2%}" in run(line)
    assert len(list(tmp_path.glob("solved/*.solved"))) == 1


def test_the_last_round_needs_no_solve_and_takes_any_totals(run, tmp_path):
    def win(preset, own, other):
        return json.loads(run(f"--preset {preset} --scores {own} {other} --json"))["win"]

    assert win("house", 9_999, 10_000) == pytest.approx(1 - 1_080 / 6**6, abs=0.002)
    assert win("house", 9_000, 10_020) == win("house", 9_000, 10_000)
    assert win("standard", 9_000, 10_020) < win("standard", 9_000, 10_000) < win("standard", 9_020, 10_000)
    assert win("house", 0, 900_000) < 1e-9
    assert not list(tmp_path.iterdir())


def test_beyond_a_cap_it_estimates_and_says_so(run):
    answer = json.loads(run("-o target=100000 --json"))
    assert 0.5 < answer["win"] < 0.52
    assert not answer["exact"]
    assert "estimate" in answer["note"]
    assert "estimate" in run("-o target=100000")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--scores 10000 0", "no more turns"),
        ("--scores 0 10000 -o last_round=false", "already won"),
        ("--scores 2020 0", "steps of 50"),
        ("--scores -50 0", "from 0 to"),
        (f"--scores 0 {10**30}", "from 0 to"),
    ],
)
def test_positions_that_cannot_arise_are_refused(run, line, reason):
    with pytest.raises(Refused, match=reason):
        run(line)
