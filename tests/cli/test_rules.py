import sys

import pytest

from gamenight.cli import main
from gamenight.engine.registry import GAMES
from gamenight.house_rules.rule_file import RuleFile, write_rule_file
from gamenight.house_rules.rule_sets import save_notes, save_rule_set

QUICK = GAMES["farkle"].rules({"preset": "standard", "target": 5_000, "ties": "first"})


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["gamenight", "rules", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    return run


def test_markdown_for_a_preset(run):
    status, text = run("farkle", "--preset", "standard", "--markdown")
    assert (status, text.splitlines()[0]) == (0, "# Farkle: full rules")
    assert "| Three 1s: `1 1 1` | 1,000 |" in text


def test_the_terminal_gets_text_without_markdown(run):
    status, text = run("Hand and Foot", "-d", "summary", "--players", 6, "-o", "six_as_pairs=true")
    assert status == 0 and "3 teams of 2" in text and "##" not in text


def test_a_saved_rule_set_by_name(run, database):
    with database.writing() as connection:
        save_notes(
            connection, save_rule_set(connection, "Quick game", QUICK), {"full.turn": "No peeking"}, ()
        )
    assert "No peeking" in run("farkle", "--saved", "Quick game", "--data", database.folder)[1]
    assert "race to 5,000" in run("farkle", "--saved", "quick GAME", "--data", database.folder)[1]
    assert "Choose “Quick game”" in run("farkle", "--saved", "slow", "--data", database.folder)[1]


def test_a_file_with_one_more_change(run, tmp_path):
    (file := tmp_path / "quick.json").write_text(write_rule_file(RuleFile("Quick", QUICK)), encoding="utf-8")
    text = run("farkle", "--file", file, "-o", "minimum=350", "--markdown")[1]
    assert all(part in text for part in ("Quick, changed", "race to 5,000", "at least 350", "earlier wins"))
    assert run("bid", "--file", file) == (1, "That file holds rules for Farkle, not for Bid.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "no game called"),
        ("bid --players 9", "2 to 8 players"),
        ("bid -d poster", "Choose full, summary, reference or sheet"),
        ("bid -o bonus=-1", "bonus"),
        ("bid --preset standard --saved Ours", "only one of"),
        ("bid --saved Ours", "No rules have been saved"),
    ],
)
def test_refusals_name_their_cause_and_write_nothing(run, tmp_path, arguments, cause):
    status, text = run(*arguments.split(), "--data", tmp_path / "data")
    assert status == 1 and cause in text
    assert not (tmp_path / "data").exists()
