"""An import keeps its answers and the games that its file held, so that a corrected file is known again."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("imports", sa.Column("details", sa.JSON, nullable=False, server_default="{}"))
    op.execute(
        "UPDATE imports SET details = json_object('games', "
        "json((SELECT json_group_array(result) FROM imported_results WHERE import_id = imports.id)))"
    )
