"""The schema. A change here needs a migration, and a test compares the two.

It also says what is personal, and export, deletion and retention follow from that. A column that
holds a person is made by `person`. Its table is `aged_by` a time, or goes with its event.
"""

from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)

# Only a column declared INTEGER counts up by itself in SQLite, where it has 64 bits anyway.
Serial = BigInteger().with_variant(Integer, "sqlite")


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(
        name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where)
    )


class OnDelete(Enum):
    ERASE_ROW = auto()
    CLEAR = auto()  # The row is other people's too.
    KEEP = auto()  # It stays until it expires, and the privacy policy says so.


class Person(NamedTuple):
    export_as: str
    on_delete: OnDelete
    names: tuple[str, ...]  # The columns beside the id that name them.


def person(
    name: str, export_as: str, on_delete: OnDelete, names: tuple[str, ...] = (), **options: Any
) -> Column[int]:
    about = Person(export_as, on_delete, names)
    return Column(name, BigInteger, info={"person": about}, autoincrement=False, **options)


def ageing(name: str, *parts: SchemaItem, **options: Any) -> Table:
    """A table whose rows are erased once they have long gone untouched."""
    age = Column("touched_at", Double, nullable=False), Index(f"{name}_by_age", "touched_at")
    return Table(name, metadata, *parts, *age, info={"aged_by": "touched_at"}, **options)


UNDRAWN_GIVEAWAY = "allowance IS NOT NULL AND ending IS NULL"

