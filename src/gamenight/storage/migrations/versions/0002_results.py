"""People and the results of their games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "spellings",
        sa.Column("spelling", sa.String, primary_key=True),
        sa.Column("person", sa.Integer, sa.ForeignKey("people.id"), nullable=False),
    )
    op.create_table(
        "results",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.String, unique=True) for name in ("code", "fingerprint")),
        *(sa.Column(name, sa.String, nullable=False) for name in ("game", "rules_name", "source")),
        sa.Column("played", sa.DateTime, nullable=False),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("with_bots", "ended_early", "deleted")),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
        sa.Column("sheet", sa.JSON),
    )
    op.create_index(
        "results_by_date", "results", ["withdrawn", "deleted", "played", "id", "game", "with_bots"]
    )
    op.create_table(
        "placings",
        sa.Column("result", sa.Integer, sa.ForeignKey("results.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("person", sa.Integer, sa.ForeignKey("people.id")),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("feats", sa.JSON, nullable=False),
    )
    op.create_index("placings_by_person", "placings", ["person", "result", "won", "name"])
    op.create_table(
        "checkpoints",
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("games", sa.Integer, primary_key=True),
        sa.Column("played", sa.DateTime, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("result", "method")),
        sa.Column("body", sa.String, nullable=False),
    )
