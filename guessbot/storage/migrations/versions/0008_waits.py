"""Waits, and the time of each player's latest play."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _waits()
    _renew_progress()


def _waits() -> None:
    op.create_table(
        "waits",
        sa.Column("player_id", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("what", sa.Text(), nullable=False),
        sa.Column("ends_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "what", name="pk_waits"),
    )
    op.create_index("waits_by_end", "waits", ["ends_at"])


def _renew_progress() -> None:
    """The first upkeep would otherwise do this for every past player, with moves waiting."""
    op.execute(
        "CREATE TEMPORARY TABLE played AS SELECT player_id AS who, max(at) AS at FROM ("
        " SELECT player_id, touched_at AS at FROM games WHERE event_id IS NULL"
        " UNION ALL SELECT player_id, joined_at FROM entrants) AS plays GROUP BY player_id"
    )
    op.execute("CREATE INDEX played_by_player ON played (who)")
    for table in ("levels", "best_streaks", "strikes", "totals"):
        op.execute(
            f"UPDATE {table} SET touched_at = at FROM played WHERE who = player_id"
            " AND touched_at < at" + (" AND period = 'all'" if table == "totals" else "")
        )
    op.execute(
        "INSERT INTO shared_state (name, value) SELECT 'renewed', CAST(max(at) + 60 AS TEXT)"
        " FROM played WHERE true ON CONFLICT DO NOTHING"
    )
    op.execute("DROP TABLE played")