# Ids are never reused, or an old button could address a new event.
events = Table(
    "events",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("holds_channel", Boolean, nullable=False),
    person("starter_id", "events_started", OnDelete.CLEAR),
    Column("language", Text, nullable=False),
    Column("low", BigInteger, nullable=False),
    Column("high", BigInteger, nullable=False),
    Column("starts_at", Double, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("deadline", Double, nullable=False),
    Column("ended_at", Double),
    # Its posting
    Column("message_id", BigInteger),
    Column("stale_ids", Text),  # JSON
    Column("post_at", Double),
    Column("edit_at", Double),
    Column("drawn_at", Double),
    Column("tried_at", Double),
    Column("version", Integer, nullable=False, default=0),
    # A class round
    Column("activity", Text),
    Column("games", Integer),
    Column("anonymous", Boolean),
    Column("twist", Text),
    Column("parent_id", BigInteger),
    Column("number", Integer),
    Column("placed", Integer),
    # A race, a giveaway or a duel
    Column("secret", BigInteger),
    Column("salt", Text),
    Column("left_low", BigInteger),
    Column("left_high", BigInteger),
    Column("hints", Boolean),
    Column("cooldown", Integer),
    Column("prize", Text),
    Column("nth", Integer),  # In its series.
    Column("repeat", Integer),
    Column("guesses", Integer),
    person("winner_id", "races_won", OnDelete.CLEAR, names=("winner_name",)),
    Column("winner_name", Text),
    Column("ending", Text),
    Column("allowance", Integer),
    Column("by_member", Boolean),
    Column("role_id", BigInteger),
    Column("restored", Boolean),
    person("opponent_id", "duels_offered", OnDelete.CLEAR),
    Column("accepted", Boolean),
    partial_index("events_by_opponent", "opponent_id", where="opponent_id IS NOT NULL"),
    partial_index(
        "one_holder_per_channel",
        "channel_id",
        where="ended_at IS NULL AND holds_channel",
        unique=True,
    ),
    partial_index("events_to_post", "post_at", where="post_at IS NOT NULL"),
    partial_index("events_to_edit", "edit_at", where="edit_at IS NOT NULL"),
    partial_index("events_by_parent", "parent_id", where="parent_id IS NOT NULL"),
    partial_index("rounds_by_channel", "channel_id", where="activity IS NOT NULL"),
    partial_index("giveaways_to_draw", "channel_id", where=UNDRAWN_GIVEAWAY),
    Index("events_by_channel", "channel_id", "ended_at"),
    Index("events_by_end", "ended_at", "deadline"),
    Index("events_by_starter", "starter_id"),
    Index("events_by_winner", "winner_id"),
    sqlite_autoincrement=True,
    # An event's secret is no player's data.
    info={"exported": ("id", "kind", "guild_id", "channel_id")},
)

# A round's students, and a contest's players.
entrants = Table(
    "entrants",
    metadata,
    Column("event_id", BigInteger, ForeignKey("events.id"), primary_key=True),
    person("player_id", "entries", OnDelete.ERASE_ROW, ("name", "username"), primary_key=True),
    Column("name", Text, nullable=False),
    Column("username", Text, nullable=False),
    Column("joined_at", Double, nullable=False),
    Column("guessed_at", Double),
    Column("finished", Boolean, nullable=False, default=False),
    Column("removed", Boolean, nullable=False, default=False),
    Column("place", Integer),  # As announced, so that My result need not grade the class again.
    Column("passed_over", Text),
    Column("hand_ins", Integer, nullable=False, server_default="0"),
    Column("mark", Integer),  # Set by the teacher, as is the note.
    Column("note", Text),
    Index("entrants_by_player", "player_id"),
)

# One student's leave to play a round after its end.
extensions = Table(
    "extensions",
    metadata,
    Column("event_id", BigInteger, ForeignKey("events.id"), primary_key=True),
    person("player_id", "extensions", OnDelete.ERASE_ROW, primary_key=True),
    Column("ends_at", Double, nullable=False),
    Index("extensions_by_player", "player_id"),
)

contest_guesses = Table(
    "contest_guesses",
    metadata,
    Column("event_id", BigInteger, ForeignKey("events.id"), primary_key=True),
    Column("nth", Integer, primary_key=True),
    Column("number", BigInteger, nullable=False),
    person("player_id", "contest_guesses", OnDelete.CLEAR),
    Index("contest_guesses_by_number", "event_id", "number"),
    # With the number too, or SQLite would rather read everybody's guesses.
    Index("contest_guesses_by_player", "player_id", "event_id", "nth", "number"),
    sqlite_with_rowid=False,
)

ORDINARY_IN_PLAY = "ended_at IS NULL AND mode IN ('solo', 'level')"

games = Table(
    "games",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("mode", Text, nullable=False),
    person("player_id", "games", OnDelete.ERASE_ROW, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("guild_id", BigInteger),
    Column("event_id", BigInteger, ForeignKey("events.id")),
    Column("nth", Integer),
    Column("day", Integer),
    Column("streak", Integer, nullable=False, default=0),
    Column("low", BigInteger, nullable=False),
    Column("high", BigInteger, nullable=False),
    Column("twist", Text, nullable=False, default="plain"),
    Column("strength", Integer, nullable=False, default=1),
    Column("try_limit", Integer, nullable=False, default=200),
    Column("questions", Text),  # A quiz's, as JSON.
    Column("secret", BigInteger),
    Column("public", Boolean, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("started_at", Double, nullable=False),
    # JSON, and at most 200 long: kept in the row, a move is one read and one write.
    Column("moves", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("shared", Boolean, nullable=False, default=False),
    Column("touched_at", Double, nullable=False),
    Column("ended_at", Double),
    # Derived from the moves at the end, so that /stats need not replay them.
    Column("tries", Integer),
    Column("best_guesses", Integer),
    partial_index(
        "one_ordinary_game",
        "channel_id",
        "player_id",
        where=ORDINARY_IN_PLAY,
        unique=True,
    ),
    partial_index("one_puzzle_a_day", "player_id", "day", where="day IS NOT NULL", unique=True),
    partial_index("puzzles_in_play", "day", where="day IS NOT NULL AND ended_at IS NULL"),
    partial_index(
        "one_attempt_per_game",
        "event_id",
        "player_id",
        "nth",
        where="event_id IS NOT NULL",
        unique=True,
    ),
    partial_index(
        "solo_games_in_play", "touched_at", where="event_id IS NULL AND ended_at IS NULL"
    ),
    partial_index(
        "solo_games_ended", "ended_at", where="event_id IS NULL AND ended_at IS NOT NULL"
    ),
    Index("games_by_player", "player_id", "guild_id"),
    sqlite_autoincrement=True,
    info={"aged_by": "ended_at"},
)

# Where a player's /guess goes in a channel: to a game, or to a round, race or duel.
hands = ageing(
    "hands",
    Column("channel_id", BigInteger, primary_key=True),
    person("player_id", "games_in_hand", OnDelete.ERASE_ROW, primary_key=True),
    Column("game_id", BigInteger),
    Column("event_id", BigInteger, ForeignKey("events.id")),
    Index("hands_by_player", "player_id"),
    partial_index("hands_by_event", "event_id", where="event_id IS NOT NULL"),
    sqlite_with_rowid=False,
)

# A player's latest, best and shared programs for each task, alone or in a round.
programs = Table(
    "programs",
    metadata,
    Column("request_id", BigInteger, primary_key=True, autoincrement=False),
    person("player_id", "programs", OnDelete.ERASE_ROW, ("shared_as",), nullable=False),
    Column("event_id", BigInteger, ForeignKey("events.id")),
    Column("task", Text, nullable=False),
    Column("low", BigInteger),
    Column("high", BigInteger),
    Column("twist", Text, nullable=False),
    Column("answers", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("sent_at", Double, nullable=False),
    Column("findings", Text),  # JSON, once it has been judged.
    Column("shared_as", Text),
    Index("programs_by_player", "player_id"),
    Index("programs_by_age", "sent_at"),
    partial_index("programs_by_event", "event_id", where="event_id IS NOT NULL"),
    partial_index("programs_to_run", "sent_at", where="findings IS NULL AND event_id IS NOT NULL"),
    info={"aged_by": "sent_at"},
)

# Each person's latest run of a program by hand. It goes when that program does.
runs = Table(
    "runs",
    metadata,
    person("player_id", "last_run", OnDelete.ERASE_ROW, primary_key=True),
    Column("program_id", BigInteger, ForeignKey("programs.request_id", ondelete="CASCADE")),
    Column("seed", BigInteger, nullable=False),
    Column("sees_inside", Boolean, nullable=False),
    Column("replies", Text, nullable=False),  # JSON
    Column("question", Text, nullable=False),
    Column("touched_at", Double, nullable=False),
    Index("runs_by_program", "program_id"),
    Index("runs_by_age", "touched_at"),
    info={"aged_by": "touched_at", "exported": ("replies", "touched_at")},
)

# The buttons of the bot's last card in a player's DM, for which typed words stand.
last_cards = ageing(
    "last_cards",
    person("player_id", "last_card", OnDelete.ERASE_ROW, primary_key=True),
    Column("buttons", Text, nullable=False),
)

# What leaderboards read. Waste is in millionths: exact fractions outgrow 64 bits in five games.
totals = ageing(
    "totals",
    Column("guild_id", BigInteger, primary_key=True),
    Column("period", Text, primary_key=True),
    person(
        "player_id",
        "leaderboard_totals",
        OnDelete.ERASE_ROW,
        ("name", "username"),
        primary_key=True,
    ),
    Column("name", Text, nullable=False),
    Column("username", Text),
    Column("finished", Integer, nullable=False),
    Column("waste", BigInteger, nullable=False),
    Column("race_wins", Integer, nullable=False),
    Column("stars", Integer, nullable=False),  # From daily puzzles.
    Index("totals_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# Whom a server's manager has taken off its leaderboards.
strikes = ageing(
    "strikes",
    Column("guild_id", BigInteger, primary_key=True),
    person("player_id", "strikes", OnDelete.KEEP, primary_key=True),
    Index("strikes_by_player", "player_id"),
)

# That somebody has had their chance at something. It is all that outlasts their Delete.
waits = Table(
    "waits",
    metadata,
    person("player_id", "waits", OnDelete.KEEP, primary_key=True),
    Column("what", Text, primary_key=True),
    Column("ends_at", Double, nullable=False),
    Index("waits_by_end", "ends_at"),
    info={"aged_by": "ends_at"},
)

levels = ageing(
    "levels",
    person("player_id", "levels", OnDelete.ERASE_ROW, primary_key=True),
    Column("level", Integer, primary_key=True),
    Column("stars", Integer, nullable=False),
)

best_streaks = ageing(
    "best_streaks",
    person("player_id", "best_streak", OnDelete.ERASE_ROW, primary_key=True),
    Column("streak", Integer, nullable=False),
)

# The servers in which a player's daily puzzle counts.
daily_entries = Table(
    "daily_entries",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("day", Integer, primary_key=True),
    person(
        "player_id", "daily_entries", OnDelete.ERASE_ROW, ("name", "username"), primary_key=True
    ),
    Column("name", Text, nullable=False),
    Column("username", Text, nullable=False),
    Column("stars", Integer, nullable=False),
    Column("entered_at", Double, nullable=False),
    Index("daily_entries_by_player", "player_id", "day"),
    Index("daily_entries_by_age", "entered_at"),
    info={"aged_by": "entered_at"},
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("low", BigInteger, nullable=False),
    Column("high", BigInteger, nullable=False),
    Column("private_games", Boolean, nullable=False),
    Column("moderated_races", Boolean, nullable=False),
    Column("language", Text),
    Column("verdicts", Text, nullable=False),
    Column("daily_channel_id", BigInteger),
    Column("daily_language", Text),
    Column("daily_since", Integer),  # The day on which the post was switched on.
    Column("daily_posted", Integer),  # The last day that was dealt with.
    Column("left_at", Double),  # When the bot was found to have been removed.
    info={"aged_by": "left_at"},
)

languages = ageing(
    "languages",
    person("player_id", "language", OnDelete.ERASE_ROW, primary_key=True),
    Column("language", Text, nullable=False),
)

receipts = Table(
    "receipts",
    metadata,
    Column("sent_at", Double, primary_key=True),
    Column("request_id", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

# What the processes that share a database need to tell each other.
shared_state = Table(
    "shared_state",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text),
    Column("held_until", Double),
)
