"""Giveaways that are drawn among members, ordinary members' races, and posted results."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    columns: list[sa.Column[Any]] = [
        sa.Column("result_id", sa.BigInteger()),
        sa.Column("old_result_id", sa.BigInteger()),
        sa.Column("tried_at", sa.Double()),
        sa.Column("by_member", sa.Boolean()),
        sa.Column("first_player_hash", sa.Integer()),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("held", sa.Boolean()),
    ]
    for column in columns:
        op.add_column("events", column)
    op.drop_column("events", "winning_guess")  # It is among the guesses.
    op.add_column("entrants", sa.Column("passed_over", sa.Text()))
    op.execute("UPDATE events SET nth = 1 WHERE kind = 'giveaway'")
    only = sa.text("allowance IS NOT NULL AND ending IS NULL")
    op.create_index(
        "giveaways_to_draw", "events", ["channel_id"], sqlite_where=only, postgresql_where=only
    )
