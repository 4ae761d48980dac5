"""Adds a database in today's schema to tests/storage/released. Never replace one that is there.

python -m tests.storage.make_released
"""

import json
import tempfile
from pathlib import Path
from random import Random

from gamenight.coach.mistakes import next_review_due, save_mistakes
from gamenight.storage.backups import back_up
from gamenight.storage.database import Database, version_of
from tests.support.api_clients import SHORT, ApiTable, Pad, bearer
from tests.support.browser.playing import save_rules
from tests.support.rule_pages import OpenForm
from tests.support.serving import client_of, services_in

RELEASED = Path(__file__).with_name("released")
ROUNDS = {
    "farkle": {"0": {"seat": 0, "points": 1_500}, "1": {"seat": 1, "points": 600}},
    "bid": {"0.0": {"bid": 1}, "0.1": {"bid": 0}, "0.tricks": {"taken": [1, 1]}}
    | {"1.1": {"bid": 1}, "1.0": {"bid": 1}, "1.tricks": {"taken": [0, 1]}},
    "hand-and-foot": {"0.0": {"clean_books": 1, "melded": 140}, "0.1": {"red_threes": 1, "left": {"20": 2}}},
}


def fill(client, database):
    """Games of every kind. Returns a token, or None, for each table's code."""
    tokens = {}
    for game, rules in SHORT.items():
        save_rules(database, game, rules)
        for seats, spec, moves in (([None, None], rules, 100_000), ([None, "easy", None, "medium"], None, 9)):
            table = ApiTable(client, game, seats, spec)
            table.play(moves)
            tokens[table.code] = table.tokens[0]
        table.wait_for_person()
        table.undo(0)
        if table.update()["proposals"]:
            table.answer(2)
        table.wait_for_person()
        for entries in (list(ROUNDS[game].items()), list(ROUNDS[game].items())[:1]):
            pad = Pad(client, game, **rules)
            for slot, value in entries:
                assert pad.write(slot, value).is_success
            tokens[pad.code] = None
        lobby = client.post(
            f"/play/{game}",
            data={
                "name": "Zoë 🎲",
                "rules": "1" if game == "farkle" else "standard" if game == "bid" else "house",
            },
            headers=bearer("zoe"),
        )
        tokens[lobby.url.path.rsplit("/", 1)[1]] = "zoe"
    OpenForm(client, "/book/cover").send(family="The Zoës", introduction="Dear all,\nhello.")
    OpenForm(client, "/rules/bid/note?heading=full.deal").send(text="Cut twice 🎲")
    OpenForm(client, "/rules/bid/readings", "ties").send()
    ApiTable(client, "farkle", [None, "easy", "medium"], SHORT["farkle"]).play()
    with database.writing() as connection:
        save_mistakes(connection, next_review_due(connection).result, {0: (6, 2)})
    pad.post("aside", aside=True)
    abandoned = ApiTable(client, "farkle", [None, "easy"], {"preset": "standard"})
    abandoned.act(0, "abandon")
    return tokens | {abandoned.code: None}


def main():
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder))
        file = RELEASED / f"{version_of(database.file)}.sqlite3"
        assert not file.exists(), f"{file} is there already."
        with client_of(services_in(database, Random(8))) as client:
            tables = []
            for code, token in fill(client, database).items():
                state = client.get(f"/api/tables/{code}", headers=bearer(token)).json()
                facts = {
                    name: state[name]
                    for name in ("game", "kind", "status", "number", "players", "scores", "winners")
                }
                tables.append(
                    {"code": code, "token": token, "hand": (state["view"] or {}).get("hand"), "facts": facts}
                )
            results = client.get("/history/export.csv").text
        back_up(database.folder, file)
    expected = {"tables": tables, "result_rows": len(results.splitlines()) - 1}
    file.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
