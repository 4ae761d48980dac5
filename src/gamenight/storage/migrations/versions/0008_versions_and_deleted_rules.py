"""Earlier versions of fixed results, deleted rule sets, and no secret in the database."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("results", sa.Column("version_of", sa.Integer))
    op.create_index("results_by_version_of", "results", ["version_of"])
    op.add_column("rule_sets", sa.Column("deleted", sa.Boolean, nullable=False, server_default="0"))
    op.execute("DELETE FROM settings WHERE name = 'gate_secret'")
