"""The game in a player's hand, programs, and rounds that are numbered by channel."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _hands()
    _contest_guesses()
    _programs()
    _best_streaks()
    op.create_table(
        "last_cards",
        sa.Column("player_id", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("buttons", sa.Text(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_last_cards"),
    )
    op.create_index("last_cards_by_age", "last_cards", ["touched_at"])
    op.create_table(
        "strikes",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "player_id", name="pk_strikes"),
    )
    op.create_index("strikes_by_player", "strikes", ["player_id"])
    op.create_index("strikes_by_age", "strikes", ["touched_at"])
    op.add_column(
        "games", sa.Column("shared", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE events SET nth = id WHERE kind = 'round'")
    _index("rounds_by_channel", "events", ["channel_id"], "activity IS NOT NULL")
    # Announced places are in `entrants`, so they outlive the rule that ranked them.
    for column in ("by_mark", "announced"):
        op.drop_column("events", column)
    for column in ("told_over", "late"):
        op.drop_column("entrants", column)
    op.add_column(
        "entrants", sa.Column("removed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "INSERT INTO entrants"
        " (event_id, player_id, name, username, joined_at, finished, erase_at_end, removed)"
        " SELECT event_id, player_id, '', '', starts_at, false, false, true"
        " FROM removals JOIN events ON id = event_id"
    )
    op.drop_table("removals")


def _hands() -> None:
    op.create_table(
        "hands",
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger()),
        sa.Column("event_id", sa.BigInteger()),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("channel_id", "player_id", name="pk_hands"),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_hands_event_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("hands_by_player", "hands", ["player_id"])
    op.create_index("hands_by_age", "hands", ["touched_at"])
    _index("hands_by_event", "hands", ["event_id"], "event_id IS NOT NULL")
    # Whoever is in an open lesson or race holds that, and the others the game they opened last.
    op.execute(
        "INSERT INTO hands (channel_id, player_id, event_id, touched_at)"
        " SELECT channel_id, player_id, event_id, coalesce(guessed_at, joined_at)"
        " FROM entrants JOIN events ON id = event_id"
        " WHERE holds_channel AND ended_at IS NULL AND NOT finished"
    )
    op.execute(
        "INSERT INTO hands (channel_id, player_id, game_id, touched_at)"
        " SELECT current_in, player_id, id, touched_at FROM games WHERE current_in IS NOT NULL"
        " ORDER BY opened_at DESC, id DESC ON CONFLICT DO NOTHING"
    )
    op.drop_index("current_games", "games")
    op.drop_index("one_ordinary_game", "games")
    op.drop_column("games", "current_in")
    op.drop_column("games", "opened_at")
    in_play = "ended_at IS NULL AND mode IN ('solo', 'level')"
    _index("one_ordinary_game", "games", ["channel_id", "player_id"], in_play, unique=True)


def _contest_guesses() -> None:
    op.create_table(
        "contest_guesses",
        sa.Column("event_id", sa.BigInteger(), nullable=False),
        sa.Column("nth", sa.Integer(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("event_id", "nth", name="pk_contest_guesses"),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_contest_guesses_event_id"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO contest_guesses (event_id, nth, number, player_id) SELECT event_id,"
        " row_number() OVER (PARTITION BY event_id ORDER BY coalesce(nth, 0), number),"
        " number, player_id FROM race_guesses"
    )
    op.drop_table("race_guesses")
    op.create_index("contest_guesses_by_number", "contest_guesses", ["event_id", "number"])
    op.create_index(
        "contest_guesses_by_player", "contest_guesses", ["player_id", "event_id", "nth", "number"]
    )


def _programs() -> None:
    op.create_table(
        "programs",
        sa.Column("request_id", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("event_id", sa.BigInteger()),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("low", sa.BigInteger()),
        sa.Column("high", sa.BigInteger()),
        sa.Column("twist", sa.Text(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.Double(), nullable=False),
        sa.Column("findings", sa.Text()),
        sa.PrimaryKeyConstraint("request_id", name="pk_programs"),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_programs_event_id"),
    )
    op.create_index("programs_by_player", "programs", ["player_id"])
    op.create_index("programs_by_age", "programs", ["sent_at"])
    _index("programs_by_event", "programs", ["event_id"], "event_id IS NOT NULL")
    _index("programs_to_run", "programs", ["sent_at"], "findings IS NULL AND event_id IS NOT NULL")


def _best_streaks() -> None:
    op.create_table(
        "best_streaks",
        sa.Column("player_id", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_best_streaks"),
    )
    op.create_index("best_streaks_by_age", "best_streaks", ["touched_at"])
    op.execute(
        "INSERT INTO best_streaks (player_id, streak, touched_at)"
        " SELECT player_id, max(streak), max(touched_at) FROM games WHERE streak > 0"
        " GROUP BY player_id"
    )


def _index(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=only, postgresql_where=only)
