"""Every database that a release has written must open, whole, and play on."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from fastapi.testclient import TestClient

from gamenight.games import GAMES
from gamenight.store.database import FILE_NAME, Database, version_of
from gamenight.web.app import create_app
from gamenight.web.common.site import Site
from tests.support.api_clients import bearer
from tests.support.serving import services_in

RELEASED = sorted(Path(__file__).with_name("released").glob("*.sqlite3"))


def test_todays_schema_has_a_database_here(database):
    assert version_of(database.file) in [file.stem for file in RELEASED], (
        "Run python -m tests.store.make_released"
    )


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_a_released_database_opens_whole_and_plays_on(file, tmp_path):
    expected = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(file, tmp_path / FILE_NAME)
    with TestClient(create_app(services_in(Database(tmp_path), Random(0)), Site())) as client:
        assert len(client.get("/history/export.csv").text.splitlines()) - 1 == expected["result_rows"]
        assert all("Ours" in client.get(f"/play/{game}").text for game in GAMES)
        moved = 0
        for table in expected["tables"]:
            path, headers = f"/api/tables/{table['code']}", bearer(table["token"])
            state = client.get(path, headers=headers).json()
            assert (
                state.items() >= table["facts"].items() and (state["view"] or {}).get("hand") == table["hand"]
            )
            if state["status"] == "finished":
                assert (
                    f"{max(state['scores']):,}".replace("-", "−")
                    in client.get(f"/history/table/{table['code']}").text
                )
            elif state.get("turn") == 0:
                move = client.get(f"{path}/hint?level=easy", headers=headers).json()["move"]
                moved += client.post(
                    f"{path}/moves", json={"number": state["number"], "move": move}, headers=headers
                ).is_success
        assert moved == len(GAMES)
