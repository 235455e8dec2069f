"""Twists, levels and the daily puzzle."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for column in (
        sa.Column("twist", sa.Text(), nullable=False, server_default="plain"),
        sa.Column("strength", sa.Integer(), nullable=False, server_default="1"),
        sa.Column("try_limit", sa.Integer(), nullable=False, server_default="200"),
        sa.Column("day", sa.Integer()),
        sa.Column("streak", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("opened_at", sa.Double(), nullable=False, server_default="0"),
        sa.Column("erase_at", sa.Double()),
    ):
        op.add_column("games", column)
    op.drop_index("one_current_game", "games")
    where = "current_in IS NOT NULL"
    _index("current_games", ["current_in", "player_id"], where, unique=False)
    _index(
        "one_ordinary_game", ["current_in", "player_id"], f"{where} AND mode IN ('solo', 'level')"
    )
    _index("one_puzzle_a_day", ["player_id", "day"], "day IS NOT NULL")
    _index("puzzles_in_play", ["day"], "day IS NOT NULL AND ended_at IS NULL", unique=False)
    _index("games_to_erase", ["erase_at"], "erase_at IS NOT NULL", unique=False)

    op.create_table(
        "levels",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("stars", sa.Integer(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "level", name="pk_levels"),
    )
    op.create_index("levels_by_age", "levels", ["touched_at"])
    op.create_table(
        "daily_entries",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("stars", sa.Integer(), nullable=False),
        sa.Column("entered_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "day", "player_id", name="pk_daily_entries"),
    )
    op.create_index("daily_entries_by_player", "daily_entries", ["player_id", "day"])
    op.create_index("daily_entries_by_age", "daily_entries", ["entered_at"])

    op.add_column("totals", sa.Column("stars", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("totals", sa.Column("username", sa.Text()))
    op.add_column(
        "entrants", sa.Column("told_over", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("servers", sa.Column("daily_channel_id", sa.BigInteger()))
    op.add_column("servers", sa.Column("daily_language", sa.Text()))
    op.add_column("servers", sa.Column("daily_since", sa.Integer()))
    op.add_column("servers", sa.Column("daily_posted", sa.Integer()))


def _index(name: str, columns: list[str], where: str, unique: bool = True) -> None:
    only = sa.text(where)
    op.create_index(name, "games", columns, unique=unique, sqlite_where=only, postgresql_where=only)
