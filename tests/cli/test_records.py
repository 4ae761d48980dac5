import json
import subprocess
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from gamenight import Record, replay
from gamenight.cli import app
from gamenight.engine.registry import GAMES
from gamenight.engine.state import Chance
from tests.support.server_process import GAMENIGHT

RECORD = {
    "format": 1,
    "game": "farkle",
    "rules": {"preset": "house"},
    "players": ["Ann", "Ben"],
    "first": 0,
    "moves": ["roll 1 1 1 5 5 2", "keep 1 1 1 5 5", "roll 1", "keep 1", "roll 2 3 4 6 6 5", "keep 5", "bank"],
}
VERDICT = {"ok": True, "finished": False, "turn": 1, "scores": [550, 0], "winners": []}


def run(*arguments, text):
    result = CliRunner().invoke(app, arguments, input=text, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_each_line_gets_a_verdict_and_any_failure_is_the_exit_status():
    changes = [
        {},
        {"moves": ["roll 1 1 1 5 5 2", "bank"]},
        {"moves": [7]},
        {"game": "chess"},
        {"first": 2},
        {"format": 2},
    ]
    lines = ["{broken", "", *(json.dumps(RECORD | change) for change in changes)]
    status, verdicts = run("replay", "-", "--json", text="\n".join(lines))
    assert status == 1 and verdicts[1] == VERDICT
    assert [verdict["at"] for verdict in verdicts if not verdict["ok"]] == [None, 1, 0, None, None, None]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORD, indent=2),
        "\ufeff\r\n" + json.dumps(RECORD, indent="\t").replace("\n", "\r\n"),
        json.dumps(RECORD).replace(' "moves"', '\n "moves"'),
    ],
)
def test_a_single_record_over_several_lines(tmp_path, text):
    (tmp_path / "game.json").write_bytes(text.encode())
    assert run("replay", str(tmp_path / "game.json"), "--json", text="") == (0, [VERDICT])
    piped = subprocess.run([*GAMENIGHT, "replay", "-", "--json"], input=text.encode(), capture_output=True)
    assert json.loads(piped.stdout) == VERDICT


def test_indented_records_each_get_one_verdict_whatever_their_names_hold():
    good = json.dumps(RECORD | {"players": ["Ann }}", "{Ben"]}, indent=2)
    broken = good.replace('"first"', "first")
    texts = [good, broken, good[:-1], '{"moves": [\n' + " {}\n ,\n" * 50, good]
    _, verdicts = run("replay", "-", "--json", text="\n".join(texts))
    assert [verdict["ok"] for verdict in verdicts] == [True, False, False, False, True]


def test_an_oversized_record_is_refused_and_the_next_is_read():
    lines = [
        json.dumps(RECORD | {"note": "x" * 2_000_000}),
        json.dumps(RECORD | {"moves": ["bank"] * 50_001}),
        json.dumps(RECORD),
    ]
    _, (large, long, usual) = run("replay", "-", "--json", text="\n".join(lines))
    assert "2 MB" in large["reason"] and "50000" in long["reason"] and usual == VERDICT


def test_an_empty_file_is_refused(tmp_path):
    (tmp_path / "empty.json").write_text("\n")
    result = subprocess.run([*GAMENIGHT, "replay", tmp_path / "empty.json"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "") and "no record" in result.stderr


def test_answers_come_while_the_pipe_is_open():
    command = [*GAMENIGHT, "replay", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        indented = json.dumps(RECORD, indent=2)
        for line, ok in (
            ('{"format": 1, "game"', False),
            (json.dumps(RECORD), True),
            (indented.replace('"first"', "first"), False),
            (indented, True),
        ):
            print(line, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["ok"] is ok


def test_the_readable_account():
    account = CliRunner().invoke(app, ["replay", "-"], input=json.dumps(RECORD)).stdout
    assert "Ann has hot dice!" in account and "Ann banks 550" in account and "It is Ben's turn." in account


@pytest.mark.parametrize("game", ["farkle", "bid", "hand-and-foot"])
def test_advice_is_legal_and_repeatable(tmp_path, game):
    whole = json.loads((Path(__file__).parents[1] / f"cases/{game}.jsonl").read_text().splitlines()[-1])[
        "record"
    ]
    record = whole | {"moves": whole["moves"][:10]}
    text = "\n".join(map(json.dumps, [record, record, whole]))
    status, (advice, again, over) = run(
        "advise", "-", "--json", "--level", "easy", "--seed", "7", "--data", str(tmp_path), text=text
    )
    assert advice == again and status == 1 and "over" in over["reason"]
    # A roll gets its dice from the table, so it is resolved before it goes into the record.
    move = replay(Record(**record)).resolve(GAMES[game].parse(advice["move"]), Chance(Random(0)))
    played = record | {"moves": [*record["moves"], str(move)]}
    assert run("replay", "-", "--json", text=json.dumps(played))[0] == 0
