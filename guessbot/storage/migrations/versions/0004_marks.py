"""Marks, quizzes, extensions and removals."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for column in (
        sa.Column("erased", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("twist", sa.Text()),
        sa.Column("parent_id", sa.BigInteger()),
        sa.Column("by_mark", sa.Boolean()),
        sa.Column("placed", sa.Integer()),
    ):
        op.add_column("events", column)
    where = sa.text("parent_id IS NOT NULL")
    op.create_index(
        "events_by_parent", "events", ["parent_id"], sqlite_where=where, postgresql_where=where
    )
    op.execute("UPDATE events SET twist = 'plain', by_mark = false WHERE kind = 'round'")
    op.execute(
        "UPDATE events SET placed = ("
        " SELECT CASE WHEN max(place) > count(*) THEN max(place) ELSE count(*) END"
        " FROM entrants WHERE event_id = events.id"
        ") WHERE kind = 'round' AND announced"
    )
    op.add_column(
        "entrants", sa.Column("late", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("questions", sa.Text()))
    _about_a_student("extensions", sa.Column("ends_at", sa.Double(), nullable=False))
    _about_a_student("removals")


def _about_a_student(table: str, *columns: sa.Column[float]) -> None:
    op.create_table(
        table,
        sa.Column("event_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("event_id", "player_id", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name=f"fk_{table}_event_id"),
    )
    op.create_index(f"{table}_by_player", table, ["player_id"])
