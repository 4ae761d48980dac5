"""An id for each person in seats and events, merges that only point, and no stored caches."""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from gamenight.engine.names import spelling_of

revision = "0009"
down_revision = "0008"


def _sql(statement: str, *parameters: object) -> Any:
    return op.get_bind().exec_driver_sql(statement, parameters)


def _owner(name: str) -> int | None:
    owner: int | None = _sql("SELECT person FROM spellings WHERE spelling = ?", spelling_of(name)).scalar()
    return owner


def _give_name(person: int, name: str) -> None:
    _sql("INSERT INTO spellings (spelling, person, name) VALUES (?, ?, ?)", spelling_of(name), person, name)


def _person_called(name: str) -> int:
    if (person := _owner(name)) is None:
        person = _sql("INSERT INTO people (name) VALUES (?)", name).lastrowid
        _give_name(person, name)
    return person


def _write_out_spellings() -> None:
    """The first release kept only the folded form."""
    names = _sql("SELECT person, name FROM placings UNION ALL SELECT id, name FROM people")
    written = {(person, spelling_of(name)): name for person, name in names}
    for spelling, person in _sql("SELECT spelling, person FROM spellings WHERE name = ''").all():
        name = written.get((person, spelling), spelling.title())
        _sql("UPDATE spellings SET name = ? WHERE spelling = ?", name, spelling)


def _name_removed_people() -> None:
    """They had no spelling, and their deleted games were due to whoever had their name."""
    for person, name in _sql(
        "SELECT id, name FROM people WHERE id NOT IN (SELECT person FROM spellings)"
    ).all():
        _sql("UPDATE people SET removed = 1 WHERE id = ?", person)
        if owner := _owner(name):
            _sql("UPDATE placings SET person = ? WHERE person = ?", owner, person)
        else:
            _give_name(person, name)


def _unpack_merges(kept: int) -> None:
    """Whoever was merged into this person gets their own row, names and seats back, and a pointer."""
    for gone, name, known_as, seats in _sql(
        "SELECT gone, gone_name, spellings, seats FROM merges WHERE kept = ?", kept
    ).all():
        _sql("INSERT INTO people (id, name, merged_into) VALUES (?, ?, ?)", gone, name, kept)
        for spelling in json.loads(known_as):
            _sql("UPDATE spellings SET person = ? WHERE person = ? AND spelling = ?", gone, kept, spelling)
        for (written,) in _sql("SELECT DISTINCT name FROM placings WHERE person = ?", kept).all():
            if _owner(written) == gone:
                _sql("UPDATE placings SET person = ? WHERE person = ? AND name = ?", gone, kept, written)
        move = "UPDATE placings SET person = ? WHERE person = ? AND result = ? AND seat = ?"
        for result, seat in json.loads(seats):
            _sql(move, gone, kept, result, seat)
        _unpack_merges(gone)


def _identify_seats(code: str, setup: dict[str, Any]) -> None:
    # A finished game knows who played it, even if a name has since passed to someone else.
    played = "SELECT name, person FROM placings JOIN results ON id = result WHERE code = ?"
    known = dict(_sql(played, code).all())
    for seat in setup["seats"]:
        if seat.get("name") and (seat.get("key") or not seat.get("bot")):
            seat["person"] = known.get(seat["name"]) or _person_called(seat["name"])
        seat["saved_for"] = _person_called(seat["saved_for"]) if seat.get("saved_for") else None
    later: dict[str, int] = {}
    fixed: dict[str, str] = {}
    naming = "SELECT body FROM entries WHERE code = ? AND (body LIKE '%\"name.%' OR body LIKE '%\"join\"%')"
    for entry in map(json.loads, _sql(f"{naming} ORDER BY number", code).scalars().all()):
        for slot, value in ({entry["slot"]: entry["value"]} | entry.get("others", {})).items():
            if name := (value or {}).get("name") or (value or {}).get("join"):
                later[name] = known.get(name) or _person_called(name)
            seat = slot.removeprefix("name.")
            if seat != slot and value is None:
                fixed.pop(seat, None)
            elif seat != slot and not value.get("replaces") and int(seat) < len(setup["seats"]):
                fixed[seat] = value["name"]
    setup["later_names"] = [{"name": name, "person": person} for name, person in later.items()]
    setup["fixed_names"] = fixed


def _migrate_tables() -> None:
    for code, text in _sql("SELECT code, setup FROM tables").all():
        # A table that cannot be read is left as it is, and is set aside when it is opened.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            setup = json.loads(text)
            _identify_seats(code, setup)
            setup["lots"] = setup.pop("roll_off", [])
            setup.pop("learning", None)
            _sql("UPDATE tables SET setup = ? WHERE code = ?", json.dumps(setup), code)


def _migrate_events() -> None:
    for key, text in _sql("SELECT id, plan FROM family_events").all():
        plan, guests = json.loads(text), dict[int, bool]()
        for name, is_here in plan["guests"].items():
            person = _person_called(name)
            guests[person] = guests.get(person, False) or is_here
        for one in plan["rounds"]:
            one["sitting_out"] = [_person_called(name) for name in one["sitting_out"]]
            for table in one["tables"]:
                table["people"] = [_person_called(name) for name in table.pop("names")]
        _sql("UPDATE family_events SET plan = ? WHERE id = ?", json.dumps(plan | {"guests": guests}), key)


def _give_badges() -> None:
    badges = json.loads(_sql("SELECT value FROM settings WHERE name = 'badges'").scalar() or "{}")
    highest = max(badges.values(), default=-1)
    for person, name in _sql("SELECT id, name FROM people ORDER BY id").all():
        if (badge := badges.get(spelling_of(name))) is None:
            badge = highest = highest + 1
        _sql("UPDATE people SET badge = ? WHERE id = ?", badge, person)
    _sql("DELETE FROM settings WHERE name IN ('badges', 'results_revision')")


def upgrade() -> None:
    op.add_column("people", sa.Column("badge", sa.Integer, nullable=False, server_default="0"))
    op.add_column("people", sa.Column("merged_into", sa.Integer))
    op.add_column("people", sa.Column("removed", sa.Boolean, nullable=False, server_default="0"))
    _write_out_spellings()
    _name_removed_people()
    for person in _sql("SELECT id FROM people").scalars().all():
        _unpack_merges(person)
    _migrate_tables()
    _migrate_events()
    _give_badges()
    for old, new in (("fourColours", "four_colors"), ("oneTap", "one_tap")):
        _sql(
            "UPDATE settings SET value = replace(value, ?, ?) WHERE name LIKE 'device %'",
            f'"{old}":',
            f'"{new}":',
        )
    op.drop_index("placings_with_bots")
    for table in ("merges", "checkpoints", "tallies", "glances"):
        op.drop_table(table)
