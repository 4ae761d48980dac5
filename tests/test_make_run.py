"""`make run` installs only with a Python for which the pins have wheels."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# It runs `-c` as another version on another computer, and only pretends to install.
STAND_IN_PYTHON = """#!/bin/sh
case "$1 $2" in
"-m venv") rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
"-m pip") printf '#!/bin/sh\\necho serving on 3.{minor}' >.venv/bin/gamenight; chmod +x .venv/bin/gamenight ;;
*) exec "{real}" -c "import platform, sys
sys.version_info = (3, {minor}, 0)
platform.system, platform.machine = lambda: '{system}', lambda: '{machine}'
$2" ;;
esac
"""
COMPUTERS = {"Linux": ("Linux", "x86_64"), "Mac": ("Darwin", "arm64"), "Intel Mac": ("Darwin", "x86_64")}


def write_python(file, minor, computer="Linux"):
    system, machine = COMPUTERS[computer]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(STAND_IN_PYTHON.format(real=sys.executable, minor=minor, system=system, machine=machine))
    file.chmod(0o755)
    return file


def make_run(folder, minor, computer="Linux"):
    """The lines that it prints, other than make's own."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    python = write_python(folder / "python", minor, computer)
    ran = subprocess.run(
        ["make", "-s", "run", f"PYTHON={python}"], cwd=folder, capture_output=True, text=True
    )
    return [line for line in (ran.stdout + ran.stderr).splitlines() if not line.startswith("make")]


@pytest.mark.parametrize(
    ("computer", "minor"), [("Linux", 11), ("Linux", 14), ("Mac", 14), ("Intel Mac", 13)]
)
def test_a_python_with_wheels_serves(tmp_path, computer, minor):
    assert make_run(tmp_path, minor, computer) == [f"serving on 3.{minor}"]


@pytest.mark.parametrize(
    ("computer", "minor", "newest"), [("Linux", 10, 14), ("Mac", 15, 14), ("Intel Mac", 14, 13)]
)
def test_any_other_gets_one_sentence(tmp_path, computer, minor, newest):
    (sentence,) = make_run(tmp_path, minor, computer)
    assert sentence.startswith(f"Game night needs Python 3.11 to 3.{newest}, not 3.{minor}:")
    assert not (tmp_path / ".venv").exists()


def test_a_venv_from_a_failed_try_gets_the_sentence_too_and_is_then_replaced(tmp_path):
    write_python(tmp_path / ".venv/bin/python", 15)
    (sentence,) = make_run(tmp_path, 15)
    assert "not 3.15" in sentence
    assert make_run(tmp_path, 14) == ["serving on 3.14"]


def test_a_good_venv_is_kept_when_the_computers_python_moves_on(tmp_path):
    write_python(tmp_path / ".venv/bin/python", 12)
    assert make_run(tmp_path, 15) == ["serving on 3.12"]


@pytest.mark.parametrize("page", ["README.md", "docs/manual/hosting.md", "docs/contributing/checks.md"])
def test_the_docs_name_the_same_versions(page):
    assert "Python 3.11 to 3.14 (3.13 on an Intel Mac)" in (ROOT / page).read_text(encoding="utf-8")
