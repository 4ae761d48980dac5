"""A UTC time for each table, and a real status for those that were stored as damaged."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# "damaged" overwrote the status, so it is worked out from what else was stored. Abandoning an online game
# left no trace unless a rematch followed, so such a game comes back in play.
_RECOVER_STATUS = """
UPDATE tables SET status = CASE
    WHEN EXISTS (SELECT 1 FROM results WHERE code = tables.code AND NOT withdrawn) THEN 'finished'
    WHEN kind = 'pad' THEN CASE
        WHEN (SELECT body FROM entries WHERE code = tables.code ORDER BY number DESC LIMIT 1)
            LIKE '%"slot":"end","value":{}%' THEN 'abandoned'
        ELSE 'playing'
    END
    WHEN setup LIKE '%"rematch":"%' THEN 'abandoned'
    WHEN setup LIKE '%"roll_off":[{%' THEN 'playing'
    WHEN EXISTS (SELECT 1 FROM entries WHERE code = tables.code) THEN 'playing'
    ELSE 'lobby'
END
WHERE status = 'damaged'
"""


def upgrade() -> None:
    op.add_column("tables", sa.Column("updated_utc", sa.Float, nullable=False, server_default="0"))
    op.execute("UPDATE tables SET updated_utc = coalesce(strftime('%s', updated, 'utc'), 0)")
    op.drop_index("tables_by_status")
    op.drop_index("tables_by_kind")
    op.create_index("tables_by_status", "tables", ["status", "kind", "updated_utc"])
    op.create_index("tables_by_kind", "tables", ["kind", "game", "updated_utc"])
    # They are only a cache, and could take hundreds of megabytes.
    op.execute("DELETE FROM checkpoints")
    op.get_bind().exec_driver_sql(_RECOVER_STATUS)
