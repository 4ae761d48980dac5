"""The level of bot that each seat played against, its mistakes, and the games that wait for a review."""

import json
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_LEVELS = ("easy", "medium", "expert")
_LESSONS = (
    "SELECT code FROM tables WHERE CASE WHEN json_valid(setup) THEN json_extract(setup, '$.learning') END"
)
_NO_LESSON = f"(results.code IS NULL OR results.code NOT IN ({_LESSONS}))"
_SEATS_WITH_BOTS = f"""
SELECT result, seat, side, CASE WHEN json_valid(setup) THEN json_extract(setup, '$.seats[' || seat || ']') END
FROM results JOIN placings ON result = id LEFT JOIN tables ON tables.code = results.code
WHERE with_bots AND {_NO_LESSON} ORDER BY result
"""
# Each person's latest 30 games of each kind. Deleted ones are numbered apart, in case they are restored.
_QUEUE_LATEST_GAMES = f"""
INSERT INTO reviews_due (result, failures)
SELECT DISTINCT id, 0 FROM (
    SELECT id, dense_rank() OVER (PARTITION BY person, game, deleted ORDER BY played DESC, id DESC) AS place
    FROM results JOIN placings ON result = id
    WHERE source IN ('online', 'record') AND person IS NOT NULL AND {_NO_LESSON}
)
WHERE place <= 30
"""


def _against(own: dict[str, Any], opponents: list[dict[str, Any]]) -> str:
    if own.get("bot") or own.get("was_bot"):
        return "other"
    levels = {seat.get("bot") for seat in opponents if not seat.get("key")}
    return next((level for level in reversed(_LEVELS) if level in levels), "other")


def upgrade() -> None:
    op.add_column("placings", sa.Column("against", sa.String))
    op.create_table(
        "reviews_due",
        sa.Column("result", sa.Integer, sa.ForeignKey("results.id"), primary_key=True),
        sa.Column("failures", sa.Integer, nullable=False),
    )
    op.create_table(
        "mistakes",
        sa.Column("result", sa.Integer, sa.ForeignKey("results.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
    )
    connection, changes = op.get_bind(), []
    for result, rows in groupby(connection.exec_driver_sql(_SEATS_WITH_BOTS).all(), lambda row: row[0]):
        seats = [(seat, side, json.loads(setup or "{}")) for _, seat, side, setup in rows]
        for seat, side, own in seats:
            opponents = [other for _, other_side, other in seats if other_side != side]
            changes.append((_against(own, opponents), result, seat))
    if changes:
        connection.exec_driver_sql("UPDATE placings SET against = ? WHERE result = ? AND seat = ?", changes)
    op.create_index("placings_with_bots", "placings", ["person", "against", "result", "won"])
    op.execute(_QUEUE_LATEST_GAMES)
