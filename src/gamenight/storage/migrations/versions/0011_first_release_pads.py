"""Words for the first release's scorepad entries, and a result for any pad that it could not finish.

That release held a game up at a removed turn. Today's rules count the other turns, so it may be over.
"""

import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from alembic import op

from gamenight.engine.errors import Refused
from gamenight.engine.names import isolated
from gamenight.engine.pad import PadState
from gamenight.engine.registry import GAMES

revision = "0011"
down_revision = "0010"

_PADS_WITHOUT_WORDS = """
SELECT code, game, rules, setup, status FROM tables WHERE kind = 'pad' AND EXISTS (
    SELECT 1 FROM entries WHERE code = tables.code AND (body NOT LIKE '%"text":%' OR body LIKE '%"text":""%')
)
"""
_STORE_RESULT = """
INSERT INTO results
    (code, game, rules_name, played, source, with_bots, ended_early, deleted, withdrawn, sheet)
SELECT code, game, rules_name, updated, 'pad', 0, 0, 0, 0, ? FROM tables WHERE code = ?
ON CONFLICT (code) DO UPDATE SET withdrawn = 0, ended_early = 0, sheet = excluded.sheet
"""


def _sql(statement: str, *parameters: object) -> Any:
    return op.get_bind().exec_driver_sql(statement, parameters)


def _finish(code: str, state: PadState, names: list[str], people: dict[str, int]) -> None:
    _sql(_STORE_RESULT, json.dumps(asdict(state.sheet)), code)
    _sql("UPDATE tables SET status = 'finished' WHERE code = ?", code)
    result = _sql("SELECT id FROM results WHERE code = ?", code).scalar_one()
    _sql("DELETE FROM placings WHERE result = ?", result)
    for side, seats in enumerate(state.sheet.sides):
        for seat in seats:
            _sql(
                "INSERT INTO placings (result, seat, side, person, name, score, won, stats) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                *(result, seat, side, people[names[seat]], names[seat], state.scores[seat]),
                *(seat in state.leaders, json.dumps(state.sheet.stats[seat])),
            )


def _migrate_pad(code: str, game: str, rules: dict[str, Any], setup: dict[str, Any], status: str) -> None:
    rows = _sql("SELECT number, body FROM entries WHERE code = ? ORDER BY number", code)
    entries, slots = {number: json.loads(body) for number, body in rows}, dict[str, Any]()
    for entry in entries.values():
        slots |= {entry["slot"]: entry["value"]} | entry.get("others", {})
    slots = {slot: value for slot, value in slots.items() if value is not None}
    first = slots.get("first", {"seat": 0})["seat"]
    options = GAMES[game].rules(rules).with_teams(setup.get("teams")).options
    state = GAMES[game].score_pad(options, [seat["name"] for seat in setup["seats"]], first, slots)
    names = [slots.get(f"name.{seat}", {"name": name})["name"] for seat, name in enumerate(state.names)]
    texts = {line.slot: line.text for line in state.lines}
    texts |= {"first": f"{{{first}}} goes first", "end": "The game ends"}
    for number, entry in entries.items():
        if not entry.get("text"):
            text = texts[entry["slot"]] if entry["slot"] in slots.keys() & texts else "Removed: an entry"
            body = json.dumps(entry | {"text": text.format(*map(isolated, names))})
            _sql("UPDATE entries SET body = ? WHERE code = ? AND number = ?", body, code, number)
    if state.finished and status != "finished":
        _finish(
            code, state, names, {one["name"]: one["person"] for one in setup["seats"] + setup["later_names"]}
        )


def upgrade() -> None:
    for code, game, rules, setup, status in _sql(_PADS_WITHOUT_WORDS).all():
        # A pad that cannot be read is left as it is, and is set aside when it is opened.
        with suppress(Refused, ValueError, LookupError, TypeError):
            _migrate_pad(code, game, json.loads(rules), json.loads(setup), status)
