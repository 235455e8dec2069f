"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("starter_id", sa.BigInteger(), nullable=True),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("low", sa.BigInteger(), nullable=False),
        sa.Column("high", sa.BigInteger(), nullable=False),
        sa.Column("starts_at", sa.Double(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("board_id", sa.BigInteger(), nullable=True),
        sa.Column("draw_at", sa.Double(), nullable=True),
        sa.Column("drawn_at", sa.Double(), nullable=True),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.Column("activity", sa.Text(), nullable=True),
        sa.Column("games", sa.Integer(), nullable=True),
        sa.Column("anonymous", sa.Boolean(), nullable=True),
        sa.Column("secret", sa.BigInteger(), nullable=True),
        sa.Column("salt", sa.Text(), nullable=True),
        sa.Column("left_low", sa.BigInteger(), nullable=True),
        sa.Column("left_high", sa.BigInteger(), nullable=True),
        sa.Column("hints", sa.Boolean(), nullable=True),
        sa.Column("cooldown", sa.Integer(), nullable=True),
        sa.Column("prize", sa.Text(), nullable=True),
        sa.Column("nth", sa.Integer(), nullable=True),
        sa.Column("repeat", sa.Integer(), nullable=True),
        sa.Column("guesses", sa.Integer(), nullable=True),
        sa.Column("winner_id", sa.BigInteger(), nullable=True),
        sa.Column("winner_name", sa.Text(), nullable=True),
        sa.Column("ending", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
        sqlite_autoincrement=True,
    )
    op.create_index("events_by_channel", "events", ["channel_id", "ended_at"], unique=False)
    op.create_index("events_by_end", "events", ["ended_at", "deadline"], unique=False)
    op.create_index("events_by_starter", "events", ["starter_id"], unique=False)
    op.create_index("events_by_winner", "events", ["winner_id"], unique=False)
    op.create_index(
        "events_to_draw",
        "events",
        ["draw_at"],
        unique=False,
        sqlite_where=sa.text("draw_at IS NOT NULL"),
        postgresql_where=sa.text("draw_at IS NOT NULL"),
    )
    op.create_index(
        "one_open_event_per_channel",
        "events",
        ["channel_id"],
        unique=True,
        sqlite_where=sa.text("ended_at IS NULL"),
        postgresql_where=sa.text("ended_at IS NULL"),
    )
    op.create_table(
        "languages",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_languages")),
    )
    op.create_index("languages_by_age", "languages", ["touched_at"], unique=False)
    op.create_table(
        "notes",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=True),
        sa.Column("held_until", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_notes")),
    )
    op.create_table(
        "receipts",
        sa.Column("sent_at", sa.Double(), nullable=False),
        sa.Column("request_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("sent_at", "request_id", name=op.f("pk_receipts")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("low", sa.BigInteger(), nullable=False),
        sa.Column("high", sa.BigInteger(), nullable=False),
        sa.Column("private_games", sa.Boolean(), nullable=False),
        sa.Column("moderated_races", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text(), nullable=True),
        sa.Column("verdicts", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_servers")),
    )
    op.create_table(
        "totals",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("finished", sa.Integer(), nullable=False),
        sa.Column("waste", sa.BigInteger(), nullable=False),
        sa.Column("race_wins", sa.Integer(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "period", "player_id", name=op.f("pk_totals")),
        sqlite_with_rowid=False,
    )
    op.create_index("totals_by_age", "totals", ["touched_at"], unique=False)
    op.create_index("totals_by_player", "totals", ["player_id"], unique=False)
    op.create_table(
        "entrants",
        sa.Column("event_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("joined_at", sa.Double(), nullable=False),
        sa.Column("guessed_at", sa.Double(), nullable=True),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("erase_at_end", sa.Boolean(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name=op.f("fk_entrants_event_id")),
        sa.PrimaryKeyConstraint("event_id", "player_id", name=op.f("pk_entrants")),
    )
    op.create_index("entrants_by_player", "entrants", ["player_id"], unique=False)
    op.create_table(
        "games",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("event_id", sa.BigInteger(), nullable=True),
        sa.Column("nth", sa.Integer(), nullable=True),
        sa.Column("low", sa.BigInteger(), nullable=False),
        sa.Column("high", sa.BigInteger(), nullable=False),
        sa.Column("secret", sa.BigInteger(), nullable=True),
        sa.Column("salt", sa.Text(), nullable=True),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("moves", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("seat", sa.BigInteger(), nullable=True),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=True),
        sa.Column("best_guesses", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name=op.f("fk_games_event_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
        sqlite_autoincrement=True,
    )
    op.create_index("games_by_player", "games", ["player_id", "guild_id"], unique=False)
    op.create_index(
        "one_attempt_per_game",
        "games",
        ["event_id", "player_id", "nth"],
        unique=True,
        sqlite_where=sa.text("event_id IS NOT NULL"),
        postgresql_where=sa.text("event_id IS NOT NULL"),
    )
    op.create_index(
        "one_game_per_seat",
        "games",
        ["seat", "player_id"],
        unique=True,
        sqlite_where=sa.text("seat IS NOT NULL"),
        postgresql_where=sa.text("seat IS NOT NULL"),
    )
    op.create_index(
        "solo_games_ended",
        "games",
        ["ended_at"],
        unique=False,
        sqlite_where=sa.text("event_id IS NULL AND ended_at IS NOT NULL"),
        postgresql_where=sa.text("event_id IS NULL AND ended_at IS NOT NULL"),
    )
    op.create_index(
        "solo_games_in_play",
        "games",
        ["touched_at"],
        unique=False,
        sqlite_where=sa.text("event_id IS NULL AND ended_at IS NULL"),
        postgresql_where=sa.text("event_id IS NULL AND ended_at IS NULL"),
    )
    op.create_table(
        "race_guesses",
        sa.Column("event_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name=op.f("fk_race_guesses_event_id")),
        sa.PrimaryKeyConstraint("event_id", "number", name=op.f("pk_race_guesses")),
    )
    op.create_index("race_guesses_by_player", "race_guesses", ["player_id"], unique=False)
