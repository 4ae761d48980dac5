"""The Mac's launcher under sh, in a downloaded folder whose path has spaces."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAC, WINDOWS = ROOT / "Game night for Mac.command", ROOT / "Game night for Windows.cmd"
# It notes what it is asked, and installs a Python that does the same.
STAND_IN_UV = """#!/bin/sh
tools="$HOME/uv tools"
[ "$2" = dir ] && exec echo "$tools"
echo "uv $* in ${PWD##*/}" >>"$HOME/calls"
[ -e "$HOME/offline" ] && exit 1
mkdir -p "$tools/gamenight/bin"
printf '#!/bin/sh\\necho "python $*" >>"$HOME/calls"; [ ! -e "$HOME/broken" ]' >"$tools/gamenight/bin/python"
chmod +x "$tools/gamenight/bin/python"
"""
INSTALL = "tool install --python 3.11 --constraints constraints.txt"
WINDOWS_PYTHON = "cpython-3.11-windows-x86_64-none"
INSTALL_ON_WINDOWS = INSTALL.replace("3.11", WINDOWS_PYTHON)


@pytest.fixture
def double_click(tmp_path):
    folder, programs = tmp_path / "My Downloads/game night (1)", tmp_path / "programs"
    folder.mkdir(parents=True)
    for file in (MAC, ROOT / "constraints.txt"):
        shutil.copy(file, folder)
    programs.mkdir()
    for name in ("sh", "dirname", "touch", "mkdir", "chmod", "cp", "echo"):
        (programs / name).symlink_to(shutil.which(name))
    installer = 'mkdir -p "$UV_INSTALL_DIR" && cp "$HOME/uv" "$UV_INSTALL_DIR"'
    curl = f"#!/bin/sh\n[ ! -e \"$HOME/offline\" ] && echo '{installer}'"
    for file, text in {tmp_path / "uv": STAND_IN_UV, programs / "curl": curl}.items():
        file.write_text(text)
        file.chmod(0o755)

    def double_click():
        (calls := tmp_path / "calls").write_text("")
        variables = {"HOME": str(tmp_path), "PATH": str(programs)}
        ran = subprocess.run([folder / MAC.name], env=variables, input="\n", capture_output=True, text=True)
        assert ("Press Return" in ran.stdout) == (ran.returncode != 0)
        return ran.stdout, calls.read_text().splitlines()

    return double_click


def test_it_installs_once_and_then_needs_no_internet(double_click, tmp_path):
    installing = f"uv {INSTALL} --reinstall-package gamenight . in game night (1)"
    assert double_click()[1] == [installing, "python -m gamenight"]
    (tmp_path / "offline").touch()
    assert double_click() == ("", ["python -m gamenight"])


def test_each_failure_is_named_and_waits_to_be_read(double_click, tmp_path):
    (tmp_path / "offline").touch()
    assert "uv could not be fetched" in double_click()[0]
    shutil.copy(tmp_path / "uv", tmp_path / "programs")
    assert "could not be installed" in double_click()[0]
    (tmp_path / "offline").rename(tmp_path / "broken")
    assert "for the reason above" in double_click()[0]


def test_both_launchers_and_the_manual_install_the_same_versions():
    texts = [file.read_text(encoding="utf-8") for file in (MAC, WINDOWS, ROOT / "docs/manual/hosting.md")]
    assert [(INSTALL in text, INSTALL_ON_WINDOWS in text) for text in texts] == [
        (True, False),
        (False, True),
        (True, True),
    ]
    assert len({version for text in texts for version in re.findall(r"astral.sh/(\S*)/install", text)}) == 1
    assert os.access(MAC, os.X_OK) and b"\n" not in WINDOWS.read_bytes().replace(b"\r\n", b"")


def test_uv_reads_the_windows_request_as_an_x86_64_python():
    listing = ["python", "list", "--offline", "--only-downloads", "--all-platforms", "--all-arches"]
    found = subprocess.check_output([sys.executable, "-m", "uv", *listing, WINDOWS_PYTHON], text=True)
    assert re.fullmatch(r"(cpython-3\.11\.\d+-windows-x86_64-none .*\n)+", found)
