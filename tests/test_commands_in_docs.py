"""Each command in the manual is one that `make run` installs, and its flags are ones that it takes."""

import argparse
import ast
import os
import re
import runpy
import shlex
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import MagicMock, patch

import pytest

from gamenight.cli import app
from tests.support.commands import parse

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PAGES = [ROOT / "README.md", ROOT / "training/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMAND = re.compile(r'(?:\w+="[^"]*" )*(\S*\b(?:gamenight(?= |$)|python3?(?= -m )).*)')
OPEN_SPIEL = ("pyspiel", "open_spiel")
# How a page says that a command needs more than `make run` installs.
INSTALLS = {"dev": "what `make test` installs", "bench": "-e '.[bench]'"}


def commands_in(page):
    text = page.read_text(encoding="utf-8")
    blocks = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    spans = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.DOTALL))
    # One word alone is a name.
    found = (COMMAND.fullmatch(" ".join(line.split())) for line in blocks.splitlines() + spans)
    return [(page, match[1]) for match in found if match and " " in match[1]]


COMMANDS = [command for page in PAGES for command in commands_in(page)]


def imports_of(module, seen):
    """The top-level names that a module outside the package imports, directly or through its neighbors."""
    file = ROOT / f"{module.replace('.', '/')}.py"
    if module not in seen and file.exists():
        seen.add(module)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                parent = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for name in {parent[:-1], *(parent + alias.name for alias in node.names)}:
                    yield "httpx" if name == "fastapi.testclient" else name.partition(".")[0]
                    yield from imports_of(name, seen)


@pytest.fixture(scope="module")
def extras():
    """The extra that each importable name comes with."""
    dev = set(PROJECT["optional-dependencies"]["dev"])
    names = {name: "dev" for name, packages in packages_distributions().items() if dev & set(packages)}
    return names | dict.fromkeys(OPEN_SPIEL, "bench")


def check_gamenight(words):
    if not words or words[0].startswith("-"):
        words = ["serve", *words]
    for word in words:
        if word == "FILE" or word.endswith((".json", ".jsonl")):
            Path(word).touch()
    parse(app, words)


def check_module(module, words, monkeypatch):
    class Parsed(Exception):
        pass

    def parse_and_stop(parser):
        assert parser.parse_known_args(words)[1] == []
        raise Parsed

    spec = find_spec(module)
    if spec.submodule_search_locations:
        spec = find_spec(f"{module}.__main__")
    if "parse_args(" not in Path(spec.origin).read_text(encoding="utf-8"):
        assert words == []
        return
    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", parse_and_stop)
    # OpenSpiel is not installed for the tests.
    for name in (*OPEN_SPIEL, "open_spiel.python.algorithms.ismcts"):
        monkeypatch.setitem(sys.modules, name, MagicMock())
    monkeypatch.delitem(sys.modules, module, raising=False)
    with patch.dict(os.environ), pytest.raises(Parsed):
        runpy.run_module(module, run_name="__main__")


def test_the_manual_has_commands_of_both_kinds():
    programs = [command.split()[0] for _, command in COMMANDS]
    assert programs.count(".venv/bin/gamenight") > 10 and programs.count(".venv/bin/python") > 10


def case(page, command):
    # Importing this trainer compiles its kernels.
    slow = "-m training.hand_and_foot" in command
    return pytest.param(page, command, id=command, marks=[pytest.mark.full] if slow else [])


@pytest.mark.parametrize(("page", "command"), [case(*found) for found in COMMANDS])
def test_it_works_as_written(page, command, extras, tmp_path, monkeypatch):
    program, *words = shlex.split(command, comments=True)
    assert program in (".venv/bin/python", *(f".venv/bin/{script}" for script in PROJECT["scripts"]))
    monkeypatch.chdir(tmp_path)
    if program != ".venv/bin/python":
        return check_gamenight(words)
    _, module, *flags = words
    for extra in {extras[name] for name in imports_of(module, set()) if name in extras}:
        assert INSTALLS[extra] in page.read_text(encoding="utf-8"), f"{page.name} must say to install {extra}"
    return check_module(module, ["bid" if flag == "GAME" else flag for flag in flags], monkeypatch)
