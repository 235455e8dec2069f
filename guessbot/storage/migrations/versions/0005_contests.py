"""Endless races, giveaways and duels."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for column in (
        sa.Column("erase_starter", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("allowance", sa.Integer()),
        sa.Column("winning_guess", sa.BigInteger()),
        sa.Column("opponent_id", sa.BigInteger()),
        sa.Column("accepted", sa.Boolean()),
    ):
        op.add_column("events", column)
    op.add_column("race_guesses", sa.Column("nth", sa.Integer()))
    _index("events_by_opponent", "events", "opponent_id", "opponent_id IS NOT NULL")
    _index("entrants_to_erase", "entrants", "event_id", "erase_at_end")


def _index(name: str, table: str, column: str, where: str) -> None:
    only = sa.text(where)
    op.create_index(name, table, [column], sqlite_where=only, postgresql_where=only)
