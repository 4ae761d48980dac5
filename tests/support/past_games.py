"""Past games for tests."""

import html
import json
import re
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from gamenight.coach.mistakes import save_mistakes
from gamenight.engine.bots import LEVELS
from gamenight.history.history import history_in
from gamenight.history.results import Placing, Result, save_result
from gamenight.people.people import listed_people, people_in

CASES = Path(__file__).parent.parent / "cases"
HEADINGS = "date,game,player,score\n"


def result(scores, day=0, game="farkle", stats=None, **details):
    """`scores` is by name, or by names joined with & for partners."""
    placings = tuple(
        Placing(name, side, score, score == max(scores.values()), name == "Robo", (stats or {}).get(name, {}))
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
    found = people_in(database).find(name)
    return found and found.id


def listed(database):
    with database.reading() as connection:
        return list(listed_people(connection).values())


def stored(database):
    return history_in(database).find()


def finished_record(game):
    cases = map(json.loads, (CASES / f"{game}.jsonl").read_text(encoding="utf-8").splitlines())
    return next(case["record"] for case in cases if case["expect"].get("finished"))


def words(response):
    """What a page says."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def upload(client, content, kind="csv", **fields):
    data = content.encode() if isinstance(content, str) else content
    return client.post(f"/history/import/{kind}", files={"file": ("past", data)}, data=fields)


def store_reviewed(database, mistakes, game="farkle", first_day=0, name="Ann"):
    """An online game against a bot on each day, with this many mistakes in 50 decisions."""
    keys = []
    for day, made in enumerate(mistakes, first_day):
        played = result({name: 9, "Robo": day % 3 * 6}, day, game, code=f"{game}{name}{day}")
        seats = tuple(replace(one, against=LEVELS[day // 3 % 3]) for one in played.placings)
        with database.writing() as connection:
            keys.append(save_result(connection, replace(played, source="online", placings=seats)))
            save_mistakes(connection, keys[-1], {0: (50, made)})
    return keys
