"""Installed outside the checkout, gamenight serves a playable game."""

import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import httpx
import pytest

from tests.support.api_clients import SHORT, ApiTable
from tests.support.server_process import ServerProcess

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src/gamenight"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
CONSTRAINTS = ("-c", ROOT / "constraints.txt")
# Set PYTHONS to other interpreters' paths, separated by spaces, to try those as well.
PYTHONS = [sys.executable, *os.environ.get("PYTHONS", "").split()]

pytestmark = pytest.mark.full


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def files_in(folder):
    return {
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def assert_playable(environment, tmp_path):
    (installed,) = environment.glob("**/site-packages/gamenight")
    assert files_in(installed) == files_in(PACKAGE)
    # Root can write anywhere, so a file in the way of each cache folder is what makes the install read-only.
    for folder in {path.parent for path in installed.rglob("*.py")}:
        shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        (folder / "__pycache__").touch()
    before = set(installed.rglob("*"))
    command, variables = (
        (str(environment / SCRIPTS / "gamenight"),),
        os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")},
    )
    with (
        ServerProcess(tmp_path / "data", command=command, cwd=tmp_path, env=variables) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http,
    ):
        for game, rules in SHORT.items():
            table = ApiTable(http, game, [None, "medium"], rules)
            while not (state := table.state(0))["finished"]:
                if state["turn"] == 0:
                    table.move(0, table.get("/hint?level=easy", 0).json()["move"])
            for path in (
                f"/t/{table.code}",
                f"/t/{table.code}/rules",
                "/history",
                "/games/bid/static/table.js",
            ):
                assert http.get(path).status_code == 200
    odds = [
        *command,
        "odds",
        "-o",
        "target=1000",
        "--scores",
        "0",
        "0",
        "--json",
        "--data",
        tmp_path / "data",
    ]
    assert b'"win": 0.' in subprocess.check_output(odds, cwd=tmp_path, env=variables)
    assert set(installed.rglob("*")) == before


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel(wheel, tmp_path):
    environment = tmp_path / "environment"
    venv.create(environment)
    python = environment / SCRIPTS / "python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--quiet",
        "--no-deps",
        "--no-compile",
        wheel,
    )
    # The libraries are borrowed. Their folder's own .pth files, which lead to the checkout, are not read.
    (next(environment.glob("**/site-packages")) / "borrowed.pth").write_text(
        "\n".join(site.getsitepackages())
    )
    assert_playable(environment, tmp_path)


@pytest.mark.timeout(1_800)
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_whole_install(wheel, tmp_path, source, python):
    environment = tmp_path / "environment"
    run(python, "-m", "venv", environment)
    package = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(environment / SCRIPTS / "python", "-m", "pip", "install", "--quiet", *CONSTRAINTS, package)
    assert_playable(environment, tmp_path)
