"""Storing a server's settings."""

import json

from sqlalchemy import Connection, bindparam, select, update

from guessbot.engine.guessing import Verdict
from guessbot.engine.span import Span
from guessbot.storage.prepared import Prepared, put
from guessbot.storage.records import ServerSettings
from guessbot.storage.tables import servers

DEFAULTS = ServerSettings()

_FIND = Prepared(select(servers).where(servers.c.guild_id == bindparam("guild_id")))


def settings(db: Connection, guild_id: int | None) -> ServerSettings:
    rows = _FIND.rows(db, guild_id=guild_id) if guild_id else None
    if not rows:
        return DEFAULTS
    (row,) = rows
    return ServerSettings(
        span=Span(row.low, row.high),
        private_games=bool(row.private_games),
        moderated_races=bool(row.moderated_races),
        language=row.language,
        verdicts={Verdict(name): words for name, words in json.loads(row.verdicts).items()},
        daily_channel_id=row.daily_channel_id,
    )


def save(db: Connection, guild_id: int, chosen: ServerSettings) -> None:
    values = {
        "low": chosen.span.low,
        "high": chosen.span.high,
        "private_games": chosen.private_games,
        "moderated_races": chosen.moderated_races,
        "language": chosen.language,
        "verdicts": json.dumps(chosen.verdicts),
        "daily_channel_id": chosen.daily_channel_id,
    }
    put(db, servers, guild_id=guild_id, **values)


def known(db: Connection) -> dict[int, bool]:
    """Each server that has settings, and whether the bot was in it when it last looked."""
    return {row.guild_id: row.left_at is None for row in db.execute(select(servers))}


def set_left(db: Connection, guild_id: int, left_at: float | None) -> None:
    db.execute(update(servers).filter_by(guild_id=guild_id).values(left_at=left_at))
