"""Waits in the place of deletions that were put off, and one message for each event."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _waits()
    _finish_deletions()
    _one_message()
    _renew_progress()
    op.add_column("events", sa.Column("number", sa.Integer()))
    op.execute("UPDATE events SET number = nth WHERE kind = 'round'")
    op.execute("UPDATE events SET nth = NULL WHERE kind <> 'race'")
    op.alter_column("events", "held", new_column_name="restored")
    op.drop_column("games", "salt")


def _finish_deletions() -> None:
    impose = "INSERT INTO waits (player_id, what, ends_at) SELECT"
    op.execute(f"{impose} player_id, 'puzzle ' || day, erase_at FROM games WHERE erase_at > 0")
    op.execute(
        f"{impose} player_id, 'event ' || id,"
        " CASE kind WHEN 'race' THEN guessed_at + cooldown ELSE deadline END"
        " FROM entrants JOIN events ON id = event_id WHERE erase_at_end AND ended_at IS NULL"
    )
    op.execute(
        f"{impose} starter_id, 'challenge ' || opponent_id, max(ended_at) + 86400 FROM events"
        " WHERE ending = 'stopped' AND starter_id > 0 AND opponent_id > 0"
        " GROUP BY starter_id, opponent_id"
    )
    deleted = "IN (SELECT event_id, player_id FROM entrants WHERE erase_at_end)"
    op.execute(f"UPDATE contest_guesses SET player_id = NULL WHERE (event_id, player_id) {deleted}")
    op.execute(
        f"UPDATE events SET winner_id = NULL, winner_name = NULL WHERE (id, winner_id) {deleted}"
    )
    for table in ("games", "programs", "extensions", "hands", "entrants"):
        op.execute(f"DELETE FROM {table} WHERE (event_id, player_id) {deleted}")
    op.execute("DELETE FROM games WHERE erase_at > 0")
    op.execute("UPDATE events SET starter_id = NULL WHERE erase_starter")
    op.drop_index("entrants_to_erase", "entrants")
    op.drop_index("games_to_erase", "games")
    op.drop_column("entrants", "erase_at_end")
    op.drop_column("games", "erase_at")
    for column in ("erase_starter", "erased", "first_player_hash"):
        op.drop_column("events", column)


def _one_message() -> None:
    """The result is the current message if there is one. The others are closed at the next edit."""
    op.drop_index("events_to_draw", "events")
    op.drop_index("events_to_announce", "events")
    for old, new in (
        ("draw_at", "edit_at"),
        ("announce_at", "post_at"),
        ("board_id", "message_id"),
    ):
        op.alter_column("events", old, new_column_name=new)
    op.add_column("events", sa.Column("stale_ids", sa.Text()))
    ids = " || ".join(
        f"coalesce(',' || {column}, '')"
        for column in (
            "old_board_id",
            "old_result_id",
            "message_id",
            "nullif(result_id, message_id)",
        )
    )
    op.execute(
        f"UPDATE events SET stale_ids = '[' || substr({ids}, 2) || ']'"
        " WHERE edit_at IS NOT NULL OR (kind = 'giveaway' AND result_id <> message_id)"
    )
    op.execute("UPDATE events SET message_id = result_id WHERE result_id IS NOT NULL")
    op.execute(
        "UPDATE events SET post_at = edit_at WHERE message_id IS NULL AND post_at IS NULL"
        " AND (ended_at IS NULL OR deadline > 1e18)"
    )
    for column in ("old_board_id", "result_id", "old_result_id"):
        op.drop_column("events", column)
    for job in ("post", "edit"):
        only = sa.text(f"{job}_at IS NOT NULL")
        op.create_index(
            f"events_to_{job}", "events", [f"{job}_at"], sqlite_where=only, postgresql_where=only
        )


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
