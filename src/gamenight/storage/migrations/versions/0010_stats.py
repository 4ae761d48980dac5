"""What a score sheet counts for each seat is called its stats."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute("ALTER TABLE placings RENAME COLUMN feats TO stats")
    op.execute(
        "UPDATE results SET sheet = "
        "json_set(json_remove(sheet, '$.feats'), '$.stats', json(json_extract(sheet, '$.feats'))) "
        "WHERE json_extract(sheet, '$.feats') IS NOT NULL"
    )
