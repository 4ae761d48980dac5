"""A result has a note, and says whether its lowest score is the best."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("results", sa.Column("lowest_wins", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("results", sa.Column("note", sa.String, nullable=False, server_default=""))
