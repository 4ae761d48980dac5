"""Each rule set's notes and agreed readings, and the family's usual rule set for each game."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# Until now the newest saved set was the default, so it stays the default.
_KEEP_DEFAULTS = """
INSERT INTO settings (name, value)
SELECT 'usual rules for ' || game, json_object('key', CAST(max(id) AS TEXT)) FROM rule_sets GROUP BY game
"""


def upgrade() -> None:
    op.add_column("rule_sets", sa.Column("notes", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("rule_sets", sa.Column("agreed", sa.JSON, nullable=False, server_default="[]"))
    op.execute(_KEEP_DEFAULTS)
