"""gamenight works on the oldest libraries that pyproject.toml allows. This asks the package index."""

import os
import subprocess
import sys

import httpx
import pytest

from tests.support.api_clients import SHORT, ApiTable, Pad
from tests.support.past_games import upload
from tests.support.score_files import case, submit
from tests.support.server_process import ServerProcess
from tests.test_installing import ROOT, SCRIPTS, run

pytestmark = [pytest.mark.full, pytest.mark.timeout(1_800)]

PAGES = ["/", "/qr.svg", "/history", "/history/export.csv", "/rules", "/book", "/events/new", "/display"]
GAME_PAGES = ["/play/{}", "/score/{}", "/score/{}/result", "/rules/{}", "/rules/{}/edit"]


@pytest.fixture(scope="module")
def gamenight(tmp_path_factory):
    environment = tmp_path_factory.mktemp("lowest")
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "venv", "--python", sys.executable, environment)
    lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:", "-r", ROOT / "pyproject.toml")
    run(*uv, "pip", "install", "--python", environment, *lowest)
    return (str(environment / SCRIPTS / "python"), "-m", "gamenight")


@pytest.fixture
def variables(tmp_path):
    return os.environ | {"PYTHONPATH": str(ROOT / "src"), "NUMBA_CACHE_DIR": str(tmp_path / "compiled")}


def test_the_commands(gamenight, variables, tmp_path):
    def output(*words):
        return subprocess.check_output([*gamenight, *words], env=variables, encoding="utf-8")

    data = ("--data", tmp_path / "data")
    assert "backup" in output("--help") and "--port" in output("serve", "--help")
    assert "trump" in output("rules", "bid", *data)
    assert '"win": 0.' in output("odds", "-o", "target=1000", "--scores", "0", "0", "--json", *data)
    arena = ("arena", "bid", "expert", "medium", "--games=2", "--option=max_cards=2", "--json")
    assert '"abandoned": 0' in output(*arena, *data)


def test_the_server(gamenight, variables, tmp_path):
    with (
        ServerProcess(tmp_path / "data", command=gamenight, env=variables) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http,
    ):
        paths = list(PAGES)
        for game, rules in SHORT.items():
            table = ApiTable(http, game, [None, "medium"], rules)
            while not (state := table.state(0))["finished"]:
                if state["turn"] == 0:
                    assert table.move(0, table.get("/hint?level=easy", 0).json()["move"]).is_success
            paths += [f"/t/{table.code}", f"/t/{table.code}/replay", f"/t/{Pad(http, game).code}"]
            paths += [path.format(game) for path in GAME_PAGES]
        # This file's form leaves a choice empty, which some versions of FastAPI refuse.
        submit(http, upload(http, case("column-per-player.csv")), confirm=True)
        assert "Added 3 games" in http.get("/history/import").text
        answers = {path: http.get(path).status_code for path in paths}
        assert answers == dict.fromkeys(paths, 200)
    assert "Traceback" not in server.log.read_text(encoding="utf-8")
