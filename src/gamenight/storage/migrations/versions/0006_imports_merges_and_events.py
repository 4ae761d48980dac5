"""Imports and merges that can be undone, the family's events, and tallies by month and year."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

# A stored sheet says which turns were farkles, though not whether stakes were lost with them.
_COUNT_FARKLES = """
UPDATE placings SET feats = (
    SELECT json_set(
        placings.feats, '$.turns', count(note), '$.farkles', count(nullif(note LIKE '%farkle', 0))
    )
    FROM (
        SELECT json_extract(line.value, '$.cells[' || placings.seat || '].note') AS note
        FROM results, json_each(results.sheet, '$.rows') AS line WHERE results.id = placings.result
    )
)
WHERE result IN (SELECT id FROM results WHERE game = 'farkle' AND json_type(sheet) = 'object')
"""


def _required(kind: type[sa.types.TypeEngine[Any]], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("spellings", sa.Column("name", sa.String, nullable=False, server_default=""))
    op.create_table(
        "merges",
        sa.Column("gone", sa.Integer, primary_key=True),
        *_required(sa.Integer, "kept"),
        *_required(sa.String, "gone_name", "kept_name"),
        *_required(sa.JSON, "spellings", "seats"),
    )
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("form", sa.String, unique=True),
        *_required(sa.String, "file_name"),
        *_required(sa.DateTime, "made"),
        *_required(sa.Boolean, "undone"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "imported_results",
        sa.Column("result", sa.Integer, sa.ForeignKey("results.id"), primary_key=True),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id"), nullable=False),
        sa.Column("replaced", sa.Integer, sa.ForeignKey("results.id")),
    )
    op.create_index("imported_results_by_import", "imported_results", ["import_id"])
    op.create_table(
        "family_events",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("form", sa.String, unique=True),
        *_required(sa.String, "name", "plan"),
        *_required(sa.DateTime, "began"),
        sa.Column("ended", sa.DateTime),
        *_required(sa.Boolean, "deleted"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tallies",
        sa.Column("game", sa.String, primary_key=True),
        *(sa.Column(name, sa.Date, primary_key=True) for name in ("first", "last")),
        *_required(sa.Integer, "method"),
        *_required(sa.String, "body"),
    )
    op.execute(_COUNT_FARKLES)
    # They hold ratings by the earlier model.
    op.execute("DELETE FROM checkpoints")
