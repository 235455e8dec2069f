"""A game's mode, whether an event holds its channel, and a result's own due time."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_index("one_game_per_seat", "games")
    op.add_column("games", sa.Column("mode", sa.Text()))
    op.execute("UPDATE games SET mode = CASE WHEN event_id IS NULL THEN 'solo' ELSE 'class' END")
    with op.batch_alter_table("games") as games:
        games.alter_column("mode", nullable=False)
        games.alter_column("seat", new_column_name="current_in")
    _index("one_current_game", "games", ["current_in", "player_id"], "current_in IS NOT NULL")

    op.drop_index("one_open_event_per_channel", "events")
    op.add_column("events", sa.Column("holds_channel", sa.Boolean()))
    op.add_column("events", sa.Column("announce_at", sa.Double()))
    op.add_column("events", sa.Column("old_board_id", sa.BigInteger()))
    op.add_column("events", sa.Column("opened_at", sa.Double()))
    op.execute("UPDATE events SET holds_channel = true, opened_at = starts_at")
    op.execute("UPDATE events SET announce_at = draw_at WHERE ended_at > 0 AND NOT announced")
    with op.batch_alter_table("events") as events:
        events.alter_column("holds_channel", nullable=False)
        events.alter_column("opened_at", nullable=False)
    _index("one_holder_per_channel", "events", ["channel_id"], "ended_at IS NULL AND holds_channel")
    _index("events_to_announce", "events", ["announce_at"], "announce_at IS NOT NULL", unique=False)

    op.add_column("servers", sa.Column("left_at", sa.Double()))
    op.rename_table("notes", "shared_state")


def _index(name: str, table: str, columns: list[str], where: str, unique: bool = True) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=only, postgresql_where=only)
