"""Past games for tests."""

import html
import json
import re
from datetime import datetime, timedelta
from pathlib import Path

from gamenight.store.history import every_game
from gamenight.store.people import find_person
from gamenight.store.results import Placing, Result, save_result

CASES = Path(__file__).parent.parent / "cases"
HEADINGS = "date,game,player,score\n"


def result(scores, day=0, game="farkle", feats=None, **details):
    """`scores` is by name, or by names joined with & for partners."""
    placings = tuple(
        Placing(name, side, score, score == max(scores.values()), name == "Robo", (feats or {}).get(name, {}))
        for side, (names, score) in enumerate(scores.items())
        for name in names.split("&")
    )
    played = datetime(2024, 1, 1, 12) + timedelta(days=day)
    details.setdefault("with_bots", "Robo" in scores)
    return Result(game, "House rules", played, "csv", placings, **details)


def store(database, *results):
    with database.writing() as connection:
        return [save_result(connection, one) for one in results]


def person(database, name):
    with database.reading() as connection:
        return find_person(connection, name)


def stored(database):
    with database.reading() as connection:
        return every_game(connection)


def finished_record(game):
    cases = map(json.loads, (CASES / f"{game}.jsonl").read_text(encoding="utf-8").splitlines())
    return next(case["record"] for case in cases if case["expect"].get("finished"))


def words(response):
    """What a page says."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def upload(client, content, kind="csv", **fields):
    data = content.encode() if isinstance(content, str) else content
    return client.post(f"/history/import/{kind}", files={"file": ("past", data)}, data=fields)
