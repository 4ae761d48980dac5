"""Giving a new table an unused code."""

import json
import secrets
from itertools import count

from sqlalchemy import Connection

from gamenight.games.game import Rules
from gamenight.store import clock
from gamenight.store import tables as stored
from gamenight.store.rule_sets import key_to_follow
from gamenight.store.tables import Kind, Status, TableRow
from gamenight.tables.setup import Setup

# No vowels, so that a code spells nothing and no letter looks like a digit.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def add_table_row(
    connection: Connection, kind: Kind, status: Status, rules: Rules, rules_name: str, setup: Setup
) -> TableRow:
    """Store a table under a code that is not in use."""
    setup = setup.model_copy(update={"rule_set": key_to_follow(connection, rules, rules_name)})
    codes = ("".join(secrets.choice(CODE_LETTERS) for _ in range(4 + tries // 8)) for tries in count())
    row = TableRow(
        code=next(code for code in codes if not stored.read_table(connection, code)),
        kind=kind,
        game=rules.game.key,
        rules=json.dumps(rules.resolved()),
        rules_name=rules_name,
        rules_version=rules.game.rules_version,
        status=status,
        setup=setup.model_dump_json(),
        updated=clock.local_now(),
        updated_utc=clock.timestamp(),
    )
    stored.add_table(connection, row)
    return row
